"""Masks, blurs and shadows, against the same worked out with numpy."""

import numpy as np
import pytest
from conftest import (
    bar,
    clip,
    group,
    image,
    premultiplied,
    rendered,
    ring,
    run,
    save,
    scene,
    still,
    store,
    sweep,
    tween,
)

SIDE = 96
PAD = 64  # references are drawn on a canvas that is so much larger all round
INNER = np.s_[PAD:-PAD, PAD:-PAD]


def drawn(*layers, **top):
    return premultiplied(still(*layers, **{"size": SIDE, **top}))


def padded(*layers):
    return drawn(group(*layers, rect=[0, 0, SIDE, SIDE], offset=[PAD, PAD]), size=SIDE + 2 * PAD)


def spreading(size, sigma, offset):
    """The matrix of a Gaussian that is sampled at whole pixels, and then shifted."""

    def bell(distance):
        return np.exp(-0.5 * (distance / max(sigma, 1e-3)) ** 2)

    apart = np.subtract.outer(np.arange(size), np.arange(size)) - np.floor(offset)
    part = offset % 1
    total = bell(np.arange(-9999, 10000)).sum()
    if sigma >= 1:
        return bell(apart - part) / total
    return ((1 - part) * bell(apart) + part * bell(apart - 1)) / total


def blurred(pixels, sigma, offset=(0, 0)):
    across, down = np.broadcast_to(sigma, 2)
    rows = spreading(pixels.shape[0], down, offset[1])
    columns = spreading(pixels.shape[1], across, offset[0])
    return np.dstack([rows @ pixels[..., c] @ columns.T for c in range(4)])


def shadowed(pixels, sigma, offset, color=(0, 0, 0, 128)):
    shadow = blurred(pixels, sigma, offset)[..., 3:] / 255 * premultiplied(np.array(color))
    return pixels + shadow * (1 - pixels[..., 3:] / 255)


def masked(pixels, mask):
    return pixels * mask[..., 3:] / 255


def assert_near(got, expected, levels):
    assert abs(got - expected).max() <= levels


SUBJECT = bar(rect=[-20, 30, 90, 40], amount=0.7, gradient=["red", "#0f08"])
HOLE = ring(amount=0.8, color="#000c", rect=[10, 10, 70, 60])


@pytest.mark.parametrize("inverts", [False, True])
def test_a_mask_multiplies_alpha(inverts):
    share = 255 - drawn(HOLE) if inverts else drawn(HOLE)
    got = drawn({**SUBJECT, "mask": HOLE, "invert_mask": inverts})
    assert_near(got, masked(drawn(SUBJECT), share), 1.5)


def test_a_mask_is_placed_as_a_sibling_and_may_be_any_layer():
    moved = {**SUBJECT, "rotation": 30, "offset": [9, 0]}
    mask = ring(repeat=2, offset=["=i * 20", 0], opacity=0.7, blur=2, mask=sweep(amount=0.6))
    outer = {"scale": 0.8, "rotation": -10}
    got = drawn(group({**moved, "mask": mask}, **outer))
    assert_near(got, masked(drawn(group(moved, **outer)), drawn(group(mask, **outer))), 1.5)


def test_a_mask_that_shows_nothing_hides_all_or_nothing():
    for mask in (ring(opacity=0), ring(repeat=0), ring(scale=0), group()):
        assert not drawn({**SUBJECT, "mask": mask}).any()
        assert (drawn({**SUBJECT, "mask": mask, "invert_mask": True}) == drawn(SUBJECT)).all()


@pytest.mark.parametrize("sigma", [0.3, 0.5, 1, 2.5, 7, 11.9, 12, 24, 50, 97, 200, 400])
def test_a_blur_is_within_four_levels_of_a_gaussian(sigma):
    side = 160 if sigma < 30 else 700
    x, y = np.meshgrid(range(side), range(side))
    cell = 2 ** max(int(np.log2(sigma / 6)), 0)  # stripes near that size are the hardest
    stripes = [x % 2, (y // cell) % 2, (x + y) % (cell + 1) < (cell + 1) / 2, x < 0.6 * side]
    store("i.png", 255 * np.dstack(stripes))
    got = drawn(image("i.png", blur=sigma), size=side)
    assert_near(got, blurred(drawn(image("i.png"), size=side), sigma), 4)


@pytest.mark.parametrize("sigma", [0, 0.3, 1, 1.5, 4, 13])
@pytest.mark.parametrize("offset", [(0, 0), (5, -3), (-2.5, 0.25), (21.7, 13.1)])
def test_a_shadow_is_within_four_levels_of_a_gaussian(sigma, offset):
    got = drawn({**SUBJECT, "shadow": {"blur": sigma, "offset": offset, "color": "#40f"}})
    assert_near(got, shadowed(padded(SUBJECT), sigma, offset, (68, 0, 255, 255))[INNER], 4)


def test_effects_see_what_lies_outside_the_canvas():
    outside = bar(rect=[-40, -30, 36, 100])
    assert_near(drawn({**outside, "blur": 9}), blurred(padded(outside), 9)[INNER], 4)
    far = bar(rect=[-3000, 10, 20, 20], shadow={"offset": [3010, 0], "color": "red"})
    assert (drawn(far) == drawn(bar(rect=[10, 10, 20, 20], color="red"))).all()
    assert drawn(bar(rect=[-1e5, -1e5, 2e5, 2e5], blur=300)).min() == 255


def test_the_order_is_blur_mask_shadow_and_opacity():
    effects = {"blur": 3, "mask": HOLE, "shadow": {"offset": [6, 4], "blur": 2}, "opacity": 0.8}
    expected = 0.8 * shadowed(masked(blurred(padded(SUBJECT), 3), padded(HOLE)), 2, (6, 4))
    assert_near(drawn({**SUBJECT, **effects}), expected[INNER], 4)


def test_effects_nest():
    inner = {**SUBJECT, "blur": 4, "shadow": {"offset": [25, 0], "blur": 3}}
    got = drawn(group(inner, blur=5, shadow={"offset": [9, 9], "blur": 1}))
    expected = shadowed(blurred(shadowed(blurred(padded(SUBJECT), 4), 3, (25, 0)), 5), 1, (9, 9))
    assert_near(got, expected[INNER], 4)


def test_effects_are_measured_in_the_space_around_the_layer():
    plain, moves = bar(rect=[36, 40, 24, 16]), {"scale": [2, 1], "rotation": 90}
    effects = {"blur": 2, "shadow": {"offset": [4, 0]}}
    base = drawn({**plain, **moves})
    assert_near(drawn({**plain, **moves, **effects}), shadowed(blurred(base, 2), 0, (4, 0)), 4)
    got = drawn(group({**plain, **effects}, **moves))
    assert_near(got, shadowed(blurred(base, (2, 4)), 0, (0, 8)), 4)


def test_scale_scales_effects():
    layer = bar(rect=[20, 20, 20, 20])
    got = rendered(scene({**layer, "blur": 2, "shadow": {"offset": [4, 0]}}), "--scale", 2.5)
    base = premultiplied(rendered(scene(layer), "--scale", 2.5))
    assert_near(premultiplied(got), shadowed(blurred(base, 5), 0, (10, 0)), 4)


def test_a_sequence_equals_its_lone_frames():
    shadow = {"offset": tween([0, 0], [9, 4]), "blur": tween(3, 0)}
    inner = ring(amount=tween(0, 1), blur=tween(0, 14), shadow=shadow)
    content = scene(group(inner, mask=bar(amount=tween(1, 0.5))), frames=6)
    frames = clip(content, "--threads", 1)
    for frame in range(6):
        assert (frames[frame] == clip(content, "--frame", frame)[0]).all()


@pytest.mark.parametrize("is_window_fixed", [False, True])
def test_a_shadow_follows_a_blur_that_starts_or_ends(is_window_fixed):
    stripes = bar(rect=[0, 0, 64, 64], segments=4, gap=8)
    mask = bar(rect=[8, 8, 40, 40])
    layer = group(stripes, blur="=2 * (frame % 2)", mask=mask, shadow={"offset": [4, 0]})
    # Far shadows stretch the window to its limit, so the stripes cannot tell that a blur has come.
    for offset in (9000, -9000) if is_window_fixed else ():
        layer = group(layer, shadow={"offset": [offset, offset]})
    content = scene(layer, frames=3)
    frames = clip(content, "--threads", 1)
    assert (frames[1] == clip(content, "--frame", 1)[0]).all() and (frames[2] == frames[0]).all()
    assert (frames[1] != frames[0]).any()


@pytest.mark.parametrize(
    "layer, top, said",
    [
        (bar(rect=[8, 8, 48, 54], shadow={"offset": [0, 6]}), {}, "shadow"),
        (bar(rect=[2, 8, 48, 48], blur=4), {}, "blur"),
        (bar(blur=900), {"background": "red"}, None),
        (group(bar(blur=900), scale=2), {"background": "red"}, "limit of 1000"),
        (bar(rect=[16, 16, 32, 32], blur=4, shadow={"offset": [1, 1]}), {}, None),
        (bar(rect=[8, 8, 48, 99], shadow={"offset": [0, 6]}), {}, None),
    ],
)
def test_an_effect_that_is_cut_is_a_warning(layer, top, said):
    message = run("render", save("s.json", scene(layer, **top))).stderr
    assert "warning" in message and said in message if said else "warning" not in message
