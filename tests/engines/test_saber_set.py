"""The sprite set of `init saber_set`, played in Phaser by the manual's code."""

import json
import re
import subprocess
from pathlib import Path

import numpy as np
from conftest import ROOT, load, run
from godot import run_godot3

MOVES = [
    "red_n_ignite",
    "red_n_idle",
    "red_n_swing",
    "blue_se_idle",
    "green_w_swing",
    "violet_sw_retract",
]


def test_the_set_plays_in_phaser_without_a_jump():
    Path("saber.json").write_bytes(run("init", "saber_set").stdout)
    assert "warning" not in run("atlas", "saber.json", "-o", "assets/ui").stderr
    atlas = json.loads(Path("assets/ui.json").read_text())
    frames = {f["filename"]: f for page in atlas["textures"] for f in page["frames"]}
    clips = {
        clip["name"].removeprefix("saber_"): clip["frames"]
        for clip in atlas["textures"][0]["clips"]
    }
    assert len(clips) == 8 * 4 * 4
    (pivot,) = {tuple(frame["pivot"].values()) for frame in frames.values()}
    lengths = [
        np.hypot(*(blade["tip"][axis] - blade["hilt"][axis] for axis in "xy"))
        for name, frame in frames.items()
        for blade in frame["blades"]
        if re.search("idle|swing", name)
    ]
    assert np.ptp(lengths) < 1e-4

    preload, create = re.findall(r"```js\n(.*?)```", (ROOT / "docs/engines.md").read_text(), re.S)[
        :2
    ]
    create = create[: create.index("this.add.sprite")]
    script = Path(__file__).with_name("saber.mjs")
    words = ["node", script, preload, create, *(f"saber_{move}" for move in MOVES)]
    played = subprocess.check_output(words, timeout=300, text=True).split()
    assert played == [name for move in MOVES for name in clips[move]]
    run("render", "saber.json", "-o", "out/", *(f"--variant={move}" for move in MOVES))
    left, top = (round(128 - 192 * share) for share in pivot)
    for count, name in enumerate(played):
        frame = load(f"out/{name}.png") / 255
        expected = 255 * frame[..., :3] * frame[..., 3:] + 128 * (1 - frame[..., 3:])
        shot = load(f"shot{count}.png")[top : top + 192, left : left + 192, :3]
        assert abs(shot - expected).max() < 2, name
        assert shot[128 - top, 128 - left].max() != 128, name  # the hand is on the hilt


def test_godot3_has_the_anchor_of_each_frame():
    blade = {"p0": {"from": [16, 32], "to": [32, 48]}, "p1": [32, 16], "reach": 0.1}
    layers = [{"type": "sabers", "blades": [blade]}]
    content = {
        "width": 64,
        "height": 64,
        "anchor": "hilt",
        "animation": {"frames": 2},
        "layers": layers,
    }
    Path("s.json").write_text(json.dumps({**content, "variants": {"a": {}, "b": {}}}))
    run("atlas", "s.json", "-o", "ui", "--format=godot3", "--parts")
    clips = json.loads(run_godot3("dump_frames3.gd").split("CLIPS ")[1].splitlines()[0])
    assert clips["s_b"]["frame_anchors"] == ["(0.25, 0.5)", "(0.5, 0.75)"]
