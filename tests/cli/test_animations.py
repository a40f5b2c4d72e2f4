from pathlib import Path

import numpy as np
import pytest
from conftest import clip, draining, keys, ring, run, sabers, save, scene, sweep, tween
from PIL import Image, ImageSequence


def decode(path):
    picture, frames, total = Image.open(path), [], 0
    for frame in ImageSequence.Iterator(picture):
        frames.append(np.asarray(frame.convert("RGBA")).astype(int))
        total += frame.info["duration"]
    return np.array(frames), total, picture.info.get("loop")


MOVING = scene(
    ring(color="#0f08", rect=[keys((0, 1), (0.1, 30), (0.2, 30), (0.3, 99)), 3, 21, 21]), frames=12
)


@pytest.mark.parametrize("extension", ["apng", "webp"])
@pytest.mark.parametrize("background", ["transparent", "teal"])
def test_apng_and_webp_are_lossless(extension, background):
    content = {**MOVING, "background": background}
    for threads in (1, 3):
        run("render", save("s.json", content), "-o", f"{threads}.{extension}", "--threads", threads)
    assert np.array_equal(decode(f"1.{extension}")[0], clip(content))
    assert Path(f"1.{extension}").read_bytes() == Path(f"3.{extension}").read_bytes()


@pytest.mark.parametrize("extension, tick", [("apng", 0.01), ("webp", 1), ("gif", 10)])
@pytest.mark.parametrize("fps", [0.5, 7, 29.97, 30, 60, 144])
@pytest.mark.parametrize("loop", [False, True])
def test_duration_and_loop_count(extension, tick, fps, loop):
    run(
        "render",
        save("s.json", draining(None, animation={"fps": fps, "frames": 25, "loop": loop})),
        "--format",
        extension,
    )
    frames, total, loops = decode(f"s.{extension}")
    assert total == pytest.approx(25000 / fps, abs=tick)
    assert loops == (0 if loop else None if extension == "gif" else 1)
    assert extension != "gif" or total / len(frames) >= 20


def test_gif_has_a_good_palette_and_no_flicker():
    blades = [
        {"p0": [x, -0.6, 0], "p1": [-x, 0.6, 0], "color": c}
        for x, c in ((0.5, "red"), (-0.5, "#2770ff"))
    ]
    content = scene(
        sabers(*blades),
        ring(rect=[0, 0, 32, 32], amount=tween(0, 1)),
        size=160,
        frames=6,
        background="black",
    )
    run("render", save("s.json", content), "-o", "a.gif")
    got, want = decode("a.gif")[0], clip(content)
    assert np.sqrt(((got - want)[..., :3] ** 2).mean()) < 2.5
    unchanged = (want[1:] == want[:-1]).all(-1)
    assert (got[1:] == got[:-1])[unchanged].all()


def test_gif_erases_what_has_moved_and_warns_of_translucency():
    assert "partial transparency" in run("render", save("s.json", MOVING), "-o", "a.gif").stderr
    assert ((decode("a.gif")[0][..., 3] > 0) == (clip(MOVING)[..., 3] >= 128)).all()
    assert (
        "warning"
        not in run("render", save("s.json", scene(sweep(color="#123456"))), "-o", "a.gif").stderr
    )
    assert Image.open("a.gif").convert("RGB").getpixel((0, 0)) == (0x12, 0x34, 0x56)
