"""Steps of a value that is within rounding error of the step, against exact fractions."""

import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from conftest import bar, clip, keys, ring, scene, still, tween, values
from freetype_text import text

HALF = Fraction(1, 2)
STEPS = {
    "floor(x)": math.floor,
    "ceil(x)": math.ceil,
    "round(x / 2)": lambda x: math.floor(x / 2 + HALF),
    "round(-x / 2)": lambda x: -math.floor(x / 2 + HALF),
    "floor(x % 5)": lambda x: math.floor(x % 5),
    "ceil(mod(x / 10, -0.3) * 10)": lambda x: math.ceil(x % -3),
    "fract(x) < 0.5": lambda x: x % 1 < HALF,
    "!fract(x)": lambda x: x % 1 == 0,
    "fract(x) ? 1 : 0": lambda x: x % 1 != 0,
    "(x == round(x)) + 2 * (x != round(x))": lambda x: 1 if x % 1 == 0 else 2,
    "(x < round(x)) + 2 * (x <= round(x))": lambda x: (x < near(x)) + 2 * (x <= near(x)),
    "(x > round(x)) + 2 * (x >= round(x))": lambda x: (x > near(x)) + 2 * (x >= near(x)),
    "step(round(x), x)": lambda x: x >= near(x),
    "smoothstep(round(x), round(x), x)": lambda x: x >= near(x),
    "ceil(sqrt(x * x))": math.ceil,
    "floor(pow(pow(x, 3), 1 / 3))": math.floor,
    "ceil(mix(0, 100, clamp(x / 100, 0, 1e9)))": math.ceil,
}


def near(x):
    return math.floor(x + HALF)


def assert_steps(hp, exact, factor=100, frames=101):
    """`exact` gives hp for a share of the clip. The atlas prints six digits, hence the modulo."""
    params = {f"p{i}": f"=({step}) % 1000" for i, step in enumerate(STEPS)}
    got = values(scene(size=1, frames=frames, params={"hp": hp, "x": f"={factor} * hp", **params}))
    shares = [Fraction(frame, frames - 1) for frame in range(frames)]
    for i, (step, right) in enumerate(STEPS.items()):
        expected = [right(factor * exact(share)) % 1000 for share in shares]
        assert [frame[f"params.p{i}"] for frame in got] == expected, step


@pytest.mark.parametrize("factor", [100, 1000000])
@pytest.mark.parametrize(
    "hp, exact",
    [
        (tween(1, 0), lambda t: 1 - t),
        (tween(0, 1), lambda t: t),
        (tween(0.3, 0.8), lambda t: Fraction(3, 10) + t / 2),
        (tween(1, 0, ease="quad_in"), lambda t: 1 - t * t),
        (tween(1, 0, ease="cubic_out"), lambda t: (1 - t) ** 3),
        (tween(1, 0, ease="cubic-bezier(0.25, 0.25, 0.75, 0.75)"), lambda t: 1 - t),
        ("=1 - t * 0.3", lambda t: 1 - t),
        (
            {"follow": "=1 - t * 0.3", "delay": 0.1},
            lambda t: min(Fraction(103, 100) - t, 1),
        ),
    ],
)
def test_steps_of_a_share(hp, exact, factor):
    assert_steps(hp, exact, factor)


@pytest.mark.parametrize("most", [100, 1000000, 1000000000])
def test_steps_of_a_wide_range(most):
    assert_steps(tween(most, 0), lambda t: most * (1 - t), factor=1)


def test_steps_of_a_follower_that_catches_up():
    leader = keys((0, 1), (0, 0))
    content = {"lead": leader, "hp": {"follow": "lead", "duration": 4}, "x": "=ceil(120 * hp)"}
    frames = values(scene(size=1, frames=121, params=content))
    assert [frame["params.x"] for frame in frames] == list(range(120, -1, -1))


@pytest.mark.parametrize("kind", [np.float64, np.float32])
def test_steps_of_a_table_that_a_program_worked_out(kind):
    shares = np.linspace(1, 0, 101).astype(kind)
    Path("hp.csv").write_text("hp\n" + "".join(f"{float(share):.18e}\n" for share in shares))
    assert_steps({"csv": "hp.csv", "columns": "hp"}, lambda t: 1 - t)


def test_steps_between_the_rows_of_a_table():
    Path("hp.csv").write_text("frame,hp\n0,1\n30,0.7\n100,0\n")
    assert_steps({"csv": "hp.csv", "columns": "hp"}, lambda t: 1 - t)


@pytest.mark.parametrize(
    "expression, expected",
    [
        ("ceil(1e-12)", 1),
        ("ceil(100 * pow(0.01, 9))", 1),
        ("1e-30 > 0", 1),
        ("floor(0.999999999999)", 0),
        ("floor(999999.999999) % 10", 9),
        ("0.50000001 > 0.5", 1),
        ("1e15 + 1 > 1e15", 1),
        ("(1e15 - 1) % 1000", 999),
        ("0.1 + 0.2 == 0.3", 1),
        ("ceil(sin(pi) + 2 * cos(pi / 3))", 1),
        ("floor(pow(1000, 1 / 3))", 10),
        ("1 / (0.1 + 0.2 - 0.3) > 5", 1),
    ],
)
def test_only_rounding_error_is_forgiven(expression, expected):
    assert values(scene(size=1, params={"x": "=" + expression}))[0]["params.x"] == expected


def assert_reads(words, hp, lines):
    """Each frame of the counter is one row of a text that has them all."""
    style = {"size": 8, "features": "tnum", "valign": "top", "align": "left", "line_height": 2}
    top = {"size": (72, 16), "frames": len(lines), "params": {"hp": hp}}
    frames = clip(scene(text(words, **style), **top))
    rows = still(text(lines, **style), size=(72, 16 * len(lines))).reshape(frames.shape)
    assert [line for line, a, b in zip(lines, frames, rows) if (a != b).any()] == []


def test_a_counter_shows_every_percent_once():
    assert_reads("{ceil(100 * hp)}%", tween(1, 0), [f"{100 - i}%" for i in range(101)])


@pytest.mark.parametrize(
    "form, most", [(".0%", 1), (".1%", 0.1), (".2f", 1), (".0f", 100), (",.0f", 1000100)]
)
def test_a_moving_number_reads_as_it_would_if_it_were_typed(form, most):
    exact = [Fraction(str(most)) * (200 - i) / 200 for i in range(201)]
    assert_reads(f"{{hp:{form}}}", tween(most, 0), [f"{float(x):{form}}" for x in exact])


def test_a_large_whole_number_has_no_stray_decimals():
    assert_reads("{hp}", tween(1e11, 0), [str((100 - i) * 10**9) for i in range(101)])


@pytest.mark.parametrize("segments", [tween(51, 1), "=1 + 50 * hp"])
def test_a_whole_field_rounds_every_half_up(segments):
    top = {"size": 1, "frames": 101, "params": {"hp": tween(1, 0)}}
    frames = values(scene(bar(id="b", segments=segments), **top))
    assert [frame["b.segments"] for frame in frames] == [(103 - i) // 2 for i in range(101)]


def test_a_layer_does_not_step_on_rounding_error():
    assert np.array_equal(still(ring(capacity="=0.1 * 3 / 0.15")), still(ring(capacity=2)))
