"""The programs that really consume arclight's output."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import (
    ARCLIGHT,
    clip,
    draining,
    files,
    load,
    ring,
    run,
    save,
    scene,
    sweep,
    tween,
)
from godot import needs_godot4, run_godot3, run_godot4

HERE = Path(__file__).parent
CELL, FRAMES = 48, 6
CLIPS = {
    "pop": ring(size=tween(0, 1), color="#33dd55", amount=0.7),
    "9é'\"<b>{};": sweep(amount=tween(1, 0), color="#ff800080"),
    "a b": ring(rect=tween([0, 20, 20, 20], [25, 0, 23, 30]), color="blue"),
}


def make_atlas(*flags):
    common = {"size": CELL, "anchor": [0.5, 1], "animation": {"frames": FRAMES, "loop": True}}
    run(
        "atlas",
        *(save(f"{name}.json", scene(layer, **common)) for name, layer in CLIPS.items()),
        "-o",
        "ui",
        *flags,
    )
    assert Path("ui-1.png").exists() == ("--max-size=160" in flags)
    subprocess.run(["pngcheck", "-q", *Path().glob("ui*.png")], check=True)
    return [clip(scene(layer, **common)) for layer in CLIPS.values()]


def tool(*words, **options):
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, timeout=120, **options).stdout


@pytest.mark.parametrize(
    "engine, flags",
    [
        ("phaser", []),
        ("phaser-multi", []),
        ("phaser-multi", ["--max-size=160"]),
        ("phaser-aseprite", ["--numbered"]),
        ("pixi", []),
        ("pixi", ["--max-size=160"]),
        ("css", ["--format=css", "--max-size=160"]),
    ],
)
def test_browser_engines_draw_the_frames(engine, flags):
    frames = np.vstack([np.hstack(row) for row in make_atlas(*flags)]) / 255
    tool("node", HERE / "atlas.mjs", engine, str(CELL), str(FRAMES), str(len(CLIPS)), *CLIPS)
    expected = 255 * frames[..., :3] * frames[..., 3:] + 128 * (1 - frames[..., 3:])
    assert abs(load("shot.png")[..., :3] - expected).max() < 2  # the browser rounds twice


@pytest.mark.parametrize("version", [pytest.param(4, marks=needs_godot4), 3])
def test_godot_loads_the_sprite_frames(version):
    expected = make_atlas(f"--format=godot{version}", "--max-size=160")
    output = (run_godot4 if version == 4 else run_godot3)(f"dump_frames{version}.gd")
    clips = json.loads(output.split("CLIPS ")[1].splitlines()[0])
    for name, frames in zip(CLIPS, expected):
        assert (clips[name]["fps"], clips[name]["loop"], clips[name]["anchor_y"]) == (30, True, 1)
        for (image, x, y, w, h, left, top, *size), frame in zip(
            clips[name]["regions"], frames, strict=True
        ):
            assert (
                size == [CELL, CELL]
                and frame[..., 3].sum() == load(image)[y : y + h, x : x + w, 3].sum()
            )
            assert (
                frame[top : top + h, left : left + w, 3] == load(image)[y : y + h, x : x + w, 3]
            ).all()


def decode_with_ffmpeg(path):
    raw = tool(
        "ffmpeg",
        "-v",
        "error",
        "-i",
        path,
        "-vsync",
        "passthrough",
        "-f",
        "rawvideo",
        "-pix_fmt",
        "rgba",
        "-",
    )
    return np.frombuffer(raw, np.uint8).reshape(-1, 32, 32, 4)


@pytest.mark.parametrize("name", ["a.apng", "a.gif"])
def test_ffmpeg_decodes_the_animations(name):
    content = draining(9, background="navy", antialias=False)  # few enough colours for a GIF
    run("render", save("s.json", content), "-o", name)
    assert np.array_equal(decode_with_ffmpeg(name), clip(content))
    if name == "a.apng":
        tool("pngcheck", name)


def test_raw_frames_pipe_into_ffmpeg():
    raw = run("render", save("s.json", draining()), "--format=raw", "-o", "-").stdout
    tool(
        *"ffmpeg -v error -f rawvideo -pix_fmt rgba -s 32x32 -r 30 -i - -c:v ffv1 a.mkv".split(),
        input=raw,
    )
    assert (decode_with_ffmpeg("a.mkv") == clip(draining())).all()


def test_gnu_parallel_renders_shards_that_atlas_packs():
    save("s.json", draining(20, variants={"a": {}, "b": {"hp.color": "red"}}))
    Path("hosts").write_text("2/:\n")  # two jobs on this machine, without ssh
    tool(
        "parallel",
        "--will-cite",
        "--sshloginfile",
        "./hosts",
        f"{ARCLIGHT} render s.json -o frames/ --shard {{}}/3",
        ":::",
        *"123",
        env={**os.environ, "HOME": os.getcwd()},
    )
    run("atlas", "s.json", "--from", "frames", "-o", "sharded/ui")
    run("atlas", "s.json", "-o", "direct/ui")
    assert [Path("sharded", name).read_bytes() for name in files("sharded")] == [
        Path("direct", name).read_bytes() for name in ("ui.json", "ui.png")
    ]
