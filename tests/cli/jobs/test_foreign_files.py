"""A name that arclight makes up replaces only a file that is provably its own."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT, draining, files, load, run, save, scene, store
from PIL import Image

FORMATS = ["json", "godot3", "godot4", "libgdx", "css", "unity"]
STORED = ROOT / "tests/releases/stored"


def contents():
    return {name: Path(name).read_bytes() for name in files()}


def refused(*words):
    """Gives the message."""
    before = contents()
    message = run(*words, status=2).stderr
    assert "lacks arclight's mark" in message and contents() == before
    return message.splitlines()[-1]


@pytest.mark.parametrize("output", [[], ["-o", "."], ["-o", "./"]])
@pytest.mark.parametrize(
    "kind, frames, name",
    [("png", 1, "s.png"), ("png", 3, "s_0002.png"), ("apng", 3, "s.apng")]
    + [(kind, frames, f"s.{kind}") for kind in ("gif", "webp") for frames in (1, 3)],
)
def test_render_replaces_its_own_pictures_and_no_others(output, kind, frames, name):
    words = ["render", save("s.json", draining(frames)), "--format", kind, *output]
    Image.new("RGB", (32, 32)).save(name)
    assert refused(*words).startswith(("./" if output else "") + name)
    Path(name).unlink()
    for change in ("background=red", "animation.loop=true", "background=blue"):
        run(*words, "--set", change)
    assert Image.open(name).convert("RGB").getpixel((0, 0)) == (0, 0, 255)


def test_a_name_that_the_user_types_is_replaced():
    for output in ("s.png", "{scene}.png"):
        store("s.png", [[0]])
        run("render", save("s.json", scene()), "-o", output)
        assert load("s.png").shape == (64, 64, 4)


def test_raw_frames_have_no_mark_and_are_replaced_only_in_a_named_folder():
    words = ["render", save("s.json", scene()), "--format=raw"]
    run(*words)
    refused(*words)
    run(*words, "-o", ".", "--set=background=red")
    assert Path("s.raw").read_bytes()[:4] == b"\xff\0\0\xff"


def test_one_job_does_not_replace_the_pictures_of_another():
    save("in/s.json", scene())
    run("atlas", "in", "-o", "page/s")
    run("check", "in", "--golden=golden", "--update")
    run("render", "in", "-o", "frame/")
    refused("render", "in", "-o", "page/")
    refused("render", "in", "-o", "golden/")
    refused("atlas", "in", "-o", "frame/s")


def test_a_frame_of_release_1_1_is_replaced_in_a_named_folder():
    shutil.copy(STORED / "1.1.0/frame.png", ".")
    refused("render", save("frame.json", scene()))
    run("render", "frame.json", "-o", ".")
    assert load("frame.png").shape == (64, 64, 4)


@pytest.mark.parametrize("output, first", [("f/", "s_0003"), ("f/%d.png", "3")])
def test_frames_past_the_end_are_named_and_not_packed(output, first):
    run("render", save("s.json", draining(5)), "-o", output)
    assert "warning" not in run("render", "s.json", "-o", output, "--frames=0:1").stderr
    message = run("render", save("s.json", draining(3)), "-o", output).stderr
    assert f"f/{first}.png: warning: stale, with 1 more" in message and len(files("f")) == 5
    assert "warning: skipped, with 1 more" in run("atlas", "f", "-o", "a").stderr
    assert len(json.loads(Path("a.json").read_text())["frames"]) == 3


def test_a_still_tells_of_the_frames_that_it_had_but_not_of_another_still():
    run("render", save("in/s.json", draining(2)), save("in/s_0002.json", scene()), "-o", "f/")
    assert "warning" not in run("render", "in", "-o", "f/").stderr
    message = run("render", save("in/s.json", scene()), "-o", "f/").stderr
    assert "f/s_0000.png: warning: stale, with 1 more" in message


def pack(frames, kind, *flags):
    """A page for each frame."""
    save("in/s.json", draining(frames))
    return ["atlas", "in", "-o", "ui", "--no-trim", "--max-size=40", "--format", kind, *flags]


# Each holds what release 1.1 took for its own mark.
HAND_MADE = [
    ("json", "ui.json", '{"made with": {"app": "arclight"}}'),
    ("json", "ui-1.json", '{"meta": {"app": "TexturePacker"}}'),
    ("css", "ui.css", '@charset "UTF-8";\n.a, [data-sprite="a"] { color: red; }\n'),
    ("css", "ui.css", '@charset "UTF-8";\n'),
    ("godot4", "ui.tres", '[gd_resource type="Theme" format=3]\n\nmetadata/anchors = {\n}\n'),
    ("godot3", "ui.tres", '[gd_resource type="Theme" format=2]\n__meta__ = {"anchors": {\n}}\n'),
    ("godot3,godot4", "ui.godot3.tres", "[resource]\n"),
    ("libgdx", "ui.atlas", "ui.png\nsize:8,8\nwalk\nbounds:0,0,8,8\nloop:1\n"),
    ("libgdx", "ui.atlas", ""),
    ("unity", "ui-1.png.meta", "TextureImporter:\n  userData: not arclight\n"),
]


@pytest.mark.parametrize("kind, name, text", HAND_MADE)
def test_an_atlas_refuses_metadata_that_is_not_its_own(kind, name, text):
    Path(name).write_text(text)
    assert refused(*pack(2, kind)).startswith(name)


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("page", ["ui.png", "ui-1.png", "ui@0.5x.png"])
def test_an_atlas_refuses_a_page_that_no_metadata_lists(kind, page):
    if page != "ui.png":
        run(*pack(1, kind))
    store(page, [[0]])
    assert refused(*pack(2, kind, "--scale=1,0.5")).startswith(page)


@pytest.mark.parametrize("kind", FORMATS)
def test_the_metadata_or_a_pages_own_mark_is_proof_enough(kind):
    run(*pack(2, kind))
    for path in Path().glob("ui*"):
        if path.suffix == ".png":
            store(path, load(path))  # as an optimiser would
        else:
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    run(*pack(3, kind))
    for path in Path().glob("ui*"):
        if path.suffix != ".png":
            path.unlink()
    run(*pack(3, kind, "--set=background=red"))
    assert list(load("ui-2.png")[0, 0]) == [255, 0, 0, 255]


def test_an_atlas_may_change_its_format():
    for kind in FORMATS:
        run(*pack(2, kind))
    assert "metadata/generator" in Path("ui.tres").read_text()


@pytest.mark.parametrize(
    "folder",
    sorted(page.parent for page in STORED.glob("*/*/ui.png")),
    ids=lambda p: "/".join(p.parts[-2:]),
)
def test_the_atlases_of_each_release_are_packed_again(folder):
    shutil.copytree(folder, ".", dirs_exist_ok=True)
    assert "ui-1.png" in files()
    run(*pack(1, folder.name))
    assert not list(Path().glob("ui-*")) and load("ui.png").shape[0] >= 32


def test_a_report_replaces_only_the_pictures_that_the_last_one_lists():
    Path("r/pictures").mkdir(parents=True)
    store("r/pictures/s.actual.png", np.zeros((2, 2)))
    refused("check", save("s.json", scene()), "--golden=g", "--update", "--report=r")


@pytest.mark.parametrize("kind", ["json", "libgdx"])
def test_art_that_was_saved_over_a_page_is_not_replaced(kind):
    run(*pack(1, kind))
    store("ui.png", np.zeros((50, 50)))
    assert refused(*pack(1, kind)).startswith("ui.png")


def test_metadata_that_is_out_of_date_proves_nothing():
    run(*pack(2, "json,css"))
    run(*pack(1, "json"))
    store("ui-1.png", [[0]])
    assert refused(*pack(2, "css")).startswith("ui-1.png")
    run(*pack(1, "css"))
    assert load("ui-1.png").shape == (1, 1, 4)


def test_a_formatter_leaves_the_mark_of_css():
    run(*pack(1, "css"))
    Path("ui.css").write_text(Path("ui.css").read_text().replace('"', "'").replace("\n", "\n\n"))
    run(*pack(2, "css"))
    assert "ui-1.png" in Path("ui.css").read_text()


@pytest.mark.parametrize("kind", ["godot3", "godot4"])
def test_unmarked_sprite_frames_that_godot_has_saved_again(kind):
    for folder in (kind, f"{kind}_saved"):
        shutil.copytree(STORED / "1.1.0" / folder, ".", dirs_exist_ok=True)
    run(*pack(1, kind))
    assert "generator" in Path("ui.tres").read_text()


def test_a_page_without_its_metadata_is_not_packed_into_itself():
    Path("art").mkdir()
    store("art/a.png", [[9]])
    for _ in range(2):
        run("atlas", "art", "-o", "art/ui")
        assert list(json.loads(Path("art/ui.json").read_text())["frames"]) == ["a"]
        Path("art/ui.json").unlink()


def test_an_unmarked_frame_past_the_end_is_named():
    run("render", save("s.json", draining(3)), "-o", "f/")
    store("f/s_0003.png", load("f/s_0000.png"))
    assert "s_0003.png: warning: packed" in run("atlas", "f", "-o", "a").stderr
