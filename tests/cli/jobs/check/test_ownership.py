"""Whose a golden is, and so what `check` may overwrite or remove."""

import json
import os
import shutil
import struct
from pathlib import Path

import numpy as np
import pytest
from conftest import draining, files, load, run, save, scene, store, sweep

RED = {"x": {"hp.color": "red"}}


def check(*words, status=0):
    return run("check", *words, "--golden", "g", status=status).stderr


def leftovers(*words, status=0):
    outcome = json.loads(run("check", *words, "--golden", "g", "--json", status=status).stdout)
    return [(item["name"], item["status"], item["removed"]) for item in outcome["leftovers"]]


def contents(folder="g"):
    return {name: Path(folder, name).read_bytes() for name in files(folder)}


def drop_source(path):
    """Leaves the label as version 1.0 wrote it."""
    data = path.read_bytes()
    start = data.find(b"iTXtarclight source") - 4
    if start > 0:
        path.write_bytes(
            data[:start] + data[start + 12 + struct.unpack_from(">I", data, start)[0] :]
        )


def approve(*words):
    check(*words, "--update")


def test_the_label_names_the_scene_and_the_way_to_it():
    check(save("art/é.json", scene()), "--update")
    data = Path("g/é.png").read_bytes()
    assert "iTXtarclight scene\0\0\0\0\0é".encode() in data
    assert "iTXtarclight source\0\0\0\0\0../art/é.json".encode() in data


@pytest.mark.parametrize("size", [8, 700])
def test_a_labelled_golden_of_any_size_is_removed_when_stale(size):
    store("noise.png", np.random.default_rng(1).integers(0, 256, (size, size, 4)))
    approve(save("hp.json", scene(sweep(image="noise.png"), size=size, frames=3)))
    save("hp.json", scene(sweep(image="noise.png"), size=size, frames=2))
    assert "1 stale golden" in check("hp.json", status=1)
    check("hp.json", "--update")
    assert files("g") == ["hp_0000.png", "hp_0001.png"]


def test_files_without_a_label_are_reported_and_never_removed():
    check(save("in/hp.json", draining(2)), "--update")
    for name in ("hp", "hp_2048", "hp_old", "notes"):
        store(f"g/{name}.png", load("g/hp_0000.png"))
    store("g/hp_0002.png", np.zeros((3, 3, 4)))
    Path("g/hp_20241225.png").write_text("text")
    before = contents()
    assert "has no label that proves whose it is (6 such files" in check("in")
    assert "(5 such files" in check("in/hp.json", "--update", "--prune")
    assert {status for _, status, _ in leftovers("in", "--update", "--prune")} == {"unknown"}
    assert contents() == before


def test_a_label_with_a_name_alone_counts_as_none():
    approve(save("in/hp.json", draining(3)))
    for path in Path("g").iterdir():
        drop_source(path)
    assert "3 passed" in check("in")
    save("in/hp.json", draining(2))
    assert "only you can delete it" in check("in", "--update", "--prune")
    assert len(files("g")) == 3


def test_the_next_frame_fails_even_without_a_label():
    run("render", save("hp.json", draining(4)), "-o", "g/")
    check(save("hp.json", draining(2)), "--update", "--prune")
    assert "2 stale goldens\n  g/hp_0002.png" in check("hp.json", status=1)
    assert len(files("g")) == 4


def test_two_scenes_of_one_name_keep_their_goldens():
    approve(save("ui/hp.json", draining(2)), save("boss/hp.json", draining(2, variants=RED)))
    before = contents()
    for folder in ("ui", "boss"):
        check(f"{folder}/hp.json")
        check(folder, "--update", "--prune")
    assert contents() == before and len(before) == 4


def test_update_refuses_a_golden_of_another_name():
    approve(save("hp_x.json", draining(2)))
    before = contents()
    save("hp.json", draining(3, variants=RED))
    assert "belongs to the scene hp_x.json, not to hp.json" in check(
        "hp.json", "--update", status=2
    )
    assert "the golden belongs to the scene hp_x.json" in check("hp.json", status=1)
    assert contents() == before
    os.remove("hp_x.json")
    check("hp.json", "--update")
    check("hp.json")


def test_update_refuses_the_golden_of_a_namesake():
    check(save("ui/hp.json", draining(2)), "--update")
    before = contents()
    assert "the scene ui/hp.json" in check(save("boss/hp.json", draining(3)), "--update", status=2)
    assert contents() == before


@pytest.mark.parametrize("link", ["in/b.json", "in/sub/a.json"])
def test_a_link_to_a_scene_is_a_scene_of_its_own(link):
    os.makedirs("in/sub")
    os.symlink(Path(save("in/a.json", draining(3))).resolve(), link)
    approve("in", "--recursive")
    save("in/a.json", draining(3, background="red"))
    assert "6 goldens written" in check("in", "--recursive", "--update")
    save("in/a.json", draining(2))
    assert "2 removed" in check("in", "--recursive", "--update")


@pytest.mark.parametrize("flag", ["--set=hp.color=lime", "--scale=2", "--frame=0"])
def test_update_removes_nothing_unless_it_checks_the_plain_scene(flag):
    approve(save("hp.json", draining(3)))
    assert "add --prune" in check(save("hp.json", draining(2)), "--update", flag)
    assert len(files("g")) == 3
    assert "removed g/hp_0002.png" in check("hp.json", "--update", "--prune", flag)
    assert len(files("g")) == 2


@pytest.mark.parametrize("frames", [1, 2])
def test_frames_that_an_override_cuts_are_kept(frames):
    approve(save("hp.json", draining(4)))
    words = ["hp.json", f"--set=animation.frames={frames}"]
    assert "--set takes its frame away" in check(*words, "--update", "--prune")
    assert ("hp_0003", "unchecked", False) in leftovers(*words)
    assert {f"hp_000{i}.png" for i in range(4)} <= set(files("g"))


def test_orphans_are_reported_and_only_prune_removes_them():
    save("in/hp.json", draining(2))
    save("in/mp.json", scene())
    approve("in", save("other/xp.json", scene()))
    os.remove("in/hp.json")
    assert "warning" not in check("in/mp.json", "--prune")
    assert "g/hp_0000.png: warning: the scene of this golden is gone" in check("in", "--update")
    assert leftovers("in") == [("hp_0000", "orphan", False), ("hp_0001", "orphan", False)]
    assert leftovers("in", "--prune") == [("hp_0000", "orphan", True), ("hp_0001", "orphan", True)]
    assert files("g") == ["mp.png", "xp.png"]


def test_prune_spares_what_never_lay_in_the_checked_folder():
    check(save("in/a.json", scene()), save("other/b.json", scene()), "--update")
    os.remove("other/b.json")
    assert "warning" not in check("in", "--prune")
    os.rmdir("other")  # perhaps renamed to "in"
    assert "g/b.png: warning: the scene of this golden is no longer where" in check("in", "--prune")
    assert files("g") == ["a.png", "b.png"]


def test_a_scene_that_may_have_moved_away_is_reported_but_not_pruned():
    check(save("in/a.json", scene()), save("in/b.json", scene()), "--update")
    os.renames("in/b.json", "other/b.json")
    assert leftovers("in", "--prune") == [("b", "orphan", False)]
    check("other")


def test_a_scene_that_moved_into_a_subfolder_leaves_orphans():
    check(save("in/a.json", scene()), save("in/b.json", scene()), "--update")
    os.renames("in/b.json", "in/hud/b.json")
    check("in", "--recursive", "--update", "--prune")
    assert files("g") == ["a.png", "hud/b.png"]


def test_after_a_move_stale_goldens_need_prune():
    check(save("in/hp.json", draining(3)), "--update")
    os.rename("in", "art")
    assert "warning" not in check("art")
    save("art/hp.json", draining(2, background="red"))
    assert "--update --prune\n" in check("art", status=1)
    assert "2 goldens written, 0 removed" in check("art", "--update")
    assert "1 removed" in check("art", "--update", "--prune")


def test_a_project_can_be_copied_whole(monkeypatch):
    approve(save("in/hp.json", draining(3)))
    for folder in ("in", "g"):
        shutil.copytree(folder, f"copy/{folder}")
    monkeypatch.chdir("copy")
    save("in/hp.json", draining(2, background="red"))
    assert "2 goldens written, 1 removed" in check("in", "--update")


def test_a_stale_golden_that_a_scene_names_stays():
    check(save("hp.json", draining(3)), "--update")
    variants = {"a": {}, "b": {"s.image": "g/hp_0002.png"}}
    save("hp.json", scene(sweep(id="s"), variants=variants))
    check("hp.json", "--variant=a", "--update", "--prune")
    assert files("g") == ["hp_0002.png", "hp_a.png"]


def test_a_first_update_lists_only_some_files():
    lines = check(save("hp.json", draining(200)), "--update").splitlines()
    assert lines[7:] == [
        "added g/hp_0007.png",
        "added 192 more",
        "200 goldens written, 0 removed, 0 unchanged",
    ]


def test_a_report_removes_only_the_pictures_that_it_wrote():
    check(save("hp.json", scene()), "--report=r", status=1)
    for name in ("mine.actual.png", "hp.expected.png"):
        store(f"r/pictures/{name}", [[0]])
    assert "hp.actual.png" in files("r/pictures")
    check("hp.json", "--update")
    check("hp.json", "--report=r")
    assert files("r") == ["index.html", "pictures/hp.expected.png", "pictures/mine.actual.png"]


def test_a_report_spares_its_picture_once_a_scene_uses_it():
    check(save("hp.json", scene()), "--report=r", status=1)
    check(save("b.json", scene(sweep(image="r/pictures/hp.actual.png"))), "--report=r", status=1)
    assert files("r/pictures") == ["b.actual.png", "b.pixels.js", "hp.actual.png"]


def test_a_report_refuses_another_page():
    Path("index.html").write_text("<h1>mine</h1>")
    assert "not a report" in check(save("s.json", scene()), "--update", "--report=.", status=2)
    assert files() == ["index.html", "s.json"]


@pytest.mark.parametrize("junit", ["g/s.png", "r/index.html", "r/pictures/s.actual.png"])
def test_two_results_cannot_share_a_file(junit):
    save("s.json", scene())
    assert "two outputs" in check("s.json", "--update", "--report=r", "--junit", junit, status=2)
    assert files() == ["s.json"]
