"""The listings of a graph and of a program, which docs/compiler.md shows."""

import re
import subprocess
from pathlib import Path

import pytest
from conftest import BUILD, ROOT


def printed(what, path):
    return subprocess.check_output([BUILD / "print_shader", what, path], text=True)


def test_the_listings_of_the_manual_are_what_is_printed():
    page = (ROOT / "docs/compiler.md").read_text()
    source, graph, program = re.findall(r"^```(?:glsl|text)\n(.*?)^```", page, re.M | re.S)
    Path("s.frag").write_text(source)
    assert printed("graph", "s.frag") == graph and printed("program", "s.frag") == program


@pytest.mark.parametrize("path", ["tests/fuzz/language.frag", "tests/support/random.gdshader"])
def test_a_program_reads_no_register_that_it_has_not_written(path):
    known = {f"r{number}" for number in range(9)}  # the inputs, and a sample's channels
    lines = printed("program", ROOT / path).splitlines()
    for line in lines:
        result, _, rest = line.rpartition(" = ")
        assert set(re.findall(r"\br\d+", rest)) <= known, line
        known |= set(re.findall(r"\br\d+", result))
    assert len(lines) > 50
