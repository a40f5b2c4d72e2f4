"""Blades with endpoints do all that posed ones do; and blades that are offset or carried."""

import json
from pathlib import Path

import numpy as np
import pytest
from conftest import (
    clip,
    distance,
    keys,
    refusal,
    run,
    sabers,
    save,
    scene,
    still,
    store,
    tween,
)

BASE = np.array([0.1, -0.3, 0])


def tip(degrees, length=0.9, base=BASE):
    turn = np.radians(degrees)
    return list(base + length * np.array([-np.sin(turn), np.cos(turn), 0]))


def cues(content, *flags):
    run("render", save("s.json", content), "-o", "out/", "--cues", "c.json", *flags)
    return json.loads(Path("c.json").read_text())["cues"]


def assert_same(a, b):
    assert clip(a).any() and clip(a).shape == clip(b).shape and distance(clip(a), clip(b)) <= 1
    assert cues(a) == cues(b)


@pytest.mark.parametrize("ease", ["linear", "back_in_out", "hold"])
def test_endpoints_on_an_arc_equal_the_pose(ease):
    motion = [
        (0.1, 60, BASE),
        (0.3, -80, BASE + [0.2, 0.1, 0.3]),
        (0.9, -85, BASE),
        (1.1, 20, BASE),
    ]
    common = {"toggles": [0, 1.0], "speed": 4, "flash": 1, "hilt": 0.2, "offset": [0.02, 0.1, 0]}
    hand = keys(*((time, list(base)) for time, _, base in motion), ease=ease)
    turns = keys(*((time, [0, 0, angle]) for time, angle, _ in motion), ease=ease)
    tips = keys(*((time, tip(angle, base=base)) for time, angle, base in motion), ease=ease)
    wall = {"type": "plane", "point": [0.9, 0, 0], "normal": [1, 0, 0]}
    layer = {"trail": 0.1, "shutter": 0.5, "clash": {}, "solids": [wall]}
    posed = scene(sabers({"position": hand, "rotation": turns, "length": 0.9, **common}, **layer))
    assert_same(posed, scene(sabers({"p0": hand, "p1": tips, "arc": True, **common}, **layer)))
    assert {cue["cue"] for cue in cues(posed)} == {"on", "swing", "clash", "off"}


def test_an_arc_follows_keys_however_they_are_given():
    start, end = tip(50), tip(-70)
    Path("t.csv").write_text(f"time,x,y\n0,{start[0]},{start[1]}\n0.2,{end[0]},{end[1]}\n")
    swing = tween(start, end, duration=0.2)
    posed = {
        "position": list(BASE),
        "rotation": [0, 0, tween(50, -70, duration=0.2)],
        "length": 0.9,
    }
    for p1 in (
        "=tip",
        {"follow": "tip"},
        [{"csv": "t.csv", "columns": "x"}, {"csv": "t.csv", "columns": "y"}, 0],
    ):
        blade = {"p0": list(BASE), "p1": p1, "arc": True}
        assert_same(scene(sabers(posed)), scene(sabers(blade), params={"tip": swing}))


@pytest.mark.parametrize(
    "p0, p1, middle",
    [
        ([32, 40], tween([12, 40], [32, 20]), ([32, 40], [32 - 200**0.5, 40 - 200**0.5])),
        ([0, 0, 0], tween([0.5, 0, 0], [-0.5, 0, 0]), ([0, 0, 0], [0, 0.5, 0])),
        ([0, 0, 0], tween([0, 0, 0], [0.8, 0, 0]), ([0, 0, 0], [0.4, 0, 0])),
        (
            [0, 0, 0],
            tween([0, 0, 1], [0.5, 0, 0]),
            ([0, 0, 0], [0.75 / 2**0.5, 0, 0.75 / 2**0.5]),
        ),
        (tween([-0.5, 0, 0], [0.5, 0, 0]), [0, 0.5, 0], ([0, 0, 0], [0, 0.5**0.5, 0])),
    ],
    ids=["pixels", "half a turn", "from nothing", "two lengths", "the hilt moves"],
)
def test_the_middle_of_an_arc(p0, p1, middle):
    frames = clip(scene(sabers({"p0": p0, "p1": p1, "arc": True}), frames=3))
    assert distance(frames[1], still(sabers({"p0": middle[0], "p1": middle[1]}))) <= 1


@pytest.mark.parametrize("degrees, swings", [(11.4, 0), (11.6, 1)])
def test_endpoints_swing_at_the_same_turn(degrees, swings):
    blade = {"p0": list(BASE), "p1": tween(tip(0), tip(degrees))}
    assert len(cues(scene(sabers(blade), frames=2))) == swings
    assert not cues(scene(sabers({**blade, "on": False}), frames=2))
    assert not cues(scene(sabers({"p0": [0, 0, 0], "p1": tween([0, 0, 0], [1, 0, 0])}), frames=3))


def test_endpoints_that_replace_a_pose_drop_its_toggles_as_they_always_have():
    ends = {"b.p0": [0, 0, 0], "b.p1": [0.5, 0, 0]}

    def frames(blade, **more):
        return clip(scene(sabers({"id": "b", **blade}), variants={"v": {**ends, **more}}))

    assert (frames({"toggles": [0], "on": False, "speed": 1}) == frames({})).all()
    ignites = frames({"p0": [0, 0, 0], "p1": [0, 1, 0], "toggles": [0], "speed": 1})
    assert len(ignites) == 16 and not ignites[0].any() and distance(ignites[-1], frames({})[0]) <= 1
    assert (frames({}, **{"b.toggles": [0], "b.speed": 1}) == ignites).all()


def test_a_pose_between_two_sets_of_endpoints_goes_with_its_toggles():
    layer = sabers({"id": "b", "p0": [0, 0, 0], "p1": [0, 1, 0]})
    posed = scene(layer, variants={"v": {"b.position": [1, 0, 0], "b.toggles": [0]}})
    assert (clip(posed, "--set=b.p0=[0,0,0]", "--set=b.p1=[0,1,0]") == clip(scene(layer))).all()


def test_an_offset_turns_with_the_blade():
    blade = {"rotation": [0, 0, 90], "offset": [0.1, 0.3, 0], "length": 0.5, "hilt": 0.2}
    moved = {"p0": [-0.3, 0.1, 0], "p1": [-0.8, 0.1, 0], "hilt": 0.2}
    assert distance(still(sabers(blade)), still(sabers(moved))) <= 1


def test_a_parent_carries_and_ignites_a_blade():
    turn = tween(0, 80, duration=0.2)
    main = {"id": "main", "toggles": [0], "speed": 9}
    guard = {"parent": "main", "position": [0, 0.1, 0], "rotation": [0, 0, 90], "length": 0.6}
    alone = {"rotation": [0, 0, "=90 + turn"], "offset": [0.1, 0, 0], "length": 0.6, "toggles": [0]}
    posed = {**main, "rotation": [0, 0, "=turn"], "length": 0.9}
    ends = {**main, "p0": [0, 0, 0], "arc": True}
    ends["p1"] = tween(tip(0, base=0), tip(80, base=0), duration=0.2)
    expected = clip(scene(sabers(alone, posed, trail=0.05), params={"turn": turn}))
    for parent in (posed, ends):
        carried = scene(
            sabers(guard, parent, trail=0.05, clash={"sparks": 0}), params={"turn": turn}
        )
        assert distance(clip(carried), expected) <= 1
        assert [(cue["blade"], cue["cue"]) for cue in cues(carried)] == [
            ("main", "on"),
            ("main", "swing"),
        ]


def test_a_parent_must_be_another_plain_blade():
    main = {"id": "main"}
    assert 'did you mean "main"' in refusal(scene(sabers(main, {"parent": "mian"})))
    assert "is no other blade" in refusal(scene(sabers({"id": "a", "parent": "a"})))
    chain = [main, {"id": "b", "parent": "main"}, {"parent": "b"}]
    assert "has a parent itself" in refusal(scene(sabers(*chain)))
    assert "in pixels" in refusal(scene(sabers(main, {"parent": "main", "position": [3, 4]})))
    assert '"p0" is missing' in refusal(scene(sabers({"arc": True})))


FLAT = {"position": [0, 0, 300], "fov": np.degrees(2 * np.arctan(1 / 300))}  # 32 pixels a metre


def hilt(path, *more, **fields):
    blade = {"on": False, "hilt": 0.5, "hilt_image": path, **fields.pop("blade", {})}
    return still(sabers(blade, *more, camera=FLAT, fog={"far": 999}, **fields), antialias=False)


def test_a_hilt_can_be_a_picture():
    texels = np.random.default_rng(1).integers(60, 256, (16, 8, 4))
    store("h.png", texels)
    pixels = hilt("h.png")
    assert distance(pixels[32:48, 28:36], texels) <= 1 and np.count_nonzero(pixels[..., 3]) == 128
    assert distance(hilt("h.png", blade={"rotation": [0, 0, 90]}), np.rot90(pixels)) <= 1
    assert '"hilt" is missing' in refusal(scene(sabers({"hilt_image": "h.png"})))


def test_a_picture_has_its_place_in_depth():
    store("h.png", np.full((16, 8, 4), [0, 90, 0, 255]))
    store("near.png", np.full((16, 8, 4), [90, 0, 0, 255]))

    def seen(*blades, **fields):
        return list(hilt("h.png", *blades, **fields)[40, 32])

    def crossing(z):
        return {"p0": [-1, -0.26, z], "p1": [1, -0.26, z], "reach": 0.3}

    assert seen(crossing(-1)) == [0, 90, 0, 255] and min(seen(crossing(1))) > 240
    ball = {"type": "sphere", "radius": 0.5, "holdout": True}
    assert seen(solids=[{**ball, "center": [0, 0, 1]}])[3] == 0
    assert seen(solids=[{**ball, "center": [0, 0, -1]}])[3] == 255
    for z, color in ((1, [90, 0, 0, 255]), (-1, [0, 90, 0, 255])):
        other = {"position": [0, 0, z], "on": False, "hilt": 0.5, "hilt_image": "near.png"}
        assert seen(other) == color


def test_a_shrunken_picture_is_averaged():
    stripes = np.indices((512, 256)).sum(0) % 2 * 255
    store("h.png", np.dstack([stripes] * 3 + [np.full_like(stripes, 255)]))
    blade = {"on": False, "hilt": 0.5, "hilt_image": "h.png", "rotation": [0, 0, 10]}
    pixels = still(sabers(blade, camera=FLAT, fog={"far": 999}))
    assert pixels[..., 3].sum() / 255 == pytest.approx(128, rel=0.02)
    assert abs(pixels[pixels[..., 3] == 255][:, 0] - 128).max() <= 2
