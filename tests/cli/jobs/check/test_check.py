"""Golden tests, and diff."""

import json
import os
import shutil
import struct
import subprocess
import xml.etree.ElementTree as ElementTree
import zlib
from pathlib import Path

import numpy as np
import pytest
from conftest import (
    BUILD,
    draining,
    files,
    load,
    ring,
    run,
    sabers,
    save,
    scene,
    still,
    store,
    sweep,
)
from PIL import Image

TWO = {"a": {}, "b": {"hp.color": "red"}}


def check(*words, status=0):
    return run("check", *words, "--golden", "g", status=status)


def approved(content, name="s.json"):
    check(save(name, content), "--update")
    return name


def nudge(path, y, x, channel, by=1):
    pixels = load(path)
    pixels[y, x, channel] += by if pixels[y, x, channel] < 128 else -by
    store(path, pixels)


def stamps():
    return {name: os.stat(f"g/{name}").st_ino for name in files("g")}


def test_one_level_of_one_alpha_fails_and_is_explained():
    layers = [
        ring(id="hp", color="lime", rect=[0, 0, 32, 32]),
        sweep(id="icon", rect=[40, 0, 24, 24]),
    ]
    approved(scene(*layers, frames=3, variants=TWO), "my scene.json")
    assert "6 passed, 0 failed" in check("my scene.json").stderr
    nudge("g/my scene_b_0001.png", 16, 4, 3)
    message = check("my scene.json", status=1).stderr
    assert "FAIL my scene.json, variant b: 1 frame (1)" in message
    assert "1 pixel differs by up to 1 level, in alpha only, in the 1x1 box at (4, 16)" in message
    assert "#ff0000fe became #ff0000ff" in message and "layers there: hp (ring)\n" in message
    command = message.split("to approve: ")[1].splitlines()[0]
    subprocess.run(command, shell=True, check=True, env={"PATH": str(BUILD)})
    check("my scene.json")


@pytest.mark.parametrize(
    "before, after",
    [
        (scene(ring()), scene(ring(), antialias=False)),
        (
            scene(
                sabers({"p0": [0, 0, 0], "p1": [0, 1, 0], "intensity": 0.02, "halo": 0, "core": 0})
            ),
            scene(),
        ),
        (scene(background="white"), scene()),
        (scene(), scene(size=65)),
    ],
)
def test_regressions_that_other_tools_pass(before, after):
    check(save(approved(before), after), status=1)


def test_tolerance_and_max_pixels():
    approved(scene(ring()))
    for x, by in enumerate((1, 3, 3)):
        nudge("g/s.png", 32, 8 + x, 0, by)
    for flags, status in [
        ("--tolerance=3", 0),
        ("--tolerance=2", 1),
        ("--max-pixels=3", 0),
        ("--max-pixels=2", 1),
        ("--tolerance=1 --max-pixels=2", 0),
    ]:
        check("s.json", *flags.split(), status=status)


def test_goldens_are_what_render_writes():
    run("render", save("s.json", draining(variants=TWO)), "-o", "g/")
    check("s.json")
    run("check", "s.json", "--golden", "h", "--update")
    assert files("g") == files("h")
    subprocess.run(["pngcheck", "-q", *Path("h").iterdir()], check=True)


def test_missing_and_broken_goldens_fail_until_approved():
    assert "5 without a golden" in check(save("s.json", draining()), status=1).stderr
    assert files() == ["s.json"]
    check("s.json", "--update")
    Path("g/s_0002.png").write_text("version https://git-lfs")
    assert "git lfs pull" in check("s.json", status=1).stderr
    assert "replaced g/s_0002.png" in check("s.json", "--update").stderr
    check("s.json")


def test_update_writes_only_what_changed_in_pixels():
    approved(draining())
    store("g/s_0000.png", load("g/s_0000.png"))  # other bytes, the same pixels
    nudge("g/s_0001.png", 0, 0, 0)
    before = stamps()
    assert (
        check("s.json", "--update").stderr
        == "updated g/s_0001.png\n1 golden written, 0 removed, 4 unchanged\n"
    )
    assert [name for name, stamp in stamps().items() if stamp != before[name]] == ["s_0001.png"]


@pytest.mark.parametrize(
    "before, after, left",
    [
        (draining(3), draining(2), ["s_0000.png", "s_0001.png"]),
        (draining(2), draining(1), ["s.png"]),
        (draining(1), draining(2), ["s_0000.png", "s_0001.png"]),
        (draining(1, variants=TWO), draining(1, variants={"a": {}}), ["s_a.png"]),
        (draining(2, variants=TWO), draining(1), ["s.png"]),
        (draining(1), draining(1, variants=TWO), ["s_a.png", "s_b.png"]),
    ],
)
def test_stale_goldens_fail_and_are_removed(before, after, left):
    save(approved(before), after)
    assert "stale" in check("s.json", status=1).stderr
    assert "removed g/s" in check("s.json", "--update").stderr
    assert files("g") == left


@pytest.mark.parametrize("strip_names", [False, True])
def test_another_scenes_goldens_are_left_alone(strip_names):
    for name, frames in [("hp", 2), ("hp_bar", 2), ("hp_0007", 1), ("elsewhere/hp_big", 1)]:
        approved(draining(frames), f"{name}.json")
    for name in files("g") if strip_names else []:
        store(f"g/{name}", load(f"g/{name}"))
    Path("g/hp_notes.txt").touch()
    before = stamps()
    shutil.copy("g/hp_0001.png", "g/hp_0002.png")
    assert "1 stale golden\n  g/hp_0002.png" in check("hp.json", status=1).stderr
    check("hp_bar.json", "--update")
    check("hp.json", "--update")
    after = stamps()
    assert bool(after.pop("hp_0002.png", None)) == strip_names
    assert after == before


def test_a_choice_of_frames_or_variants_makes_nothing_stale():
    approved(draining(variants=TWO))
    assert "2 passed" in check("s.json", "--variant=a", "--frames=0,4").stderr
    check("s.json", "--variant=a", "--frame=1", "--update")
    assert len(files("g")) == 10


def test_a_long_clip_names_its_golden_frames():
    approved(draining(500, golden_frames=[0, 250, 9999]))
    assert files("g") == ["s_0000.png", "s_0250.png", "s_0499.png"]
    assert "3 passed" in check("s.json").stderr


def test_many_failures_are_summarised_and_the_approval_keeps_the_flags():
    message = check(approved(draining(200)), "--set", "hp.color=#f00", status=1).stderr
    assert "199 frames (0:198)" in message and len(message.splitlines()) < 10
    assert "arclight check s.json --golden g --set 'hp.color=#f00' --update" in message


def test_reports_for_ci_keep_names_as_text():
    name = "</script><b>&\"'é".replace("/", "")
    save(
        approved(draining(3, variants={"ok": {}, name: {}})),
        draining(2, variants={"ok": {"hp.amount": 1}, name: {}}),
    )
    check("s.json", "--variant=ok", "--update")
    outcome = json.loads(check("s.json", "--json", "--junit", "ci/j.xml", status=1).stdout)
    assert [(f["status"], f["variant"], f["frame"]) for f in outcome["failures"]] == [
        ("differs", name, 1),
        ("stale", None, None),
    ]
    assert outcome["failures"][0]["layers"] == ["hp"] and not outcome["passed"]
    suite = ElementTree.parse("ci/j.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("3", "2")
    assert [(case.get("name"), len(case)) for case in suite] == [
        ("s_ok", 0),
        (f"s_{name}", 1),
        ("stale goldens", 1),
    ]


def test_scenes_that_share_a_name_are_refused():
    assert (
        "two outputs"
        in check(save("a/s.json", scene()), save("b/s.json", scene()), "--update", status=2).stderr
    )
    assert "--golden" in run("check", "a", status=2).stderr


def diff(*words, status):
    return json.loads(run("diff", *words, "--json", status=status).stdout)


def test_diff_measures_as_numpy_does():
    random = np.random.default_rng(3)
    a = random.integers(9, 240, (37, 91, 4))
    b = a.copy()
    b[5:30, 7:60] += random.integers(-9, 10, (25, 53, 4)) * (random.random((25, 53, 4)) < 0.02)
    for tolerance in (0, 4):
        over = abs(a - b).max(-1) > tolerance
        y, x = np.nonzero(over)
        result = diff(
            store("a.png", a), store("b.png", b), "-o", "d.png", "--tolerance", tolerance, status=1
        )
        assert (result["differing_pixels"], result["max_difference"]) == (
            over.sum(),
            abs(a - b).max(),
        )
        assert result["box"] == {
            "x": x.min(),
            "y": y.min(),
            "width": np.ptp(x) + 1,
            "height": np.ptp(y) + 1,
        }
        assert ((np.ptp(load("d.png")[..., :3], axis=-1) > 100) == over).all()


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB"])
def test_diff_compares_pixels_and_not_encodings(mode):
    picture = Image.fromarray(np.eye(9, dtype=np.uint8) * 255)
    picture.convert(mode).save("a.png")
    picture.convert("RGBA").save("b.png")
    assert diff("a.png", "b.png", status=0)["differing_pixels"] == 0


def test_diff_of_odd_pairs():
    store("a.png", np.zeros((2, 3, 4)))
    assert (
        "sizes differ: 3x2 and 2x4"
        in run(
            "diff",
            "a.png",
            store("b.png", np.zeros((4, 2, 4))),
            "--max-pixels=99",
            "-o",
            "d.png",
            status=1,
        ).stderr
    )
    assert (
        "hidden by alpha 0"
        in run("diff", "a.png", store("b.png", np.zeros((2, 3, 4)) + [9, 0, 0, 0]), status=1).stderr
    )
    assert "overwrite an input" in run("diff", "a.png", "b.png", "-o", "./a.png", status=2).stderr
    assert "gone.png" in run("diff", "a.png", "gone.png", status=2).stderr
    Path("b.png").write_bytes(Path("a.png").read_bytes()[:-14])
    assert "ends too early" in run("diff", "a.png", "b.png", status=2).stderr


def chunk(kind, content):
    return (
        len(content).to_bytes(4, "big")
        + kind
        + content
        + zlib.crc32(kind + content).to_bytes(4, "big")
    )


def png(width, height, channels, data):
    header = struct.pack(">IIBBBBB", width, height, 8, {3: 2, 4: 6}[channels], 0, 0, 0)
    parts = [(b"IHDR", header), (b"IDAT", data[:9]), (b"IDAT", data[9:]), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*part) for part in parts)


@pytest.mark.parametrize("channels", [3, 4])
@pytest.mark.parametrize("first_filter", range(5))
@pytest.mark.parametrize("width", [1, 200])
def test_every_row_filter_decodes_as_in_pillow(channels, first_filter, width):
    rows = np.random.default_rng(first_filter).choice(
        np.uint8([0, 0, 1, 2, 255, 128, 77]), (60, 1 + width * channels)
    )
    rows[:, 0] = (first_filter + np.arange(60)) % 5
    Path("a.png").write_bytes(png(width, 60, channels, zlib.compress(rows.tobytes())))
    assert (
        still(sweep(image="a.png"), size=(width, 60))
        == load("a.png") * (load("a.png")[..., 3:] > 0)
    ).all()


def test_damaged_pixel_data_is_refused():
    data = zlib.compress(bytes(5))
    good = png(1, 1, 4, data)
    for bad in [
        good[:42] + b"?" + good[43:],
        png(1, 1, 4, data[:-1] + b"?"),
        png(1, 2, 4, data),
        png(1, 1, 4, zlib.compress(bytes([5] * 5))),
    ]:
        Path("a.png").write_bytes(bad)
        assert "not a valid PNG" in run("diff", "a.png", "a.png", status=2).stderr
