"""Edges of rings and bars that are finer than a pixel or stretched, and glows that meet."""

import json
import random

import numpy as np
import pytest
from conftest import clip, distance, ring, run, scene, still

SIDE = 64
SEEDS = range(12)
ORDINARY_ERROR = 24  # levels: what a plain ring's square corners and thin gaps are off by


def enlarged(layer, scale, side=SIDE):
    """The picture at `--scale`, with its colours multiplied by alpha."""
    words = ["render", "-", "--format", "raw", "-o", "-", "--scale", scale]
    raw = run(*words, input=json.dumps(scene(layer, size=side)).encode()).stdout
    pixels = np.frombuffer(raw, np.uint8).reshape(side * scale, -1, 4).astype(np.float32)
    pixels[..., :3] *= pixels[..., 3:] / 255
    return pixels


def premultiplied(layer, scale=1):
    """The picture drawn `scale` times as large, and reduced again."""
    return enlarged(layer, scale).reshape(SIDE, scale, SIDE, scale, 4).mean(axis=(1, 3))


def error(layer):
    return abs(premultiplied(layer) - premultiplied(layer, 8)).max()


def any_bar(rng, **fields):
    rect = [rng.uniform(6, 8), rng.uniform(22, 24), 48, rng.uniform(8, 16)]
    return {"type": "bar", "rect": rect, "track_color": "transparent", **fields}


def any_ring(rng, **fields):
    shape = {"radius": rng.uniform(22, 28), "thickness": rng.uniform(5, 12)}
    turn = {"start_angle": rng.uniform(0, 360), "arc": rng.choice([360, 270])}
    return ring(**{**shape, **turn, "track_color": "transparent", **fields})


def dense(rng, make):
    return make(
        rng,
        segments=rng.choice([70, 200, 333, 1000]),
        gap=rng.choice([0, 0.1, 0.4, 2]),
        cap=rng.choice(["butt", "round"]),
        amount=rng.choice([1, rng.random()]),
    )


def touching(rng, make):
    return make(rng, segments=rng.randint(2, 30), gap=rng.choice([0, 0.3, 0.7]), cap="round")


def sliver(rng, make):
    segments = rng.randint(3, 12)
    length = 48 if make is any_bar else 130
    amount = rng.randrange(1, segments) / segments + rng.uniform(0.05, 0.9) / length
    return make(
        rng,
        segments=segments,
        gap=rng.choice([0.5, 2, 3]),
        cap=rng.choice(["butt", "round"]),
        **{rng.choice(["amount", "target"]): amount, "target_color": "blue"},
    )


def stretched(rng, make):
    ratio = rng.choice([1.5, 3, 8])
    return make(
        rng,
        scale=rng.choice([[1, 1 / ratio], [1 / ratio, 1], [ratio, 1], [1, -ratio]]),
        rotation=rng.choice([0, rng.uniform(0, 360)]),
        outline=rng.choice([0.5, 1, 3]),
        outline_color="red",
        cap=rng.choice(["butt", "round"]),
        segments=rng.choice([1, 4]),
        amount=rng.random(),
    )


def squeezed(rng, _):
    width = rng.uniform(5, 20)
    style = {"outline": rng.choice([1, 2, 4]), "outline_color": "red", "amount": rng.random()}
    return ring(rect=[20.3, 6, width, 52], cap=rng.choice(["butt", "round"]), **style)


def pie(rng, _):
    style = {"segments": rng.choice([2, 3, 12, 60]), "gap": rng.choice([0, 0.2, 0.6])}
    return any_ring(rng, thickness=99, arc=360, offset=[rng.random(), rng.random()], **style)


@pytest.mark.parametrize(
    "kind, make",
    [(kind, make) for kind in (dense, touching, sliver, stretched) for make in (any_bar, any_ring)]
    + [(squeezed, any_ring), (pie, any_ring)],
)
def test_edges_match_a_larger_picture_reduced(kind, make):
    for seed in SEEDS:
        layer = kind(random.Random(seed), make)
        assert error(layer) <= ORDINARY_ERROR, layer


@pytest.mark.parametrize("cap", ["butt", "round"])
def test_dense_segments_that_touch_are_solid(cap):
    pixels = still({"type": "bar", "segments": 200, "gap": 0, "cap": cap}, size=(96, 16))
    assert (pixels[1:-1, :, 3] == 255).all()


@pytest.mark.parametrize("length", [0.1, 0.35, 0.6])
def test_a_sliver_shows_by_its_length(length):
    # Twelve segments of 74 pixels together: the second one starts a sixth into pixel 8.
    fields = {"segments": 12, "amount": 1 / 12 + length / 74, "track_color": "transparent"}
    pixels = still({"type": "bar", **fields}, size=(96, 16))
    assert pixels[8, 8, 3] == pytest.approx(255 * length, abs=1)


def test_a_stretched_outline_is_as_sharp_as_any_edge():
    fields = {"rect": [44, 30.3, 8, 20], "scale": [8, 1], "corner_radius": 2, "outline": 1}
    alpha = still({"type": "bar", **fields}, size=96)[..., 3]
    assert alpha[40, 6:10].tolist() == [0, 0, 255, 255]
    assert alpha[28:31, 48] == pytest.approx([0, 0.7 * 255, 255], abs=1)


@pytest.mark.parametrize("segments", [2, 12, 1000])
@pytest.mark.parametrize("fields", [{}, {"amount": 0.5}, {"cap": "round", "outline": 1}])
def test_a_pie_without_gaps_is_one_piece(segments, fields):
    whole, cut = (
        still(ring(radius=30, thickness=30, segments=count, gap=0, **fields), size=65)
        for count in (1, segments)
    )
    assert distance(whole, cut) <= 1


def glowing(**fields):
    style = {"radius": 40, "thickness": 10, "glow": 20, "gradient": ["lime", "red"], "cap": "round"}
    return ring(**{**style, "track_color": "transparent", **fields})


@pytest.mark.parametrize(
    "fields",
    [
        {"amount": 0.95},
        {"amount": 1},
        {"amount": 0.97, "cap": "butt", "segments": 4, "direction": "counterclockwise"},
        {"amount": 0.95, "target": 0.7, "target_color": "blue"},
        {"arc": 340},
        {"arc": 345, "amount": 0.5},
        {"arc": 330, "amount": 0.9, "fill": "both_ends"},
        {"radius": 34, "capacity": 2, "amount": 1.4, "outer_gap": 0.8},
        {"radius": 34, "capacity": 2, "amount": 1.4, "target": 1, "gradient": ["red"]},
    ],
)
def test_glows_of_different_colours_blend(fields):
    """Enlarged eight times, soft light changes little from pixel to pixel. A seam stays a step."""
    lit, bare = (enlarged(glowing(**fields, glow=glow), 8, side=128) for glow in (20, 0))
    in_glow = bare[..., 3] == 0
    for pixels, mask in ((lit, in_glow), (lit.swapaxes(0, 1), in_glow.T)):
        assert abs(np.diff(pixels, axis=0))[mask[1:] & mask[:-1]].max() <= 10


def test_a_glow_out_of_the_other_ends_reach_keeps_its_colour():
    pixels = still(glowing(arc=345, amount=0.5), size=128)
    behind_start = pixels[20:30, 52:62]
    assert behind_start[..., 3].min() > 0 and (behind_start[..., :3] == [0, 255, 0]).all()


@pytest.mark.parametrize("kind", [dense, touching, sliver, stretched, squeezed, pie])
def test_instruction_sets_agree_on_fine_edges(kind):
    rng = random.Random(0)
    layers = [kind(rng, make) for make in (any_bar, any_ring) * 3] + [glowing(radius=12)]
    content = scene(*({**layer, "opacity": 0.5} for layer in layers), size=SIDE)
    expected = clip(content, "--isa=scalar")
    for isa in run("info").stdout.decode().split("isa:")[1].split():
        assert (clip(content, f"--isa={isa}") == expected).all(), isa
