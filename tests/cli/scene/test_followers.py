"""Followers of leaders with so many keys that they are summed up in advance."""

import math
import random

import numpy as np
import pytest
from conftest import bar, keys, sabers, scene, values

COUNT, GAP, DURATION = 1500, 0.002, 2
EASES = {
    "linear": lambda t: t,
    "sine_in_out": lambda t: (1 - np.cos(np.pi * t)) / 2,
    "circ_out": lambda t: np.sqrt(1 - (1 - t) ** 2),
    "cubic_in_out": lambda t: np.where(t < 0.5, 4 * t**3, 1 - 4 * (1 - t) ** 3),
    "back_in": lambda t: t * t * (2.70158 * t - 1.70158),
}
TIMES = np.cumsum(np.random.default_rng(1).uniform(0, 2 * GAP, COUNT))


def steps(levels):
    return keys(*zip(TIMES.tolist(), levels), ease="hold")


def weights(ease, time):
    """Of each key. The first also holds before its time, and the last for ever."""
    arrived = EASES[ease](np.clip((time - TIMES[1:]) / DURATION, 0, 1))
    return -np.diff([1, *arrived, 0])


def follower(leader, ease):
    return {"follow": leader, "duration": DURATION, "ease": ease}


def course(name, *layers, **params):
    frames = values(scene(*layers, size=1, params=params, animation={"fps": 7, "frames": 40}))
    return np.array([frame[name] for frame in frames])


@pytest.mark.parametrize("ease", EASES)
def test_each_step_becomes_the_ease(ease):
    levels = np.random.default_rng(2).uniform(-1, 1, (COUNT, 2))
    expected = np.array([weights(ease, frame / 7) @ levels for frame in range(40)])
    # The atlas has six digits, so the next ones are looked at on their own.
    params = {"lead": steps(levels.tolist()), "late": follower("lead", ease)}
    assert course("params.late", **params) == pytest.approx(expected, abs=1e-5)
    fine = course("params.fine", fine="=fract(late * 1e4)", **params)
    assert fine == pytest.approx(expected * 1e4 % 1, abs=1e-5)


@pytest.mark.parametrize("ease", ["linear", "back_in"])
def test_transparent_takes_the_hue_of_the_other_keys(ease):
    names = random.Random(3).choices(["red", "blue", "transparent"], k=COUNT - 1) + ["red"]
    red, blue, clear = (np.array(names) == name for name in ["red", "blue", "transparent"])
    layer = bar(id="b", color=steps(names), track_color=follower("color", ease))
    for frame, color in list(enumerate(course("b.track_color", layer)))[
        15:21
    ]:  # all within the keys
        share = weights(ease, frame / 7)
        lent = share @ clear * (abs(share) @ red) / (abs(share) @ (red | blue))
        assert color[[0, 3]] == pytest.approx(
            np.clip([share @ red + lent, share @ ~clear], 0, 1), abs=1e-5
        )


def test_rotations_are_averaged_on_the_side_of_the_latest():
    angles = np.arange(COUNT) * 0.7
    turns = np.stack([np.sin(np.radians(angles / 2)), np.cos(np.radians(angles / 2))], 1)
    blades = [
        {"id": "lead", "rotation": steps([[0, 0, angle] for angle in angles])},
        {"id": "late", "rotation": follower("lead.rotation", "linear")},
    ]
    for frame, got in enumerate(course("late.rotation", sabers(*blades))):
        latest = turns[max(np.searchsorted(TIMES, frame / 7) - 1, 0)]
        mean = weights("linear", frame / 7) * np.sign(turns @ latest) @ turns
        assert got[2:] == pytest.approx(mean / math.hypot(*mean), abs=1e-5)
