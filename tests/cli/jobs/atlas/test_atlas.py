"""Every metadata format is read back here by a parser of its own, and must rebuild each frame."""

import json
import re
import resource
from pathlib import Path

import numpy as np
import pytest
from atlas_readers import numbers, read_css, read_godot, read_json, read_libgdx, rebuild
from conftest import (
    allowed,
    clip,
    draining,
    files,
    keys,
    load,
    peak_megabytes,
    ring,
    run,
    sabers,
    save,
    scene,
    sweep,
    tween,
    unsanitized,
)


def random_scenes(seed):
    random, scenes = np.random.default_rng(seed), {}
    for name in ["plain", allowed("é \"x\" {y}; '<z>'"), "1[a]=b", "d", "e"]:
        size = tuple(int(n) for n in random.integers(1, 50, 2))
        rect = tween(*(random.uniform([-9, -9, 0, 0], [20, 20, 50, 50]).tolist() for _ in "ab"))
        layer = (ring if random.random() < 0.6 else sweep)(
            rect=rect, amount=keys((0, 0), (0.1, 1)), color=random.random(4).tolist()
        )
        scenes[name] = scene(
            layer, size=size, animation={"frames": int(random.integers(1, 9)), "loop": "pingpong"}
        )
        save(f"in/{name}.json", scenes[name])
    return scenes


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--max-size=70",
        "--pot --max-size=100",
        "--padding=0 --extrude=2",
        "--no-trim",
        "--grid --extrude=1 --max-size=160",
        "--premultiply",
    ],
)
def test_every_format_rebuilds_every_frame(seed, flags):
    scenes = random_scenes(seed)
    run("atlas", "in", "-o", "a", "--format=json,godot3,godot4,libgdx,css", *flags.split())
    clips = read_json()
    assert (
        clips == read_godot("a.godot3.tres") == read_godot("a.tres") == read_libgdx() == read_css()
    )
    pages = {name: load(name) for name in files() if name.endswith(".png")}
    for name, content in scenes.items():
        for region, frame in zip(
            clips[name], clip(content, *re.findall("--premultiply", flags)), strict=True
        ):
            assert (rebuild(region, pages[region.image]) == frame).all()
            # A bilinear sample on the border reaches one pixel out, and must find this frame.
            around = pages[region.image][
                region.y - 1 : region.y + region.h + 1, region.x - 1 : region.x + region.w + 1
            ]
            around = around * (around[..., 3:] > 0)
            assert np.array_equal(
                around, np.pad(around[1:-1, 1:-1], [(1, 1), (1, 1), (0, 0)], "edge")
            )
            assert around.shape[:2] == (region.h + 2, region.w + 2)
    sides = [side for page in pages.values() for side in page.shape[:2]]
    assert max(sides) <= (numbers(" ".join(re.findall(r"size=\d+", flags))) or [4096])[0]
    assert "--pot" not in flags or all(side & (side - 1) == 0 for side in sides)


def test_frames_are_trimmed_merged_and_described():
    layer = sweep(id="hp", rect=[4, 6, 10, 8], opacity=tween(0, 1))
    content = scene(layer, anchor=[0.25, 1], animation={"fps": 30, "frames": 4, "loop": "pingpong"})
    assert "1 page (" in (message := run("atlas", save("s.json", content), "-o", "a.png").stderr)
    assert "6 frames (4 distinct)" in message and "% occupancy" in message
    data = json.loads(Path("a.json").read_text())
    frames = list(data["frames"].values())
    assert frames[0]["frame"]["w"] == 1 and frames[1]["frame"] == frames[5]["frame"]
    assert frames[2]["spriteSourceSize"] == {"x": 4, "y": 6, "w": 10, "h": 8} and frames[2][
        "anchor"
    ] == {"x": 0.25, "y": 1}
    assert frames[2]["pivot"] == frames[2]["anchor"]
    assert (frames[4]["time"], frames[4]["values"]) == (0.133333, {"hp.opacity": 0.666667})
    assert sum(frame["duration"] for frame in frames) == 200
    assert data["meta"]["frameTags"] == [
        {"name": "s", "from": 0, "to": 5, "direction": "forward", "loop": True, "fps": 30}
    ]


@pytest.mark.parametrize("flags", [[], ["--extrude=0"]])
def test_colour_is_bled_under_alpha_0(flags):
    run(
        "atlas",
        save("s.json", draining(variants={"a": {"hp.track_color": "transparent"}})),
        "-o",
        "a",
        *flags,
    )
    page = load("a.png")
    squares = np.lib.stride_tricks.sliding_window_view(page, (2, 2), (0, 1))
    assert (
        squares[squares[:, :, 3].any(axis=(-1, -2))][:, 1] == 255
    ).all()  # no fringe in any bilinear sample
    run("atlas", "s.json", "-o", "b", "--no-bleed", *flags)
    assert (load("b.png") == page * (page[..., 3:] > 0)).all()


def test_a_grid_is_a_plain_sprite_sheet():
    run("atlas", save("s.json", draining(6)), "-o", "a", "--columns=3")
    frames = load("a.png").reshape(2, 32, 3, 32, 4).swapaxes(1, 2).reshape(6, 32, 32, 4)
    assert (frames * (frames[..., 3:] > 0) == clip(draining(6))).all()


def test_a_clip_stays_on_one_page_where_it_fits():
    run(
        "atlas",
        save("s.json", draining(6, variants={c: {"hp.color": c} for c in ("red", "blue", "gold")})),
        "-o",
        "a",
        "--max-size=110",
    )
    assert [{region.image for region in regions} for regions in read_json().values()] == [
        {"a.png"},
        {"a-1.png"},
        {"a-2.png"},
    ]


def test_each_scale_is_rendered_natively_and_the_bytes_repeat():
    run("atlas", save("s.json", draining()), "-o", "both/a", "--scale=1,2", "--threads=1")
    run("atlas", "s.json", "-o", "a", "--scale=2", "--threads=5")
    assert files("both") == ["a.json", "a.png", "a@2x.json", "a@2x.png"]
    assert Path("a.png").read_bytes() == Path("both/a@2x.png").read_bytes()
    assert (rebuild(read_json()["s"][1], load("a.png")) == clip(draining(size=64))[1]).all()
    assert json.loads(Path("both/a@2x.json").read_text())["meta"]["scale"] == "2"


@pytest.mark.parametrize(
    "flags, expected",
    [
        (["--max-size=40", "--scale=1,2"], "s_a:b_0000 is too large for a page"),
        (["--columns=9", "--max-size=99"], "a row of"),
        (["--format=libgdx"], "has a colon"),
        (["--format=json,godot"], 'did you mean "godot3" or "godot4"?'),
        (["-o", "s"], "would overwrite an input"),
        (["s.json"], "two outputs"),
        (["--from=nowhere"], "run every shard"),
    ],
)
def test_refusals_write_nothing(flags, expected):
    assert (
        expected
        in run("atlas", save("s.json", draining(variants={"a:b": {}})), *flags, status=2).stderr
    )
    assert files() == ["s.json"]


@unsanitized
def test_memory_follows_the_trimmed_frames():
    layer = ring(rect=[50, 50, 24, 24], amount=tween(0, 1), color=tween("red", "blue"))
    # Whole, these frames would take 655 MB; trimmed they take 23.
    assert (
        peak_megabytes(
            "atlas", save("s.json", scene(layer, size=128, frames=10000)), "--compression=fast"
        )
        < 90
    )


def test_an_atlas_may_lie_among_its_scenes_and_is_not_a_strip():
    save("s.json", draining(101, size=120))
    for _ in range(2):
        run("atlas", ".", "-o", "a")
    assert max(load("a.png").shape) < 2048


def test_the_frames_of_from_are_inputs():
    run("render", save("s.json", draining(1)), "-o", "f/")
    assert "overwrite an input" in run("atlas", "s.json", "--from=f", "-o", "f/s", status=2).stderr
    run("atlas", "s.json", "--from=f", "--depfile=d")
    assert "f/s.png" in Path("d").read_text()


@pytest.mark.parametrize("frames, fps", [("0:6:2", 15), ("0,2,3,6", 30)])
def test_every_nth_frame_plays_at_a_lower_rate(frames, fps):
    run("atlas", save("s.json", draining(9)), "--frames", frames)
    assert json.loads(Path("atlas.json").read_text())["meta"]["frameTags"][0]["fps"] == fps


def values_by_frame(content):
    def without_repeats(pairs):
        assert len(dict(pairs)) == len(pairs)
        return dict(pairs)

    run("atlas", save("s.json", content), "-o", "a")
    data = json.loads(Path("a.json").read_text(), object_pairs_hook=without_repeats)
    return [frame["values"] for frame in data["frames"].values()]


def moving(n):
    return tween(n / 10, 1)


MATRIX = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, moving(2), 0, 1]
LONG_ID = "x" * 510


@pytest.mark.parametrize(
    "layers, expected",
    [
        (
            [
                sabers({"id": "b", "length": moving(1)}),
                sabers({}, {"id": "b", "length": moving(2)}, opacity=moving(3), id="c"),
            ],
            ["layers.0.blades.0.length", "c.opacity", "layers.1.blades.1.length"],
        ),
        (
            [
                sabers({"id": "b", "color": [moving(1), 0, 0]}),
                ring(id="b", color=[moving(2), 0, 0]),
            ],
            ["layers.0.blades.0.color.0", "layers.1.color.0"],
        ),
        (
            [sabers({"id": "b", "position": p}) for p in [[0, moving(1)], MATRIX] * 2],
            [f"layers.{i}.blades.0.position.{k}" for i, k in enumerate([1, 13] * 2)],
        ),
        (
            [
                sabers({}, id="a", camera={"position": [0, moving(1), 5]}),
                sabers({"id": "a.camera", "position": [0, moving(2), 0]}),
            ],
            ["layers.0.camera.position.1", "layers.1.blades.0.position.1"],
        ),
        (
            [ring(size=moving(1)), ring(id="layers.0", size=moving(2))],
            ["layers.0.size", "layers.1.size"],
        ),
        (
            [ring(id=LONG_ID + c, size=moving(i)) for i, c in enumerate("éж")],
            ["layers.0.size", "layers.1.size"],
        ),
        (
            [ring(id=LONG_ID, size=moving(1), amount=moving(2))],
            ["layers.0.size", "layers.0.amount"],
        ),
    ],
)
def test_fields_that_would_share_a_key_go_by_position(layers, expected):
    values = values_by_frame(scene(*layers, size=8, frames=2))[0]
    assert sorted(values) == sorted(expected)
    for key in values:  # each key reaches its own field, and no other
        run("atlas", "s.json", "-o", "a", "--set", f"{key}=0.5")
        left = json.loads(Path("a.json").read_text())["frames"]["s_0000"]["values"]
        assert sorted(left.values()) == sorted(v for k, v in values.items() if k != key)


@unsanitized
def test_a_frame_too_large_for_a_page_is_refused_before_more_are_kept():
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (600 << 20,) * 2)

    save("s.json", scene(sweep(color=tween("red", "blue")), size=2000, frames=100))
    words = ["atlas", "s.json", "--max-size=1024", "--threads=1"]
    assert "s_0000 is too large for a page" in run(*words, preexec_fn=limit, status=2).stderr
