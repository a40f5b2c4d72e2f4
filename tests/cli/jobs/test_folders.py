"""Which files of a folder are read as scenes, and what is said of the others."""

import json
import os
from pathlib import Path

import pytest
from conftest import draining, files, run, sabers, save, scene


def test_subfolders_are_warned_of_or_read():
    for name in ("top", "hud/top", "hud/deep/hp", "node_modules/x", ".hidden/x"):
        save(f"in/{name}.json", scene())
    os.symlink("..", "in/hud/circle")
    assert "in/hud/deep/hp.json: warning: skipped" in run("validate", "in").stderr
    assert "warning" not in run("validate", "in", "in/hud", "in/hud/deep").stderr
    assert "warning" not in run("render", "in", "--recursive", "-o", "out/").stderr
    assert files("out") == ["hud/deep/hp.png", "hud/top.png", "top.png"]
    run("atlas", "in", "--recursive", "--from", "out", "-o", "ui")
    frames = json.loads(Path("ui.json").read_text())["frames"]
    assert sorted(frames) == ["hud/deep/hp", "hud/top", "top"]
    Path("in/hud/broken.json").write_text("{")
    assert "in/hud/broken.json" in run("validate", "in", "--recursive", status=2).stderr


def test_a_folder_of_folders_suggests_recursive():
    save("in/hud/hp.json", scene())
    assert "add --recursive" in run("validate", "in", status=2).stderr


def test_the_approval_of_a_scene_in_a_subfolder_keeps_its_place():
    save("in/hud/hp.json", draining(3))
    words = ["check", "in", "--recursive", "--golden", "g"]
    run(*words, "--update")
    save("in/hud/hp.json", draining(2))
    message = run(*words, "--report", "r", status=1).stderr
    assert "hud/hp_0002.expected.png" in files("r/pictures")
    run(*message.split("to approve: arclight ")[1].splitlines()[0].split())
    run(*words, "--report", "r")
    assert files("g") == ["hud/hp_0000.png", "hud/hp_0001.png"] and files("r") == ["index.html"]


def test_all_that_arclight_writes_may_lie_among_the_scenes():
    save("s.json", scene(sabers({"toggles": [0]}), size=16, frames=4))
    run("atlas", "s.json", "-o", "ui", "--max-size=20", "--no-trim")
    run("render", "s.json", "-o", "out/", "--cues", "cues.json")
    for name, words in {
        "schema": ["schema"],
        "check": ["check", "s.json", "--golden", "out", "--json"],
        "diff": ["diff", "ui.png", "ui.png", "--json"],
    }.items():
        Path(f"{name}.json").write_bytes(run(*words).stdout)
    ours = len(list(Path().glob("*.json"))) - 1
    assert ours > 5 and run("validate", ".").stderr == (
        f"ok: 1 scene, 1 clip, 4 frames; skipped {ours} files that arclight wrote\n"
    )


@pytest.mark.parametrize(
    "content, status, expected",
    [
        ({"width": 8, "height": 8, "layer": [], "meta": {}}, 2, "error"),
        ({"width": 8, "height": 8, "layer": [], "meta": {"app": "arclight"}}, 2, "error"),
        ({"layer": [], "passed": True}, 2, "error"),
        ({"layer": [], "$schema": "https://json-schema.org/schema"}, 2, "error"),
        ({"layer": [], "cues": []}, 0, "warning: skipped"),
        ({"frames": {}, "meta": {"app": "another"}}, 0, "warning: skipped"),
    ],
)
def test_other_json_never_passes_in_silence(content, status, expected):
    save("in/good.json", scene())
    save("in/odd.json", content)
    line = run("validate", "in", status=status).stderr.splitlines()[0]
    assert line.startswith("in/odd.json") and expected in line


def test_pipes_in_folders_are_never_opened():
    save("in/s.json", scene())
    os.makedirs("g")
    for name in ("in/p.json", "g/other.png", "g/s_0001.png"):
        os.mkfifo(name)
    assert "in/p.json: warning: skipped" in run("check", "in", "--golden=g", "--update").stderr
    os.remove("g/s.png")
    os.mkfifo("g/s.png")
    assert "a pipe" in run("check", "in/s.json", "--golden=g", status=1).stderr
    assert "a pipe" in run("check", "in/s.json", "--golden=g", "--update", status=3).stderr
    assert "a pipe" in run("atlas", "in/s.json", "--from=g", status=2).stderr
