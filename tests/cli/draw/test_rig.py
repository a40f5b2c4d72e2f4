"""Posed blades, their cues, and what makes a swing read as motion."""

import json
from pathlib import Path

import numpy as np
import pytest
from conftest import area, clip, distance, keys, light, run, sabers, save, scene, still, tween
from PIL import Image

UPRIGHT = {"p0": [0, -0.6, 0], "p1": [0, 0.6, 0]}


@pytest.mark.parametrize(
    "rotation, direction",
    [
        ([0, 0, 90], [-1, 0, 0]),
        ([30, 90, 0], [0.5, 0.75**0.5, 0]),
        ([0, 0, -1, 1], [1, 0, 0]),
        ([0, 0, 0, 0], [0, 1, 0]),
    ],
)
def test_the_rig_equals_its_endpoints(rotation, direction):
    base = np.array([0.1, -0.2, 0.3])
    posed = still(sabers({"position": list(base), "rotation": rotation, "length": 0.8}))
    assert (
        distance(
            posed, still(sabers({"p0": list(base), "p1": list(base + 0.8 * np.array(direction))}))
        )
        <= 1
    )


def test_a_press_reverses_the_blade_at_once():
    frames = clip(
        scene(sabers({"length": 0.7, "toggles": [0.1, 0.3, 0.4, 0.9]}), animation={"fps": 10})
    )
    lengths = [0, 0, 0.2, 0.4, 0.2, 0.4, 0.6, 0.7, 0.7, 0.7, 0.5, 0.3, 0.1, 0]
    for frame, length in zip(frames, lengths, strict=True):
        assert distance(frame, still(sabers({"p0": [0, 0, 0], "p1": [0, length, 0]}))) <= 1
    assert not still(sabers({"on": False})).any()


def cues_of(**fields):
    blade = {
        "id": "b",
        "toggles": [0.25, 1.9],
        "rotation": [0, 0, tween(0, 600, duration=3)],
        **fields.pop("blade", {}),
    }
    run(
        "render",
        save("s.json", scene(sabers(blade, **fields), size=8, animation={"fps": 10})),
        "-o",
        "out/",
        "--cues",
        "c.json",
    )
    return json.loads(Path("c.json").read_text())["cues"]


def test_cues():
    cues = cues_of()
    assert [(cue["frame"], cue["cue"]) for cue in cues] == [
        (3, "on"),
        (3, "swing"),
        (9, "swing"),
        (15, "swing"),
        (19, "off"),
        (21, "swing"),
    ]
    assert (cues[0]["time"], cues[0]["blade"], cues[2]["time"]) == (0.25, "b", 0.9)
    run("atlas", "s.json", "-o", "a")
    assert json.loads(Path("a.json").read_text())["cues"] == cues
    assert {cues_of(seed=seed)[1]["sound"] for seed in range(12)} == {0, 1, 2}
    slow = {
        "rotation": [0, 0, tween(0, 30 * 11.4, duration=3)]
    }  # a swing needs 11.48 degrees a frame
    assert [cue["cue"] for cue in cues_of(blade=slow)] == ["on", "off"]


def test_a_hilt_is_a_cylinder_behind_the_blade():
    pixels = still(
        sabers(
            {"on": False, "hilt": 0.8, "hilt_radius": 0.1},
            camera={"position": [0, 0, 300], "fov": np.degrees(2 * np.arctan(1 / 300))},
            fog={"far": 999},
        )
    )
    assert area(pixels) == pytest.approx(0.8 * 0.2 * 32**2, rel=0.02)
    assert not pixels[:31].any() and pixels[34, 31, 0] > 150 > 90 > pixels[48, 31, 0]


def test_a_holdout_cuts_like_a_black_solid_and_draws_nothing():
    ball = {"type": "sphere", "center": [0, 0, 1], "radius": 0.2}
    held, black = (
        still(sabers(UPRIGHT, solids=[{**ball, **more}]))
        for more in ({"holdout": True}, {"color": "black"})
    )
    assert (
        abs(held[..., :3] / 255 * held[..., 3:] - black[..., :3] / 255 * black[..., 3:]).max()
        <= 1.5
    )
    assert held[32, 32, 3] < 40 and not still(sabers(solids=[{**ball, "holdout": True}])).any()


@pytest.mark.parametrize(
    "mapping, level", [("linear", 1 / 9), ("perspective", 5 / 9), ("reversed", 4 / 9)]
)
def test_a_depth_picture_cuts_like_a_wall(mapping, level):
    levels = np.full((2, 2), 0 if mapping == "reversed" else 65535, np.uint16)
    levels[0] = round(level * 65535)  # the upper half is 2 m from the camera
    Image.fromarray(levels).save("d.png")
    pixels = still(
        sabers(UPRIGHT, depth={"image": "d.png", "near": 1, "far": 10, "mapping": mapping})
    )
    wall = {"type": "plane", "point": [0, 0, 1], "normal": [0, 0, 1], "holdout": True}
    assert distance(pixels[:32], still(sabers(UPRIGHT, solids=[wall]))[:32]) <= 1
    assert distance(pixels[32:], still(sabers(UPRIGHT))[32:]) <= 1


def sliding(metres, **look):
    """Crosses the middle of the picture in the time before frame 1."""
    return {
        **{
            name: tween([-metres / 2, y, 0], [metres / 2, y, 0])
            for name, y in (("p0", -0.6), ("p1", 0.6))
        },
        "color": "white",
        **look,
    }


def test_the_shutter_is_the_mean_of_the_light():
    look = {"intensity": 0.5, "halo": 0.3, "core": 0.5, "core_width": 0.03}
    common = {"background": "black", "antialias": False}
    blurred = clip(scene(sabers(sliding(0.8, **look), shutter=1), frames=2, **common))[1]
    instants = clip(scene(sabers(sliding(0.8, **look)), frames=201, **common))
    assert light(blurred) == pytest.approx(
        np.average(light(instants), 0, [1] + [2] * 199 + [1]), rel=0.06, abs=0.001
    )


@pytest.mark.parametrize("metres", [2, 6, 30])
@pytest.mark.parametrize("blur", [{"shutter": 1}, {"trail": 1 / 30}])
def test_a_fast_blade_leaves_no_ghosts(metres, blur):
    row = clip(
        scene(sabers(sliding(metres, intensity=0), **blur), size=256, frames=2, background="black")
    )[1, 128, 60:196, 0]
    assert row.min() > 20 and abs(np.diff(row, 2)).max() <= 2


def test_a_trail_lies_behind_a_moving_blade_only():
    assert (
        clip(scene(sabers(UPRIGHT, trail=0.2, shutter=1), frames=2))[1] == still(sabers(UPRIGHT))
    ).all()
    trailed, plain = (
        clip(scene(sabers(sliding(1, reach=0.2), trail=trail), frames=2))[1, 32, :, 3]
        for trail in (1 / 30, 0)
    )
    assert trailed[36] > 100 > plain[36] and (trailed >= plain).all() and not trailed[54:].any()
    jump = {"position": keys((0, [-0.5, 0, 0]), (0.02, [0.5, 0, 0]), ease="hold"), "reach": 0.2}
    assert not clip(scene(sabers(jump, trail=0.1), frames=2))[1, :, :36].any()


def test_flicker_is_seeded_and_bounded():
    def brightness(seed, **animation):
        layer = sabers({**UPRIGHT, "flicker": 0.4, "intensity": 20, "color": "white"}, seed=seed)
        return light(clip(scene(layer, background="black", animation={"frames": 60, **animation})))[
            :, 32, 16, 0
        ]

    steady = light(
        still(sabers({**UPRIGHT, "intensity": 20, "color": "white"}), background="black")
    )[32, 16, 0]
    gains = brightness(1) / steady
    assert 0.59 < gains.min() < 0.8 and 1.2 < gains.max() < 1.41
    assert (brightness(1) == brightness(1)).all() and (brightness(1) != brightness(2)).any()
    looped = brightness(1, loop=True, fps=300, frames=300)
    assert abs(looped[0] - looped[-1]) <= abs(np.diff(looped)).max()


def test_dither_holds_still_and_breaks_up_bands():
    def render(dither):
        return clip(
            scene(
                sabers(
                    {"position": [0, -0.6, 0], "toggles": [9], "on": True},
                    dither=dither,
                    exposure=0.05,
                ),
                size=256,
                frames=2,
                background="black",
            )
        )[..., 2]

    plain, dithered = render(False), render(True)
    assert (dithered[0] == dithered[1]).all() and abs(dithered - plain).max() == 1
    assert dithered.mean() == pytest.approx(plain.mean(), abs=0.05)
    assert np.count_nonzero(np.diff(dithered[0, :, :64])) > 3 * np.count_nonzero(
        np.diff(plain[0, :, :64])
    )


@pytest.mark.parametrize("size", [(96, 40), (40, 96)])
def test_fit_holds_the_whole_clip_snugly(size):
    blade = {
        "position": tween([-1, 0, 0], [2, 1, -1]),
        "rotation": [0, 0, tween(0, 200)],
        "hilt": 0.9,
    }
    content = scene(
        sabers(blade, camera={"fit": True, "position": [0, 0, 6]}, trail=0.05), size=size, frames=20
    )
    y, x = np.nonzero(clip(content)[..., 3].max(axis=0))
    assert min(x.min(), y.min(), size[0] - 1 - x.max(), size[1] - 1 - y.max()) >= 1
    assert max(np.ptp(x) / size[0], np.ptp(y) / size[1]) > 0.85
    assert (
        "move camera.position back"
        in run(
            "render", save("s.json", content), "--set=layers.0.camera.position=[0,0,0.2]", status=2
        ).stderr
    )


def test_a_trail_follows_the_way_back_and_fades_before_the_clip_ends():
    layer = sabers(sliding(1, reach=0.2), trail=0.1)
    frames = clip(scene(layer, animation={"frames": 11, "loop": "pingpong"}))
    assert distance(frames[15], frames[5, :, ::-1]) <= 2 < distance(frames[15], frames[5])
    blade = {"position": tween([0, 0, 0], [0.5, 0, 0], duration=0.2)}
    assert (
        clip(scene(sabers(blade, trail=0.3)))[-1] == still(sabers({"position": [0.5, 0, 0]}))
    ).all()


def test_a_rotation_can_be_followed():
    leader = {"id": "a.b", "on": False, "rotation": tween([0, 0, 0], [0, 0, 90], duration=1)}
    follower = {"rotation": {"follow": "a.b.rotation", "duration": 0.5}}
    frames = clip(scene(sabers({"id": "a", "on": False}, leader, follower), animation={"fps": 4}))
    for frame, degrees in zip(frames, [0, 5.625, 22.5, 45, 67.5, 84.375, 90], strict=True):
        assert distance(frame, still(sabers({"rotation": [0, 0, degrees]}))) <= 4


@pytest.mark.parametrize("on", [False, True])
@pytest.mark.parametrize("pause", [0.002, 0.02, 0.2])
def test_hundreds_of_presses_add_up_while_length_and_speed_change(on, pause):
    toggles = np.random.default_rng(1).exponential(pause, 700).cumsum()
    blade = {"toggles": list(toggles), "on": on, "length": tween(1, 0.1), "speed": tween(1, 6)}
    animation = {"fps": 40 / toggles[-1], "frames": 41}
    times = np.arange(41) / animation["fps"]
    tips = []
    for time, length, speed in zip(times, np.linspace(1, 0.1, 41), np.linspace(1, 6, 41)):
        lit = length * on
        for press, seconds in enumerate(np.diff([*toggles[toggles < time], time])):
            lit = np.clip(lit + (-1) ** (press + on) * speed * seconds, 0, length)
        tips.append((time, [0, lit, 0]))
    expected = clip(scene(sabers({"p0": [0, 0, 0], "p1": keys(*tips)}), animation=animation))
    assert distance(clip(scene(sabers(blade), animation=animation)), expected) <= 1


@pytest.mark.parametrize("smear", [{"trail": 0.2}, {"shutter": 1}])
def test_each_blade_is_smeared_by_its_own_motion(smear):
    def red(*blades):
        layer = sabers(*blades, exposure=tween(0.5, 1), **smear)
        return clip(scene(layer, frames=4, background="black"))[..., 0]

    swung = {"rotation": [0, 0, tween(0, 90)], "color": "red", "core": 0}
    still_blue = {**UPRIGHT, "color": "blue", "core": 0}
    moved_blue = {"position": tween([-1, 0, 0], [1, 0, 0]), "color": "blue", "core": 0}
    assert abs(red(moved_blue, still_blue, swung, moved_blue) - red(swung)).max() <= 2
