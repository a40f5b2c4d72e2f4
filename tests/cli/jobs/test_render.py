"""The render command: names, files and flags."""

import os
import pty
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import (
    ARCLIGHT,
    ROOT,
    clip,
    draining,
    files,
    load,
    peak_megabytes,
    ring,
    run,
    save,
    scene,
    store,
    sweep,
    tween,
    unsanitized,
)

TWO = {"a": {}, "b": {"hp.color": "red"}}


@pytest.mark.parametrize(
    "content, flags, expected",
    [
        (scene(), [], ["s.png"]),
        (scene(), ["-o", "x/y/z.PNG"], ["x/y/z.PNG"]),
        (draining(2), ["-o", "out"], ["out/s_0000.png", "out/s_0001.png"]),
        (draining(), ["-o", "out/", "--frame", 3], ["out/s_0003.png"]),
        (draining(1, variants=TWO), ["-o", "out/"], ["out/s_a.png", "out/s_b.png"]),
        (
            draining(2, variants=TWO),
            ["--variant", "b", "-o", "{scene}/{variant}-%02d.png"],
            ["s/b-00.png", "s/b-01.png"],
        ),
        (draining(1, variants=TWO), ["-o", "{variant}/"], ["a/s_a.png", "b/s_b.png"]),
        (draining(1), ["-o", "{variant}/{scene}_{variant}_{frame}"], ["s_0000.png"]),
        (draining(1), ["-o", "_{variant}/s.png"], ["s.png"]),
        (draining(), ["--format", "raw", "-o", "out/"], ["out/s.raw"]),
        (draining(2), ["-o", "%d.raw"], ["0.raw", "1.raw"]),
        (draining(10001, size=1), ["--frames", "9999:"], ["s_10000.png", "s_9999.png"]),
    ],
)
def test_output_names(content, flags, expected):
    run("render", save("s.json", content), *flags)
    assert [name for name in files() if name != "s.json"] == expected


@pytest.mark.parametrize(
    "flags, expected",
    [
        (["-o", "one.png"], "two outputs have this name"),
        (["s.json"], "two outputs have this name"),
        (["--frame=0", "-o", "o/a.png", "--cues", "./o//a.png"], "two outputs have this name"),
        (["-o", "-", "--cues", "-"], "two outputs have this name"),
        (["-o", "-", "--depfile", "d"], "--dep-target"),
        (["--set", "variants={}"], "cannot be overridden"),
        (["-o", "a.jpg"], 'cannot write the format "jpg"'),
        (["-o", "{name}.png"], "unknown placeholder {name}"),
        (["-o", "a.png", "--format", "raw"], "does not match"),
        (["--compression", "smal"], 'did you mean "small"?'),
        (["--frame", 5], "frames run from 0 to 4"),
        (["--frames", "3:1"], "not a choice of frames"),
        (["--variant", "gold"], 'no scene has the variant "gold"'),
        (["--scale", 0], "above 0"),
        (["--scale", 1000], "over the limit of 16384"),
        (["--threads", "many"], "whole number"),
        (["--isa", "mmx"], "does not run"),
        (["--ouput", "x"], 'did you mean "--output"?'),
        (["-o"], "needs a value"),
        (["missing.json"], "missing.json: error: cannot read"),
    ],
)
def test_bad_usage_writes_nothing(flags, expected):
    assert expected in run("render", save("s.json", draining()), *flags, status=2).stderr
    assert files() == ["s.json"]


def test_a_failed_write_exits_3_and_names_the_path():
    Path("file").touch()
    assert (
        "file/s_0000.png: error: cannot write"
        in run("render", save("s.json", draining()), "-o", "file/", status=3).stderr
    )


@pytest.mark.parametrize("compression", ["fast", "default", "small"])
@pytest.mark.parametrize("background", ["transparent", "navy"])
def test_pngs_hold_the_raw_pixels_whatever_the_threads(compression, background):
    """Large enough for several strips, some noisy and some unchanged between frames."""
    store("noise.png", np.random.default_rng(0).integers(0, 256, (50, 350, 4)))
    layers = [
        sweep(image="noise.png", rect=[0, 0, 700, 300]),
        ring(amount=tween(0, 1), rect=[0, 700, 99, 99]),
    ]
    content = scene(*layers, size=(701, 803), frames=3, background=background)
    for threads in (1, 7):
        run(
            "render",
            save("s.json", content),
            "-o",
            f"{threads}/",
            "--threads",
            threads,
            "--compression",
            compression,
        )
    for name, frame in zip(files("1"), clip(content), strict=True):
        assert (load(f"1/{name}") == frame).all()
        assert Path("1", name).read_bytes() == Path("7", name).read_bytes()
    subprocess.run(["pngcheck", "-q", *Path("1").iterdir()], check=True)


def test_every_instruction_set_draws_the_examples_alike():
    names = run("info").stdout.decode().split("isa: ")[1].split()
    words = ["render", ROOT / "scenes", "--frame=5", "--scale=0.5", "--format=raw", "-o", "-"]
    assert len({run(*words, "--isa", name).stdout for name in names}) == 1 and names[-1] == "scalar"


@unsanitized
def test_memory_does_not_grow_with_the_frames():
    few, many = (
        peak_megabytes(
            "render", save("s.json", draining(n, size=128)), "-o", "out/", "--compression=fast"
        )
        for n in (100, 10000)
    )
    assert many < min(few + 2, 64) and len(files("out")) == 10000


def on_terminal(*words, **environment):
    ours, theirs = pty.openpty()
    subprocess.run(
        [ARCLIGHT, *words],
        stderr=theirs,
        env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment},
    )
    os.close(theirs)
    return os.read(ours, 1 << 16).decode()


def test_colour_is_for_terminals_only():
    assert "\033[1;31merror:" in on_terminal("render", "gone.json")
    assert "\033" not in on_terminal("render", "gone.json", NO_COLOR="1")
    assert "\033" not in run("render", "gone.json", status=2).stderr


def test_the_progress_bar_gives_the_time_left():
    os.mkfifo("slow.raw")
    with subprocess.Popen("sleep 0.4; cat slow.raw", shell=True, stdout=subprocess.DEVNULL):
        assert " left" in on_terminal("render", save("s.json", draining(50)), "-o", "slow.raw")
    assert run("render", "s.json", "--quiet").stderr == ""


def test_help_and_version():
    assert run("--version").stdout.startswith(b"arclight 1.")
    assert (
        b"Examples:" in run("--help").stdout and b"--compression" in run("render", "--help").stdout
    )
    assert 'did you mean "render"?' in run("rendr", status=2).stderr
    assert "--help" in run(status=2).stderr


def test_dev_stdout_is_a_stream_and_a_rewritten_file_keeps_its_mode():
    with open("log", "wb") as log:
        log.write(b"earlier")
        log.flush()
        run("render", save("s.json", scene()), "-o", "/dev/stdout", stdout=log)
    assert Path("log").read_bytes().startswith(b"earlier\x89PNG")
    Path("s.png").touch(0o600)
    run("render", "s.json", "-o", "s.png")
    assert Path("s.png").stat().st_mode & 0o777 == 0o600


def test_a_premultiplied_sequence_equals_its_single_frames():
    content = scene(
        ring(
            radius=24,
            thickness=8,
            outline=1,
            scale=[0.05, 1],
            offset=[0.5, 0],
            opacity=tween(1, 0.5),
        ),
        frames=2,
    )
    assert (
        clip(content, "--premultiply", "--threads=1")[1]
        == clip(content, "--premultiply", "--frame=1")[0]
    ).all()


@pytest.mark.parametrize("extension", ["apng", "webp"])
@pytest.mark.parametrize("fps", [90, 91])
def test_an_animation_too_fast_for_browsers_is_warned_of(extension, fps):
    save("s.json", draining())
    message = run("render", "s.json", "-o", f"s.{extension}", f"--set=animation.fps={fps}").stderr
    assert ("s.json: warning: browsers play" in message) == (fps > 90)
