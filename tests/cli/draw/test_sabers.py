import json

import numpy as np
import pytest
from conftest import area, clip, distance, run, sabers, scene, still, tween

BLADE = {"p0": [-0.3, -0.5, 0], "p1": [0.3, 0.5, 0]}
ABOVE = {"position": [0, 1.1, 3], "target": [0, 0.3, 0]}


def test_light_is_the_double_integral():
    """One column of pixels over a floor, with extinction, summed by brute force."""
    p0, p1, eye, kappa = (
        np.array([0.2, 0.1, 0.3]),
        np.array([0.5, 1.0, -0.2]),
        np.array([0, 0.5, 3]),
        0.2,
    )
    blade = {"p0": list(p0), "p1": list(p1), "color": "white", "halo": 0, "core": 0, "intensity": 4}
    layer = sabers(
        blade,
        camera={"position": list(eye), "target": [0, 0.5, 0]},
        fog={"extinction": kappa, "far": 8},
        solids=[{"type": "plane", "color": "white"}],
    )
    pixels = still(layer, size=(1, 12), antialias=False, background="black")
    points = p0 + (p1 - p0) * (np.arange(200)[:, None] + 0.5) / 200
    for y in range(12):
        v = np.array([0, (1 - (y + 0.5) / 6) * np.tan(np.radians(20)), -1])
        v /= np.linalg.norm(v)
        depth = min(8, -eye[1] / v[1]) if v[1] < 0 else 8
        t = (np.arange(2000)[:, None] + 0.5) / 2000 * depth
        r2 = ((points - (eye + t * v)[:, None]) ** 2).sum(-1) + 0.0004
        light = 0.05 / 4 * depth * (np.exp(-kappa * (t + np.sqrt(r2))) / r2).mean()
        p = points - (eye + depth * v)
        light += (
            (depth < 8)
            * np.exp(-kappa * depth)
            * (p[:, 1] / ((p * p).sum(-1) + 0.0004) ** 1.5).mean()
        )
        linear = 1 - np.exp(-light * 4 / np.pi * np.linalg.norm(p1 - p0))
        assert pixels[y, 0, 0] == pytest.approx(
            255 * (1.055 * linear ** (1 / 2.4) - 0.055), abs=0.8
        )


def test_a_transparent_render_over_black_is_the_render_on_black():
    layer = sabers(BLADE, camera=ABOVE, solids=[{"type": "sphere", "radius": 0.2}])
    clear, black = still(layer), still(layer, background="black")
    assert abs(np.round(clear[..., :3] / 255 * clear[..., 3:]) - black[..., :3]).max() <= 1
    assert clear[0, 0, 3] < 60 and clear[40, 35, 3] == 255


def test_the_three_kinds_of_endpoint_agree():
    x, y = (32 + 32 * k / (3 * np.tan(np.radians(20))) for k in (0.3, -0.5))
    matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -0.3, -0.5, 0, 1]
    assert distance(still(sabers({"p0": matrix, "p1": [x, y]})), still(sabers(BLADE))) <= 1


def test_a_left_handed_camera_mirrors():
    assert (
        distance(
            still(sabers(BLADE, camera={"handedness": "left"}), antialias=False)[:, ::-1],
            still(sabers(BLADE), antialias=False),
        )
        <= 1
    )


def test_blades_add_as_light():
    assert distance(still(sabers(BLADE, BLADE, BLADE)), still(sabers(BLADE, exposure=3))) <= 1.5
    assert not still(sabers({"p0": [0, 0, 0], "p1": [0, 0, 0]})).any()


def test_a_wall_hides_the_core():
    wall = {"type": "box", "center": [0, 0, 1], "size": [4, 4, 0.1]}
    hidden, seen = (
        still(sabers(BLADE, solids=solids), size=255)[127, 127, 0] for solids in ([wall], [])
    )
    assert hidden < 20 and seen == 255


@pytest.mark.parametrize("away", [3, 20, 100])
@pytest.mark.parametrize("look", [{}, {"halo": 0, "intensity": 0}])
def test_a_far_blade_does_not_flicker(away, look):
    pixel = 2 * away * np.tan(np.radians(20)) / 128
    ends = {
        name: tween([0, y * away, 0], [pixel, y * away, 0])
        for name, y in (("p0", -0.2), ("p1", 0.2))
    }
    layer = sabers(
        {**ends, **look, "reach": 0.45}, camera={"position": [0, 0, away]}, fog={"far": 1000}
    )
    areas = area(clip(scene(layer, size=128, frames=9)))
    assert areas.min() > 0.96 * areas.max() > 0


def test_solids_have_smooth_edges():
    alpha = still(sabers(solids=[{"type": "sphere", "radius": 0.7}]))[..., 3]
    radius = 32 * np.tan(np.arcsin(0.7 / 3)) / np.tan(np.radians(20))
    assert alpha.sum() / 255 == pytest.approx(np.pi * radius**2, rel=0.002)
    assert len(np.unique(alpha)) > 10


@pytest.mark.parametrize(
    "reach, top, warns",
    [(0, {}, True), (1.5, {}, True), (0.45, {}, False), (0, {"background": "black"}, False)],
)
def test_a_cut_glow_is_a_warning(reach, top, warns):
    text = json.dumps(scene(sabers({**BLADE, "reach": reach}), frames=4, **top))
    assert run("render", "-", input=text.encode()).stderr.count('"reach"') == warns
