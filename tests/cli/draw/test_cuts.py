"""Warnings of a glow or an outline that the canvas or a rect cuts off."""

import json
import re

import pytest
from conftest import ROOT, bar, keys, ring, run, sabers, save, scene, sweep

BLADE = {"p0": [-0.3, -0.5, 0], "p1": [0.3, 0.5, 0]}
SHORT = {**BLADE, "reach": 0.45}
MIDDLE = [16, 16, 32, 32]
FIT = {"fit": True}


def warnings(*words, **options):
    result = run("render", *words, "-o", "out/", **options)
    return [line for line in result.stderr.splitlines() if "warning" in line]


def cuts(content, *flags):
    """Each as "layer part edge"."""
    pattern = r"warning: (.*): the (glow|outline) .*?(canvas|rect)"
    lines = warnings("-", *flags, input=json.dumps(content).encode())
    return [" ".join(re.findall(pattern, line)[0]) for line in lines]


@pytest.mark.parametrize(
    "layer, expected",
    [
        (ring(radius=30, glow=8), ["glow canvas"]),
        (ring(radius=24, glow=8), []),
        (ring(radius=25, glow=8), []),  # what is lost is too faint to see
        (ring(radius=30, glow=8, amount=0), []),
        (ring(radius=30, glow=8, glow_color="transparent"), []),
        (ring(radius=30, glow=8, opacity=0.01), []),
        (ring(radius=30, outline=2), []),
        (ring(radius=30, outline=2, rotation=45), []),
        (ring(radius=30, outline=3), ["outline canvas"]),
        (ring(radius=30, outline=3, glow=8), ["glow canvas", "outline canvas"]),
        (ring(radius=28, outline=2, glow=8), ["glow canvas"]),
        (ring(radius=40), []),
        (ring(radius=20, glow=8, offset=[0, 20], start_angle=-60, arc=120), []),
        (ring(rect=MIDDLE, glow=8, outline=2), []),
        (ring(rect=MIDDLE, size=1.1, glow=8), ["glow rect"]),
        (ring(rect=MIDDLE, size=1.1, glow=40), ["glow rect"]),
        (ring(rect=MIDDLE, size=1.1, outline=2, rotation=30), ["outline rect"]),
        (ring(size=1.1, glow=8), ["glow canvas"]),
        (bar(outline=1), ["outline canvas"]),
        (bar(outline=1, outline_color="transparent"), []),
        (bar(rect=[2, 2, 60, 60], outline=2), []),
        (bar(rect=[2, 2, 60, 60], outline=2, rotation=10), ["outline canvas"]),
        (bar(rect=[20, 20, 44, 8], glow=8, amount=0.5, gradient=["red", "blue"]), []),
        (bar(rect=[20, 20, 44, 8], glow=8, gradient=["red", "blue"]), ["glow canvas"]),
        *((bar(rect=MIDDLE, glow=8, offset=[x, 0]), ["glow canvas"]) for x in (-14, 14)),
        *((bar(rect=MIDDLE, glow=8, offset=[0, y]), ["glow canvas"]) for y in (-14, 14)),
        (sabers(BLADE), ["glow canvas"]),
        (sabers(BLADE, rect=MIDDLE), ["glow rect"]),
        (sabers(BLADE, rect=MIDDLE, rotation=30), ["glow rect"]),
        (sabers(BLADE, rect=[0, 0, 32, 64]), ["glow canvas", "glow rect"]),
        (sabers(SHORT, rect=MIDDLE), []),
        (sabers(BLADE, rect=MIDDLE, camera=FIT), []),
        (sabers(BLADE, rect=MIDDLE, camera=FIT, rotation=30), []),
        (sabers(BLADE, camera=FIT, scale=2), ["glow canvas"]),
        (sabers(solids=[{"type": "plane", "point": [0, -1, 0]}], rect=MIDDLE, rotation=30), []),
    ],
)
def test_a_cut_is_a_warning(layer, expected):
    content = scene({**layer, "id": "it"})
    assert cuts(content) == cuts(content, "--scale", 3) == [f"it {cut}" for cut in expected]


def test_an_opaque_picture_shows_a_cut_only_at_a_rect():
    layers = [ring(glow=8), sabers(BLADE), sabers(BLADE, rect=MIDDLE)]
    assert cuts(scene(*layers, background="black")) == ["layers.2 glow rect"]
    assert cuts(scene(sweep(), *layers)) == ["layers.3 glow rect"]


@pytest.mark.parametrize(
    "layer, remedy",
    [
        (ring(glow=8), 'lessen "glow"'),
        (bar(outline=2), 'lessen "outline"'),
        (ring(rect=MIDDLE, size=1.1, glow=8), '"radius"'),
        (sabers(BLADE, rect=MIDDLE), '"reach" that ends inside the rect'),
        (sabers(BLADE, camera=FIT, scale=2), "keep that on the canvas"),
    ],
)
def test_the_remedy_fits_the_layer(layer, remedy):
    (line,) = warnings(save("s.json", scene(layer)))
    assert remedy in line


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_each_cut_is_told_once_and_in_order(threads):
    brief = keys((0, 0), (0.5, 8), (0.52, 0), ease="hold")  # in one frame
    variants = {"none": {"a.glow": 0}, "some": {}, "again": {}}
    content = scene(ring(id="a", glow=brief), bar(outline=1), frames=30, variants=variants)
    names = [save(name, content) for name in ("x.json", "y.json")]
    told = [line.split(": the ")[0] for line in warnings(*names, "--threads", threads)]
    layers = ["layers.1, variant none", "a, variant some"]
    assert told == [f"{name}: warning: {layer}" for name in names for layer in layers]


def test_nothing_is_cut_in_the_gallery_or_the_templates():
    for folder in ("scenes", "src/programs/cli/templates"):
        assert warnings(ROOT / folder, "--recursive") == []
