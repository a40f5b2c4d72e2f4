"""A change to any property that arclight draws fails the check."""

import re
from pathlib import Path

import pytest
from conftest import ROOT, run
from godot_files import project, write
from godot_properties import CHANGES, before_and_after


@pytest.mark.parametrize("name", CHANGES)
def test_each_change_fails_the_check(name):
    project()
    text, changes = CHANGES[name]
    pairs = {
        f"case{i:02}": list(before_and_after(text, change)) for i, change in enumerate(changes)
    }
    check = ["check", *(f"{case}.tscn" for case in pairs), "--golden=golden", "--set=crop=false"]
    for case, (before, _) in pairs.items():
        write(f"{case}.tscn", before)
    run(*check, "--update")
    run(*check)
    for case, (_, after) in pairs.items():
        write(f"{case}.tscn", after)
    result = run(*check, status=1)
    said = result.stdout.decode() + result.stderr
    failed = set(
        re.findall(r"^(?:FAIL|MISSING|STALE|CHANGED)\S* +(?:golden/)?(case\d\d)", said, re.M | re.I)
    )
    assert [change for case, change in zip(pairs, changes) if case not in failed] == [], said


# They are read to find a node, to measure one that is not drawn, or to decide on a refusal.
ELSEWHERE = """unique_name_in_owner layout_direction text_direction load_path background_mode
    environment remote_path enabled bbcode_enabled scroll_active autohide code animations _limits
    use_hdr generate_mipmaps specular_texture normal_texture data image variation_opentype"""


def test_every_property_has_a_change():
    sources = [
        path
        for path in Path(ROOT / "src/draw/layers/godot").rglob("*.c")
        if path.name != "widgets.c"
    ]
    code = "".join(path.read_text() for path in sources)
    named = re.findall(
        r'(?:NAMED|SETTING|CHANGE|SIDES|THEMED_[A-Z]+)\((?:THEMED )?"(?:\w+/)?(\w+)"', code
    )
    members = re.findall(
        r"(?:PROPERTY\(\w+, |THEMED_[A-Z_]+\([A-Z]\w+, |OF_IMAGE\()(\w+)[,)]", code
    )
    changed = " ".join(
        change.rpartition(">> ")[2] for _, changes in CHANGES.values() for change in changes
    )
    keys = set(re.findall(r"(\w+) = ", changed + " layout_mode = "))
    keys |= {key.removesuffix("left") for key in keys}
    assert len(named + members) > 200
    assert (
        set(named + members)
        - keys
        - set(ELSEWHERE.split())
        - {"member", "scroll", "texture_", "tint_"}
        == set()
    )
