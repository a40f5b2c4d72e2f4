"""The crescent of a slash, the wake of a thrust, and colours by age."""

import numpy as np
from conftest import clip, sabers, scene, tween

SIDE, PIXELS_A_METRE = 200, 80
CAMERA = {"position": [0, 0, 40], "fov": np.degrees(2 * np.arctan(SIDE / PIXELS_A_METRE / 80))}
BLADE = {"length": 1, "intensity": 0, "halo_width": 0.008, "core_width": 0.004}
SLASH = {"rotation": [0, 0, "=90 - 180 * t"]}


def last_frame(blade, **fields):
    layer = sabers({**BLADE, **blade}, camera=CAMERA, **{"trail": 1, **fields})
    return clip(scene(layer, size=SIDE, frames=31, background="black"), "--frame", 30)[0, ..., :3]


def swept(picture, age, radius):
    """A pixel of the half turn, which has ended at the right."""
    at = radius * PIXELS_A_METRE * np.array([-np.sin(np.pi * age), np.cos(np.pi * age)])
    return picture[tuple((SIDE / 2 + at).astype(int))]


def test_a_trail_has_its_colours_by_age_at_any_exposure():
    stops = ["#e0c040", {"color": "#e0c040", "at": 0.5}, {"color": "#4080c0", "at": 0.5}, "#4080c0"]
    for exposure in (1, 3):
        picture = last_frame({**SLASH, "trail_colors": stops}, exposure=exposure)
        for radius in (0.4, 0.7):
            assert abs(swept(picture, 0.25, radius) - [0xE0, 0xC0, 0x40]).max() <= 6
            assert abs(swept(picture, 0.75, radius) - [0x40, 0x80, 0xC0]).max() <= 6


def test_a_crescent_narrows_to_the_tips_path():
    blade = {**SLASH, "trail_colors": ["silver"]}
    pie, crescent = last_frame(blade), last_frame(blade, crescent=1)
    for age in (0.16, 0.36, 0.64):
        inner = np.sqrt(age)
        assert (
            swept(pie, age, inner - 0.12).min()
            > 180
            > 90
            > swept(crescent, age, inner - 0.12).max()
        )
        assert swept(crescent, age, (inner + 1) / 2).min() > 180


def test_a_thrust_leaves_a_wake_but_drawing_back_or_igniting_does_not():
    def wake(**motion):
        blade = {"trail_colors": ["white"], **motion}
        return (last_frame(blade, crescent=1) - last_frame(blade, trail=0)).max(-1) > 100

    thrust = wake(position=[0, tween(-1, 0), 0])
    assert thrust[:, : SIDE // 2 - 8].sum() > 100
    assert abs(int(thrust[:, : SIDE // 2].sum()) - thrust[:, SIDE // 2 :].sum()) <= 2
    assert not wake(position=[0, tween(0, -1), 0]).any()
    assert not wake(toggles=[0], speed=1).any()
