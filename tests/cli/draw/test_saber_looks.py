"""Taper, crackle, flashes, clashes, shadows, and the glow's alpha."""

import json
from pathlib import Path

import numpy as np
import pytest
from conftest import (
    clip,
    distance,
    keys,
    light,
    premultiplied,
    refusal,
    run,
    sabers,
    save,
    scene,
    still,
    tween,
)
from scipy.ndimage import gaussian_filter1d, map_coordinates

UPRIGHT = {"p0": [128, 228], "p1": [128, 28], "core_width": 0.04, "halo_width": 0.06}
ACROSS = {"id": "across", "p0": [-0.6, 0.2, 0], "p1": [0.6, 0.2, 0], "reach": 0.2}


def core_widths(pixels):
    return (pixels[..., 0] > 230).sum(-1)


def on_black(*blades, size=256, animation={}, **fields):
    return clip(
        scene(sabers(*blades, **fields), size=size, background="black", animation=animation)
    )


def test_a_taper_narrows_only_its_share_to_a_point():
    plain, tapered = (on_black({**UPRIGHT, "taper": share})[0] for share in (0, 0.4))
    widths = core_widths(tapered)
    assert (
        distance(tapered[110:], plain[110:]) <= 1 and distance(tapered[:, :85], plain[:, :85]) <= 1
    )
    assert (np.diff(widths[:110]) >= 0).all() and widths[30] <= 2 and widths[110] >= 10
    assert 0.5 < widths[68] / widths[110] < 0.85


def arcs_of_a_swing(blade, **smear):
    """Colours along circles around the base, a pixel apart up to the tip, in the swept fan."""
    angles = np.radians(np.arange(5, 35, 0.1))
    radii = np.arange(150, 201)[:, None]
    tip = "=[32, 224] + 200 * [sin(radians(45 * 30 * t)), -cos(radians(45 * 30 * t))]"
    pixels = on_black({"p0": [32, 224], "p1": tip, **blade}, animation={"frames": 2}, **smear)[1]
    places = [223.5 - radii * np.cos(angles), 31.5 + radii * np.sin(angles)]
    return np.stack([map_coordinates(pixels[..., i] * 1.0, places) for i in range(3)], -1)


@pytest.mark.parametrize("smear", [{"trail": 0.05}, {"shutter": 1}])
@pytest.mark.parametrize("edge", [{"taper": 0.2}, {"crackle": 0.8}, {"taper": 0.2, "crackle": 1}])
def test_the_copies_of_a_smear_make_no_comb(edge, smear):
    arcs = arcs_of_a_swing({**edge, "core_width": 0.03, "halo_width": 0.05}, **smear)
    ripple = (arcs - gaussian_filter1d(arcs, 15, axis=1))[:, 45:-45]
    assert ripple.std(axis=1).max() < 1  # rounding and the pixels of thin arcs give up to 0.8


def test_a_tapered_trail_ends_in_the_colour_of_the_blade():
    plain, tapered = (arcs_of_a_swing({"taper": share}, trail=0.05)[-10:] for share in (0, 0.2))
    assert (tapered[..., 0] / tapered[..., 2] <= plain[..., 0] / plain[..., 2]).all()
    assert tapered[..., 2].min() > 60


def test_crackle_is_seeded_and_ragged_on_each_side():
    ragged = {**UPRIGHT, "crackle": 1, "crackle_size": 0.08}
    frames = on_black(ragged, animation={"frames": 5})
    left, right = core_widths(frames[:, 40:216, :128]), core_widths(frames[:, 40:216, 128:])
    assert min(left.std(), right.std()) > 1 and abs(np.corrcoef(left.flat, right.flat)[0, 1]) < 0.4
    assert (frames[0] != frames[1]).any() and (on_black(ragged)[0] == frames[0]).all()
    assert (on_black(ragged, seed=1)[0] != frames[0]).any()
    assert distance(frames[0, :, :85], on_black(UPRIGHT)[0, :, :85]) <= 1


def test_crackle_comes_round_in_a_loop():
    blade = {"crackle": 1, "crackle_rate": 4.4, "core_width": 0.05, "position": [0, -0.7, 0]}
    frames = on_black(blade, size=64, animation={"frames": 60, "fps": 60, "loop": True})
    steps = abs(frames - np.roll(frames, 1, 0)).sum((1, 2, 3))
    assert steps[0] < np.median(steps)


def flashes(toggles, **animation):
    blade = {"toggles": toggles, "speed": 1000, "length": 0.5, "flash_duration": 0.25}
    plain, flashed = (
        on_black({**blade, "flash": flash}, size=48, animation={"fps": 10, **animation})
        for flash in (0, 1)
    )
    return list((flashed - plain).sum((1, 2, 3)))


def test_a_flash_fades_after_each_ignition():
    extra = flashes([0.1, 0.5, 0.7], frames=11)
    assert [more > 0 for more in extra] == [0, 1, 1, 1, 0, 0, 0, 1, 1, 1, 0] and extra[2] > extra[3]
    assert [more > 0 for more in flashes([0.4], frames=5, loop=True)] == [1, 1, 0, 0, 1]
    lasting = {"toggles": [0], "speed": 1000, "flash": 1, "flash_duration": 0.5}
    assert len(on_black(lasting, size=8)) == 16


def clashes(*blades, animation={}, **fields):
    content = scene(sabers(*blades, **{"clash": {}, **fields}), size=8, animation=animation)
    run("render", save("s.json", content), "-o", "out/", "--cues", "c.json")
    return [cue for cue in json.loads(Path("c.json").read_text())["cues"] if cue["cue"] == "clash"]


def thrust(*pairs):
    """An upright blade that moves in depth."""
    return {
        "id": "up",
        "position": keys(*((t, [0, -0.3, z]) for t, z in pairs)),
        "length": 1,
        "reach": 0.2,
    }


def test_a_clash_is_cued_once_when_blades_meet():
    (cue,) = clashes(thrust((0, 0.5), (0.5, 0), (1, 0)), ACROSS)
    assert (cue["frame"], cue["blade"], cue["with"]) == (14, "up", "across")
    assert 0.44 <= cue["time"] <= 0.45 and cue["sound"] in (0, 1, 2)
    assert not clashes(thrust((0, 0.5), (0.5, 0.061)), ACROSS)
    assert not clashes(thrust((0, 0.5), (0.5, 0)), {**ACROSS, "on": False})
    assert [cue["frame"] for cue in clashes(thrust((0, 0)), ACROSS)] == [0]
    assert not clashes(thrust((0, 0)), ACROSS, animation={"frames": 4, "loop": True})
    assert len(clashes(thrust((0, 0.5), (1, -0.5)), ACROSS, animation={"loop": "pingpong"})) == 2


@pytest.mark.parametrize("fps", [2, 30, 240])
def test_a_blow_between_two_frames_counts(fps):
    blow = thrust((0.007, 2), (0.06, -2))
    assert len(clashes(blow, ACROSS, animation={"fps": fps})) == 1
    assert not clashes(
        {**blow, "position": keys((0, [0, 0, 1]), (0.05, [0, 0, -1]), ease="hold")}, ACROSS
    )


def test_the_blades_of_one_saber_do_not_clash():
    assert not clashes({}, {"rotation": [0, 0, 180]})
    assert not clashes(
        {"id": "a"}, {"parent": "a", "position": [0.2, 0.4, 0], "rotation": [0, 0, 90]}
    )
    assert "over the limit of 64" in refusal(scene(sabers(*[{}] * 65, clash={})))


@pytest.mark.parametrize(
    "solid",
    [
        {"type": "plane", "point": [0, 0.5, 0]},
        {"type": "sphere", "center": [0, 0.8, 0], "radius": 0.3},
        {"type": "box", "center": [0.1, 0.51, 0], "size": [1, 0.02, 1]},
    ],
)
def test_a_blade_flares_where_it_enters_a_solid(solid):
    blade = {"toggles": [0], "speed": 3, "length": 1, "reach": 0.1}
    solids = [{"type": "sphere", "center": [9, 0, 0]}, {**solid, "holdout": True}]
    (cue,) = clashes(blade, solids=solids)
    assert (cue["frame"], cue["solid"]) == (5, 1) and "with" not in cue
    dim = {**blade, "core": 0, "halo": 0, "intensity": 0}
    flare = on_black(dim, size=64, solids=solids, clash={"sparks": 0, "size": 0.1})[-1, ..., 0]
    assert np.argwhere(flare > 200).mean(0) + 0.5 == pytest.approx([18, 32], abs=1)


def glints(blade, animation, seed=0, **clash):
    dark = {"core": 0, "halo": 0, "intensity": 0}
    blades = ({**blade, **dark}, {**ACROSS, **dark})
    return on_black(*blades, size=96, animation=animation, clash=clash, seed=seed)[..., 0]


def test_flare_and_sparks_follow_a_touch_and_end():
    blow = thrust((0.1, 0.5), (0.2, 0), (0.3, 0.5))
    flare = glints(blow, {"frames": 24}, sparks=0)
    assert [frame.any() for frame in flare] == [6 <= frame <= 9 for frame in range(24)]
    assert np.argwhere(flare[6] > 250).mean(0) + 0.5 == pytest.approx([48 - 8.8, 48], abs=1)
    sparks = glints(blow, {}, flare=0, sparks=600, spark_speed=1, gravity=10)
    assert not sparks[:6].any() and sparks[15].any() and not sparks[-1].any()
    rows = [np.average(np.arange(96), weights=sparks[frame].sum(1)) for frame in (7, 11, 14)]
    assert rows[0] + 3 < rows[1] < rows[2] - 3
    assert (glints(blow, {}, 1, flare=0, sparks=600, spark_speed=1, gravity=10) != sparks).any()


def test_sparks_come_round_in_a_loop():
    looped = glints(
        thrust((0, 0)), {"frames": 40, "fps": 480, "loop": True}, flare=0, spark_speed=1
    )
    steps = abs(looped - np.roll(looped, 1, 0)).sum((1, 2))
    assert 0 < steps[0] <= steps[1:].max() < abs(looped[0] - looped[20]).sum() / 2
    late = glints(thrust((0.8, 0.5), (0.9, 0), (1, 0.5)), {"loop": True}, flare=0)
    assert late[2].any() and not late[12:26].any()


def hidden_by(solid, points, lights):
    """For each point and light, whether the solid lies between them."""
    start, way = (points - solid["center"])[:, None], lights[None] - points[:, None]
    if solid["type"] == "sphere":
        share = np.clip(-(start * way).sum(-1) / (way * way).sum(-1), 0, 1)
        return np.linalg.norm(start + way * share[..., None], axis=-1) < solid["radius"]
    faces = [(side * np.array(solid["size"]) / 2 - start) / way for side in (-1, 1)]
    return np.minimum(*faces).max(-1).clip(0) < np.maximum(*faces).min(-1).clip(None, 1)


@pytest.mark.parametrize(
    "solid",
    [
        {"type": "sphere", "center": [0, 0, 0.3], "radius": 0.2},
        {"type": "box", "center": [0, 0.1, 0.15], "size": [0.3, 0.4, 0.3]},
    ],
)
def test_a_shadow_is_what_the_solid_hides_of_the_blade(solid):
    p0, p1 = np.array([-0.9, -0.3, 0.7]), np.array([-0.6, 0.3, 1.1])
    blade = {"p0": list(p0), "p1": list(p1), "halo": 0, "core": 0, "color": "white", "intensity": 6}
    common = {
        "solids": [{"type": "plane", "normal": [0, 0, 1], "color": "white"}, solid],
        "camera": {"position": [0, 0, 90], "fov": np.degrees(2 * np.arctan(1 / 90))},
        "fog": {"density": 0},
        "penumbra": 0.001,
    }
    plain, half, shaded = (
        light(on_black(blade, size=96, solid_shadows=share, **common))[0, ..., 0]
        for share in (0, 0.5, 1)
    )
    y, x = (np.indices((96, 96)).reshape(2, -1) + 0.5) / 48 - 1
    points, lights = np.stack([x, -y, 0 * x], 1), np.linspace(p0, p1, 200)
    weights = lights[:, 2] / np.linalg.norm(lights[None] - points[:, None], axis=-1) ** 3
    expected = (weights * ~hidden_by(solid, points, lights)).sum(1) / weights.sum(1)
    on_floor = (abs(x) > 0.23) | (abs(y + 0.1) > 0.33)
    plain, half, shaded = (each.ravel()[on_floor] for each in (plain, half, shaded))
    error = abs(shaded / plain - expected[on_floor])
    assert (expected[on_floor] < 0.05).sum() > 100 < (abs(expected - 0.5) < 0.4).sum()
    assert error.mean() < 0.006 and np.quantile(error, 0.99) < 0.12
    assert half == pytest.approx((plain + shaded) / 2, rel=0.05, abs=0.003)


def test_a_floor_shades_what_is_above_from_a_blade_below():
    blade = {"p0": [-0.5, -1, 0.5], "p1": [0.5, -1, 0.5], "intensity": 30}
    solids = [{"type": "plane", "point": [0, -0.5, 0]}, {"type": "sphere", "radius": 0.3}]
    lit, shaded = (
        on_black(blade, size=64, solids=solids, fog={"density": 0}, solid_shadows=share)[0, 38, 32]
        for share in (0, 1)
    )
    assert lit[2] > 100 and shaded[2] < 5


CROSSED = [
    {"p0": [-0.6, -0.6, 0], "p1": [0.6, 0.6, 0], "reach": 0.6},
    {"p0": [0.6, -0.6, 0], "p1": [-0.6, 0.6, 0], "reach": 0.6, "color": "#ff1010"},
]


def test_a_smooth_alpha_has_no_crease():
    def bend(**fields):
        alpha = still(sabers(*CROSSED, **fields), size=512)[200:210, 230:282, 3].mean(0)
        return (alpha[:-4] - 2 * alpha[2:-2] + alpha[4:]).max()

    assert bend(smooth_alpha=1) < 0.5 * bend()


@pytest.mark.parametrize("look", [{"smooth_alpha": 1}, {"backing": 1}])
def test_the_alpha_changes_nothing_on_black(look):
    plain, changed = (
        premultiplied(still(sabers(*CROSSED, **more), size=128)) for more in ({}, look)
    )
    assert (
        abs(changed - plain)[..., :3].max() <= 1.5 and (changed[..., 3] >= plain[..., 3] - 1).all()
    )
    assert not changed[plain[..., 3] == 0][:, 3].max() > 1


def test_backing_keeps_the_colour_on_white():
    def saturation(backing):
        pixels = still(sabers(UPRIGHT, backing=backing), size=256, background="white")
        return np.ptp(pixels[128, 150, :3]) / pixels[128, 150, :3].max()

    assert saturation(1) > 1.25 * saturation(0)


@pytest.mark.parametrize("field", ["taper", "crackle", "flash"])
def test_a_look_is_animated(field):
    def blade(value):
        return {"toggles": [0], "speed": 1000, "length": 0.8, field: value}

    moving, fixed = (
        on_black(blade(v), size=64, animation={"frames": 3}) for v in (tween(0, 1), 0.5)
    )
    assert (moving[1] == fixed[1]).all() and (moving[2] != fixed[2]).any()
