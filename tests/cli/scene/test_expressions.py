"""Expressions: their values, what their names mean, and what is said of a slip."""

import json
import math
from pathlib import Path

import pytest
from conftest import bar, clip, keys, refusal, ring, run, sabers, save, scene, still, tween, values

GIVEN = {"a": 3, "b": -0.75, "v": [1, 2, 3], "c": "#ff000080", "yes": True}
CASES = {
    "1 + 2 * 3 - 4 / 8": 6.5,
    "(1 + 2) * -a": -9,
    "8 / 4 / 2 - 1 - 1": -1,
    "- -a + +b": 2.25,
    "1.5e2 + .5 + 2. + 1E-1": 152.6,
    "7 % a + -7 % a": 7 % 3 + -7 % 3,
    "mod(b, 0.5)": -0.75 % 0.5,
    "[a < 3, a <= 3, a > 3, a >= 3]": [0, 1, 0, 1],
    "[a == 3, a != 3, !a, !!b]": [1, 0, 0, 1],
    "1 || 0 && 0": 1,
    "1 + 1 == 2 && 2 < 1 == false": 1,
    "a > 5 ? 1 : a > 2 ? 2 : 3": 2,
    "yes ? v : 7": [1, 2, 3],
    "v > 1 ? v : -v": [-1, 2, 3],
    "[min(a, b), max(a, b), clamp(a, 0, 2), mix(2, 10, b)]": [-0.75, 3, 2, -4],
    "[abs(b), floor(b), ceil(b), fract(b)]": [0.75, -1, 0, 0.25],
    "round([2.5, -2.5, 0.49])": [3, -3, 0],
    "[sqrt(a), pow(a, b), pow(b, 3), pow(2, -2)]": [3**0.5, 3**-0.75, (-0.75) ** 3, 0.25],
    "[sin(a), cos(b), sin(1000), radians(90)]": [
        math.sin(3),
        math.cos(-0.75),
        math.sin(1000),
        math.pi / 2,
    ],
    "[step(a, 3), step(a, 2), smoothstep(2, 6, a), smoothstep(1, 0, 0.25)]": [
        1,
        0,
        5 / 32,
        27 / 32,
    ],
    "[0 / 0, sqrt(b), pow(b, 0.5), mod(1, 0)]": [0, 0, 0, 0],
    "v * 2 + v.zyx": [5, 6, 7],
    "vec4(v.xy, a, v.2)": [1, 2, 3, 3],
    "vec3(a)": [3, 3, 3],
    "[c.rgb * 0.5, 1]": [0.5, 0, 0, 1],
    "mix(#000, #ff0000, 0.25)": [0.25, 0, 0, 1],
    "c.a": 128 / 255,
    "[1, 2, 3, 4].height + (v + 1).y": 7,
    "params.a + pi + width / height": 3 + math.pi + 2,
    "hp.amount + hp.opacity + layers.0.rect.width": 0.25 + 1 + 30,
}


def test_values_are_those_of_python():
    params = {**GIVEN, **{f"p{i}": "=" + text for i, text in enumerate(CASES)}}
    layer = ring(id="hp", amount=0.25, rect=[0, 0, 30, 8])
    got = values(scene(layer, size=(16, 8), params=params))[0]
    for i, (text, expected) in enumerate(CASES.items()):
        assert got[f"params.p{i}"] == pytest.approx(expected, rel=1e-5, abs=1e-6), text


def test_random_is_even_and_depends_on_each_seed_alone():
    params = {"r": "=random(frame)", "again": "=random(frame)", "other": "=random(frame, 1)"}
    frames = values(scene(size=1, frames=1000, params=params))
    numbers = [frame["params.r"] for frame in frames]
    for quarter in range(4):
        assert 200 < sum(int(4 * number) == quarter for number in numbers) < 300
    assert all(f["params.r"] == f["params.again"] != f["params.other"] for f in frames)


def test_time_goes_back_in_a_ping_pong():
    animation = {"frames": 3, "fps": 10, "loop": "pingpong"}
    frames = values(scene(size=1, animation=animation, params={"now": "=[t, frame]"}))
    assert [frame["params.now"] for frame in frames] == [[0, 0], [0.1, 1], [0.2, 2], [0.1, 1]]


def test_time_in_a_still_is_a_warning():
    assert "has no length" in run("validate", save("s.json", scene(bar(amount="=t")))).stderr


@pytest.mark.parametrize(
    "written, plain",
    [
        (bar(amount="=k * 100", opacity="=k - 0.1"), bar(amount=1, opacity=0.4)),
        (bar(segments="=k * 7", scale="=k"), bar(segments=4, scale=0.5)),
        (bar(rect=["=k * 8", 2, "=width - 9", "=-k"]), bar(rect=[4, 2, 55, 0])),
        (bar(color="=[k, 0, 9]"), bar(color=[0.5, 0, 1])),
        (bar(amount="=up"), bar(amount=tween(0, 1))),
        (bar(amount="=frame / 4"), bar(amount=tween(0, 1))),
        (
            bar(amount=tween("=k", "=k / 2", duration="=k / 5", ease="=curve")),
            bar(amount=tween(0.5, 0.25, duration=0.1, ease="quad_in")),
        ),
        (
            bar(color=keys((0, "=clear"), ("=k / 5", "=[k, 0, 1]"))),
            bar(color=keys((0, "transparent"), (0.1, [0.5, 0, 1]))),
        ),
        (bar(gradient=["=[k, 0, 1]", "red"]), bar(gradient=[[0.5, 0, 1], "red"])),
        (ring(glow="=up * 4", size=0.5), ring(glow=tween(0, 4), size=0.5)),
        (ring(capacity="=k * 4", amount=1.5), ring(capacity=2, amount=1.5)),
        (
            sabers({"p0": "=[k * 20, 9]", "p1": "=[k, up, 0]"}, trail=0.05),
            sabers({"p0": [10, 9], "p1": tween([0.5, 0, 0], [0.5, 1, 0])}, trail=0.05),
        ),
    ],
)
def test_an_expression_draws_what_its_value_does(written, plain):
    params = {"k": 0.5, "up": tween(0, 1), "curve": "quad_in", "clear": "transparent"}
    assert (clip(scene(written, frames=5, params=params)) == clip(scene(plain, frames=5))).all()


@pytest.mark.parametrize("name", ["hp", "params.hp", "=hp * 1", "=lead.amount"])
def test_a_follower_follows_a_param_or_an_expression(name):
    jump = keys((0, 1), (0.1, 0.2), ease="hold")
    lag = {"delay": 0.05, "duration": 0.2}
    lead = bar(id="lead", amount="=hp", opacity=0)
    written = clip(scene(lead, bar(amount={"follow": name, **lag}), params={"hp": jump}))
    plain = clip(scene(bar(target=jump, amount={"follow": "target", **lag})))
    assert len(plain) == 12 and (written == plain).all()


def test_names_win_in_order():
    params = {"i": 50, "width": 10, "hp": [20, 0]}
    layer = bar(id="hp", repeat=1, amount=0.5, rect="=[i + params.i, hp.amount * 4, width, hp.x]")
    assert (still(layer, params=params) == still(bar(amount=0.5, rect=[50, 2, 10, 20]))).all()


@pytest.mark.parametrize(
    "text, column, said",
    [
        ("1 + hq", 4, 'unknown name "hq": did you mean "hp"?'),
        ("é + hq", 4, 'unknown name "hq"'),
        ("1 +", 3, "ends too early"),
        ("2 * (hp", 4, "bracket is not closed"),
        ("hp)", 2, "closes nothing"),
        ("2hp", 1, "products with *"),
        ("2px", 1, "leave out the unit"),
        ("hp ^ 2", 3, "pow(x, 2)"),
        ("hp ** 2", 4, "pow(x, 2)"),
        ("hp and 1", 3, "&&"),
        ("1 if hp else 0", 2, "condition ? yes : no"),
        ("hp\xa0* 2", 2, "no-break space"),
        ("$hp", 0, "the name alone"),
        ("(1, 2)", 2, "[x, y]"),
        ("hp ? 1", 3, "has no :"),
        ("hp ? 'red' : 0", 5, "holds no text"),
        ("1 + flor(hp)", 4, 'did you mean "floor"?'),
        ("clamp(hp, 1)", 0, "clamp(x, low, high)"),
        ("[1, 2] + [1, 2, 3]", 7, "do not combine"),
        ("[1, 2].z", 7, "no such part"),
        ("red", 0, "#rrggbb"),
        ("i", 0, '"repeat"'),
        ("amount", 0, "ID.FIELD"),
        ("life.amont", 0, 'did you mean "amount"?'),
        ("life.radius", 0, 'does not set "radius"'),
        ("life.opacity", 0, "cycle"),
        ("(" * 40 + "1" + ")" * 40, 32, "limit of 32"),
        ("1+" * 3000 + "1", 0, "limit of 4096"),
    ],
)
def test_a_slip_is_named_with_its_column(text, column, said):
    content = scene(ring(id="life", opacity="=" + text), params={"hp": 1, "é": 2})
    line = json.dumps(content, ensure_ascii=False)
    Path("s.json").write_text("\n" + line)
    message = run("validate", "s.json", status=2).stderr
    assert message.startswith(f"s.json:2:{line.index('=') + 2 + column}: error: layers.0.opacity")
    assert said in message


@pytest.mark.parametrize(
    "fields, said",
    [
        ({"amount": "hp"}, 'write "=hp"'),
        ({"amount": "hp * 2"}, "= as its first character"),
        ({"color": "hp"}, "write = before"),
        ({"blend": "mode"}, "write = before"),
        ({"blend": "=hp > 1 ? mode : mode"}, "an expression cannot give this field"),
        ({"amount": "=mode"}, "text can give only a path, a choice, an ease"),
        ({"color": "=typo"}, 'did you mean "green"?'),
        ({"amount": "=[1, 2]"}, "gives 2 numbers"),
        ({"repeat": "=up"}, "cannot change with time"),
        ({"repeat": tween(1, 3)}, "cannot change with time"),
        ({"mask": "shape.png"}, '{"type": … }'),
        ({"shadow": True}, '{"offset": … }'),
        ({"amount": {"follow": "=late * 2"}}, "is a follower, or depends on one"),
    ],
)
def test_a_value_of_the_wrong_kind_is_explained(fields, said):
    late = {"follow": "up", "delay": 1}
    params = {"hp": 1, "mode": "add", "typo": "grean", "up": tween(0, 1), "late": late}
    assert said in refusal(scene(bar(**fields), frames=2, params=params))
