"""What holds a set of sprites together: one fit, one pivot, marks, and choosing variants."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from conftest import (
    bar,
    clip,
    component,
    files,
    group,
    keys,
    refusal,
    run,
    sabers,
    save,
    scene,
    tween,
)

BLADE = {"id": "b", "length": 1.1, "hilt": 0.25, "reach": 0.3}
MOVES = {
    "idle": {},
    "swing": {"b.rotation": tween([0, 0, 80], [0, 0, -80]), "animation.frames": 3},
    "east": {"b.rotation": [0, 0, -90]},
}


def fitted(fit="variants", **top):
    layer = sabers(BLADE, id="s", camera={"fit": fit})
    return scene(layer, size=96, **{"variants": MOVES, "anchor": "hilt", **top})


def atlas(content, *flags):
    assert "warning" not in run("atlas", save("s.json", content), "-o", "a", *flags).stderr
    return json.loads(Path("a.json").read_text())["frames"]


def point(frame, name, blade=0):
    return np.array([frame["blades"][blade][name][axis] for axis in "xy"])


def lengths(frames):
    return [np.hypot(*(point(frame, "tip") - point(frame, "base"))) for frame in frames.values()]


def test_variants_share_one_scale_and_one_pivot():
    alone = lengths(atlas(fitted(True)))
    assert max(alone) > 1.3 * min(alone)
    frames = atlas(fitted())
    assert lengths(frames) == pytest.approx([min(alone)] * 5, rel=0.02)
    assert np.ptp(lengths(frames)) < 1e-4
    (anchor,) = {tuple(frame["anchor"].values()) for frame in frames.values()}
    assert 96 * np.array(anchor) == pytest.approx(point(frames["s_idle"], "hilt"), abs=1e-3)


def test_the_fit_is_the_same_whichever_variants_are_drawn():
    everything = clip(fitted())
    assert (clip(fitted(), "--variant", "east")[0] == everything[-1]).all()
    assert (clip(fitted(variants={})) == clip(fitted(True, variants={}))).all()
    longer = fitted(variants={**MOVES, "long": {"b.length": 4}})
    assert clip(longer, "--variant", "idle")[..., 3].sum() < 0.8 * everything[0, ..., 3].sum()
    broken = fitted(variants={**MOVES, "bad": {"b.lenght": 2}})
    assert "lenght" in refusal(broken, "--variant", "idle")


def test_the_fit_holds_every_effect():
    blades = [
        {**BLADE, "toggles": [0], "flash": 3, "crackle": 1, "reach": 0.1, "speed": 20},
        {"p0": [-0.4, 0.3, 0], "p1": [0.4, 0.3, 0], "reach": 0.1},
    ]
    layer = sabers(*blades, clash={"sparks": 900}, camera={"position": [0, 0, 9], "fit": True})
    alpha = clip(scene(layer, size=128, frames=14))[..., 3].max(0)
    rim = np.ones_like(alpha, bool)
    rim[1:-1, 1:-1] = False
    assert alpha[rim].max() < 4 and alpha[:12].any() and alpha[-12:].any()


def nested(layer):
    save("part.json", scene(layer, size=48))
    return group({**component("part.json"), "id": "hero"}, rotation=30, scale=[-0.9, 0.7])


@pytest.mark.parametrize("scale", [1, 1.5])
@pytest.mark.parametrize("place", [lambda layer: layer, nested])
@pytest.mark.parametrize("camera", [{"position": [1, 1, 3]}, {"fit": True}])
def test_the_marks_lie_where_the_blade_is_drawn(camera, place, scale):
    blade = {"rotation": [20, 0, -40], "length": 0.7, "halo": 0, "intensity": 0, "reach": 0.2}
    content = scene(place(sabers({**blade, "offset": [0, 0.2, 0]}, camera=camera)), size=(96, 80))
    (frame,) = atlas(content, "--scale", scale).values()
    base, tip, hilt = (point(frame, name) for name in ("base", "tip", "hilt"))
    run("render", "s.json", "--scale", scale, "-o", "f.raw")
    alpha = np.fromfile("f.raw", np.uint8).reshape(int(80 * scale), -1, 4)[..., 3]
    length = np.hypot(*(tip - base))
    way = (tip - base) / length
    lit = np.argwhere(alpha > 100)[:, ::-1] + 0.5 - base
    assert abs(np.cross(lit, way).mean()) < 0.3 and abs(np.cross(hilt - base, way)) < 1e-3
    before, beyond = -(lit @ way).min(), (lit @ way).max() - length  # the core's round ends
    assert 0 < before < 4 and before == pytest.approx(beyond, abs=1)
    assert -0.35 * length < (hilt - base) @ way < -0.2 * length


def test_marks_say_whose_they_are():
    layer = sabers(
        {"p0": [8, 9], "p1": [20, 9], "toggles": [0], "speed": 6},
        {"id": "far", "position": [0, 0, 5]},
    )
    frames = list(
        atlas(scene(bar(), {**layer, "id": "s", "repeat": 2}, background="black")).values()
    )
    assert frames[0]["blades"][2] == {
        "blade": 0,
        "layer": 1,
        "path": "s[1]",
        **dict.fromkeys(["hilt", "base", "tip"], {"x": 8, "y": 9}),
    }
    assert list(point(frames[-1], "tip")) == [20, 9]
    assert frames[0]["blades"][1] == {"blade": "far", "layer": 1, "path": "s[0]"}
    assert "blades" not in atlas(scene(bar()))["s"]


def test_a_part_has_the_marks_from_its_own_corner():
    blade = {"p0": [70, 70], "p1": tween([66, 50], [74, 50]), "reach": 0.1}
    content = scene(bar(color="#456"), sabers(blade), size=128, frames=9)
    frames = atlas(content, "--parts")
    parts = json.loads(Path("a.json").read_text())["textures"][0]["sprites"][0]["parts"]
    last = frames[f"{parts[-1]['clip']}_0008"]
    assert len(parts) > 1 and list(point(last, "tip") + [parts[-1]["x"], parts[-1]["y"]]) == [
        74,
        50,
    ]


def moving(anchor="hilt", **fields):
    still = {"id": "a.b", "p0": [48, 16], "p1": [48, 32], "reach": 0.1}
    blade = {"p0": tween([16, 32], [32, 48]), "p1": [32, 16], "reach": 0.1}
    return scene(sabers(blade, still, **fields), frames=3, anchor=anchor)


def anchors(content, *flags):
    return [tuple(64 * x for x in f["pivot"].values()) for f in atlas(content, *flags).values()]


def test_an_anchor_follows_its_mark():
    assert anchors(moving()) == anchors(moving(), "--parts") == [(16, 32), (24, 40), (32, 48)]
    assert anchors(moving(), "--frames", "2") == [(32, 48)]
    assert anchors(moving("a.b.TIP")) == [(48, 32)] * 3
    assert anchors(moving(scale=keys((0, 0), (0.02, 1), (0.05, 0), ease="hold"))) == [(24, 40)] * 3
    assert '"hlit" is no anchor' in refusal(moving("hlit"))
    assert 'no frame has a blade "c"' in refusal(moving("c.hilt"))
    assert "no frame has a blade" in refusal(scene(bar(), anchor="hilt"))


def test_every_format_has_an_anchor_that_moves():
    frames = atlas(moving(), "--format", "json,libgdx,css,godot4,unity")
    assert re.findall("origin:(.*)", Path("a.atlas").read_text()) == ["16,32", "24,24", "32,16"]
    middle = r"33.333333% \{.*transform-origin: 37.5% 62.5%"
    assert re.search(middle, Path("a.css").read_text())
    listed = '"s": [Vector2(0.25, 0.5), Vector2(0.375, 0.625), Vector2(0.5, 0.75)]'
    assert f"metadata/frame_anchors = {{\n{listed}" in Path("a.tres").read_text()
    trim = frames["s_0002"]["spriteSourceSize"]
    pivot = re.findall(r"pivot: \{x: (.*), y: (.*)\}", Path("a.png.meta").read_text())[-1]
    assert [float(share) for share in pivot] == pytest.approx(
        [(32 - trim["x"]) / trim["w"], (trim["y"] + trim["h"] - 48) / trim["h"]], abs=1e-5
    )


@pytest.mark.parametrize(
    "names, chosen",
    [
        (["blue_*"], ["blue_e", "blue_n"]),
        (["*e_n", "red_?"], ["blue_n", "red_e", "red_n"]),
        (["[br]*_e"], ["blue_e", "red_e"]),
        (["[a]_n"], ["[a]_n"]),
    ],
)
def test_wildcards_choose_variants(names, chosen):
    lists = [dict.fromkeys(["blue", "red", "a", "[a]"], {}), {"n": {}, "e": {}}]
    save("s.json", scene(bar(), variants=lists))
    save("plain.json", scene(bar()))
    run("render", ".", "-o", "out/", *(f"--variant={name}" for name in names))
    assert files("out") == [f"s_{name}.png" for name in chosen]
    assert (
        'no scene has the variant "green_*"'
        in run("validate", ".", "--variant=green_*", status=2).stderr
    )
