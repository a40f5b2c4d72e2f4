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


def durations(path):
    return [frame.info["duration"] for frame in ImageSequence.Iterator(Image.open(path))]


@pytest.mark.parametrize("fps", [50, 50.5, 51, 60, 99, 120, 1000])
def test_a_fast_gif_drops_only_frames_in_the_middle(fps):
    counts = range(1, 61)
    content = scene(
        sweep(color="red", amount=tween(0, 1)),
        size=(64, 1),
        background="black",
        animation={"fps": fps, "frames": 1},
        variants={str(count): {"animation.frames": count} for count in counts},
    )
    run("render", save("s.json", content), "--format", "gif")
    for count in counts[1:]:
        reds, delays = decode(f"s_{count}.gif")[0][..., 0], durations(f"s_{count}.gif")
        assert reds[0].max() < 9 and reds[-1].min() > 246, count
        assert min(delays) >= 20 and max(delays) <= 40
        assert sum(delays) == pytest.approx(max(count * 1000 / fps, 40), abs=5.001), count
    assert durations("s_1.gif") == [20]


def far_apart(extension, seconds, status=0):
    """Renders two frames that last so long each."""
    content = draining(None, animation={"fps": 1, "frames": seconds + 1}, background="black")
    words = [save("s.json", content), "--frames", f"0,{seconds}", "-o", f"s.{extension}"]
    return run("render", *words, status=status).stderr


@pytest.mark.parametrize("extension, seconds", [("gif", 655), ("webp", 16777), ("apng", 65535)])
def test_the_longest_frame_of_each_format(extension, seconds):
    assert "warning" not in far_apart(extension, seconds)
    assert decode(f"s.{extension}")[1] == 2000 * seconds


@pytest.mark.parametrize("extension, longest", [("gif", 655350), ("apng", 65535000)])
def test_a_longer_frame_lasts_as_long_as_it_can(extension, longest):
    far_apart(extension, 70000)
    assert durations(f"s.{extension}") == [longest] * 2


def test_webp_refuses_a_frame_that_lasts_too_long():
    assert "each frame lasts 16778 s" in far_apart("webp", 16778, status=2)
    assert not Path("s.webp").exists()


def test_a_webp_of_one_frame_is_a_still():
    run("render", save("s.json", draining(1)), "-o", "s.webp")
    assert b"ANIM" not in Path("s.webp").read_bytes()
    assert np.array_equal(np.asarray(Image.open("s.webp")), clip(draining(1))[0])
