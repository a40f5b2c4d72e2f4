"""Scenes as people write them, and what they are told when one is wrong."""

import json
from pathlib import Path

import pytest
from conftest import (
    clip,
    draining,
    files,
    keys,
    ring,
    run,
    sabers,
    save,
    scene,
    still,
    store,
    sweep,
    tween,
)

CLEAN = '{"width": 16, "height": 16,\n'
CLEAN += '"layers": [{"id": "a//b,]", "type": "ring", "color": "#ffaa00"}]}\n'


def render_text(content, status=0):
    Path("s.json").write_bytes(content if isinstance(content, bytes) else content.encode())
    return run("render", "s.json", "-o", "-", status=status)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        '// ゲージ "\n' + CLEAN.replace("16,", "16, /* é */ // x\n") + "// end",
        ("// caf\xe9\n" + CLEAN).encode("latin-1"),
        CLEAN.replace('"}]}', '", /**/ },\n],}'),
        CLEAN.replace("ring", "RING").replace("ffaa", "FFAA").replace("16", "1.6e1"),
        CLEAN.replace("{", '{"$schema": "x.json", "version": 1, ', 1),
    ],
)
def test_forms_that_mean_the_same(text):
    assert render_text(text).stdout == render_text(CLEAN).stdout


@pytest.mark.parametrize(
    "text, place, cause",
    [
        (
            CLEAN.replace('"color"', '"colour"'),
            "2:45",
            'layers.0.colour: unknown field "colour" in this ring: did you mean "color"?',
        ),
        (
            CLEAN.replace('"color": "#ffaa00"', '/* é */ "amount": 75'),
            "2:63",
            "75 is outside 0–1: did you mean 0.75?",
        ),
        (
            CLEAN.replace("\n", "\r\n").replace('"color"', '"type"'),
            "2:45",
            'layers.0.type: "type" is repeated',
        ),
        ("\ufeff" + CLEAN.replace("16", '"16"', 1), "1:11", "write 16 without quotes"),
        (CLEAN.replace("16,\n", "16\n"), "2:1", "comma"),
        (CLEAN.replace('"height"', "height"), "1:15", "not in quotes"),
        (CLEAN.replace('"height"', "“height”"), "1:15", "plain"),
        (CLEAN.replace('"ring"', "'ring'"), "2:37", "plain"),
        (CLEAN.replace("16", "1e999", 1), "1:11", "too large"),
        (CLEAN.replace("16", "0,5", 1), "1:13", "point"),
        (CLEAN.replace("a//b", "C:\\art"), "2:22", "backslash"),
        (CLEAN.replace("a//b", "\\u0000"), "2:20", "backslash"),
        (CLEAN.replace("a//b", "\xe9").encode("latin-1"), "2:19", "not UTF-8"),
        (CLEAN.encode("utf-16"), "1:1", "UTF-16"),
        (CLEAN + "}", "3:1", "more after the end"),
        (CLEAN + "/*", "3:1", "not closed"),
        (CLEAN[:-3], "2:64", "ends too early"),
        ("", "1:1", "no JSON"),
        ("```json\n" + CLEAN, "1:1", "code fence"),
        (CLEAN.replace("16", "NaN", 1), "1:11", "no NaN"),
        ("[]", "1:1", "a scene is an object"),
        ('{"novelty": 1, "version": 2}', "1:16", "newer"),
    ],
)
def test_errors_name_the_place_and_cause(text, place, cause):
    message = render_text(text, status=2).stderr
    assert message.startswith(f"s.json:{place}: error: ") and cause in message


@pytest.mark.parametrize(
    "content, expected",
    [
        ({"width": 8, "layers": []}, '"height" is missing'),
        (scene({"amount": 1}), '"type" is missing'),
        (scene({"type": "rign"}), 'did you mean "ring"?'),
        (scene(fps=30), "it is a field of the animation"),
        (scene(sabers(fit=True)), "it is a field of the camera"),
        (scene(sabers({"trail": 1})), "it is a field of the sabers"),
        (scene(ring(amount=[{"time": 0, "value": 0}])), 'put keyframes in {"keys"'),
        (scene(size=0), "width: 0 is outside 1–16384"),
        (scene(size=8.5), "not a whole number"),
        (scene(antialias="false"), "without quotes"),
        (scene(ring(amount=None)), "expected a number, not null"),
        (scene(ring(amount="75%")), "write 0.75"),
        (scene(ring(color="ff0000")), 'did you mean "#ff0000"?'),
        (scene(ring(color="gren")), 'did you mean "green" or "grey"?'),
        (scene(ring(color=[255, 0, 0])), "divide by 255"),
        (scene(ring(rect=[0, 0, 5])), "[x, y, width, height]"),
        (scene(ring(rect=[0, 0, -5, 5])), "layers.0.rect.2: -5 is outside"),
        (scene(ring(id="a"), ring(id="a")), 'layers.1.id: the id "a" is repeated'),
        (scene(ring(amount=tween(0, 1))), "the clip has no length"),
        (scene(ring(amount={"from": 0})), '"to" is missing'),
        (scene(ring(amount=tween(0, 2, duration=1))), "layers.0.amount.to: 2 is outside"),
        (scene(ring(amount=tween(0, 1, ease="elastic-out"))), 'did you mean "elastic_out"?'),
        (scene(ring(amount=keys((1, 0), (0, 1)))), "keys.1.time"),
        (scene(ring(amount=keys())), "this list is empty"),
        (scene(sweep(angle=1, amount=1)), '"angle" and "amount" cannot both be given'),
        (scene(sweep(image="gone.png")), "layers.0.image: gone.png: cannot read"),
        (scene(sweep(image="s.json")), "not a valid PNG"),
        (scene(sabers({"p0": [0, 0, 0]})), '"p1" is missing'),
        (
            scene(sabers(solids=[{"type": "plane", "radius": 1}])),
            'unknown field "radius" in this plane',
        ),
        (scene(animation={"frames": 2, "duration": 1}), "cannot both be given"),
        (draining(variants={"a": {"hpp.color": "red"}}), 'did you mean "hp"?'),
        (draining(variants={"a": {}, "b": {"hp.size": "big"}}), "layers.0.size: expected a number"),
    ],
)
def test_bad_scenes_write_nothing(content, expected):
    save("good.json", draining())
    assert expected in run("render", "good.json", save("s.json", content), status=2).stderr
    assert files() == ["good.json", "s.json"]


def test_validate_names_every_bad_scene():
    for name in "abc":
        save(f"in/{name}.json", scene(ring(amount=1 if name == "b" else 5)))
    assert [line[:9] for line in run("validate", "in", status=2).stderr.splitlines()] == [
        "in/a.json",
        "in/c.json",
    ]
    assert "ok: 1 scene" in run("validate", "in/b.json").stderr


def test_images_are_relative_to_the_scene():
    save("ü dir/場面 1.json", scene(sweep(image="é.png"), size=1))
    store("ü dir/é.png", [[[1, 2, 3, 255]]])
    assert run("render", "ü dir", "--format=raw", "-o", "-").stdout == bytes([1, 2, 3, 255])


@pytest.mark.parametrize(
    "override, fields",
    [
        ("hp.color=#f00", {"color": "red"}),
        ("layers.0.color=[1, 0, 0]", {"color": "red"}),
        ("layers.hp.rect.2=20", {"rect": [0, 0, 20, 40]}),
        ("hp.amount=0.25", {"angle": 270}),
        ("hp.direction=counterclockwise", {"direction": "counterclockwise"}),
    ],
)
def test_set(override, fields):
    base = {"id": "hp", "angle": 30, "rect": [0, 0, 40, 40]}
    assert (
        clip(scene(sweep(**base)), "--set", override)[0] == still(sweep(**{**base, **fields}))
    ).all()


def test_set_reaches_blades_and_missing_objects_and_beats_variants():
    blade = {"id": "left", "p0": [0, 0, 0], "p1": [0, 1, 0]}
    content = scene(
        sabers(blade, id="duel"), variants={"v": {"left.color": "lime", "left.halo": 2}}
    )
    flags = ["--set=left.color=red", "--set=duel.camera.fov=60", "--set=animation.frames=2"]
    assert (
        clip(content, *flags)
        == [still(sabers({**blade, "color": "red", "halo": 2}, camera={"fov": 60}))] * 2
    ).all()


@pytest.mark.parametrize(
    "override, expected",
    [
        ("hp.amont=1", '"amount"?'),
        ("layers.3.size=1", "no item"),
        ("hp.size", "PATH=VALUE"),
        ("hp.size=[1", "ends too early"),
        ("hp.color.r=1", "no part"),
        ("=1", "not a path"),
    ],
)
def test_bad_set(override, expected):
    message = run(
        "render", "-", "--set", override, input=json.dumps(draining()).encode(), status=2
    ).stderr
    assert expected in message and override in message


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_the_other_encodings_of_windows_are_told_how_to_save(encoding):
    text = json.dumps(scene({"type": "text", "text": "é"}), ensure_ascii=False)
    Path("s.json").write_text(text, encoding)
    message = run("validate", "s.json", status=2).stderr
    assert "UTF-8" in message and ("PowerShell" in message or encoding == "cp1252")
