"""What each release stored and built works with today's program and library."""

import hashlib
import json
import re
import subprocess
from pathlib import Path

import pytest
from conftest import ARCLIGHT, BUILD, ROOT, run

RELEASES = {"1.0.0": "817a43d", "1.1.0": "7f9bf41"}
VERSION = re.search(r'ARC_VERSION "(.*)"', (ROOT / "include/arclight.h").read_text())[1]
EXAMPLES = {
    "embed": f"{VERSION}: right ff00ff00, left 33000000\n",
    "live": "hp 0.75: 256 columns copied, 72 filled\n"
    "hp 0.625: 88 columns copied, 60 filled\nhp 0.625: 0 columns copied, 60 filled\n",
}


@pytest.fixture(params=RELEASES)
def release(request, in_empty_folder):
    """Unpacks it into the working folder."""
    archive = subprocess.run(
        ["git", "-C", ROOT, "archive", RELEASES[request.param]], stdout=subprocess.PIPE
    )
    assert archive.returncode == 0, "use a full clone, or git fetch --unshallow"
    subprocess.run(["tar", "-x"], input=archive.stdout, check=True)
    return request.param


def rows_for(release, file):
    lines = (Path(__file__).parent / file).read_text().splitlines()
    return {row[1]: row[2:] for row in map(str.split, lines) if row[:1] == [release]}


def corrections(release):
    rows = rows_for(release, "corrections.txt")
    return {name: list(map(int, numbers)) for name, numbers in rows.items()}


def test_its_shaders_keep_every_bit(release):
    drawn = {}
    for path in Path("tests/shaders").glob("*/*.json"):
        result = subprocess.run(
            [ARCLIGHT, "render", path, "--format=raw", "-o", "-"], capture_output=True
        )
        digest = hashlib.sha256(result.stdout).hexdigest()[:16]
        drawn[f"{path.parent.name}/{path.stem}"] = ["refused" if result.returncode == 2 else digest]
    assert drawn == rows_for(release, "shaders.txt")


def test_its_goldens_differ_only_by_the_corrections(release):
    words = ["check", "scenes", "--recursive", "--golden", "golden", "--json"]
    outcome = json.loads(run(*words, status=None).stdout)
    assert outcome["frames"] == len(list(Path("golden").rglob("*.png")))
    assert corrections(release) == {
        failure["name"]: [failure.get("differing_pixels"), *(failure.get("box") or {}).values()]
        for failure in outcome["failures"]
    }


def test_its_examples_run_with_its_header(release):
    Path("libarclight.so.1").symlink_to(BUILD / f"libarclight.so.{VERSION}")
    printed = {}
    for source in Path("docs/examples").glob("*.c"):
        subprocess.run(["cc", "-Iinclude", "-o", "example", source, "libarclight.so.1"], check=True)
        printed[source.stem] = subprocess.check_output(
            "./example", env={"LD_LIBRARY_PATH": "."}, text=True
        )
    assert printed and printed.items() <= EXAMPLES.items()


def test_the_changelog_has_every_release():
    headings = re.findall(r"^## (.*)", (ROOT / "docs/changelog.md").read_text(), re.M)
    assert headings == [VERSION, *reversed(RELEASES)]
