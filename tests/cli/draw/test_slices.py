"""Nine-slice pictures."""

import itertools

import numpy as np
import pytest
from conftest import bar, clip, distance, image, refusal, rendered, scene, still, store, tween

BORDERS = [3, 4, 5, 2]
PICTURE = np.random.default_rng(1).integers(0, 256, (12, 14, 4))


@pytest.fixture(autouse=True)
def picture(in_empty_folder):
    store("i.png", PICTURE)


def nine_images(x, y, width, height, **fields):
    left, top, right, bottom = BORDERS
    columns = zip((0, left, 14 - right), (left, 14 - right, 14))
    rows = zip((0, top, 12 - bottom), (top, 12 - bottom, 12))
    xs, ys = (x, x + left, x + width - right, x + width), (
        y,
        y + top,
        y + height - bottom,
        y + height,
    )
    for (i, across), (j, down) in itertools.product(enumerate(columns), enumerate(rows)):
        name = store(f"{i}{j}.png", PICTURE[slice(*down), slice(*across)])
        yield image(name, rect=[xs[i], ys[j], xs[i + 1] - xs[i], ys[j + 1] - ys[j]], **fields)


@pytest.mark.parametrize("rect", [[4, 6, 50, 41], [4, 6, 14, 12], [0, 0, 11, 60]])
@pytest.mark.parametrize("fields", [{}, {"filter": "nearest", "color": "#f808"}])
@pytest.mark.parametrize("scale", [1, 2])
def test_it_equals_nine_cropped_images(rect, fields, scale):
    sliced = rendered(scene(image("i.png", rect=rect, slice=BORDERS, **fields)), "--scale", scale)
    assert distance(sliced, rendered(scene(*nine_images(*rect, **fields)), "--scale", scale)) <= 1


def test_tiles_repeat_the_middle():
    columns = [0, 1, 2, *([3, 4, 5, 6, 7, 8] * 9)[:40], 9, 10, 11, 12, 13]
    rows = [0, 1, 2, 3, *[4, 5, 6, 7, 8, 9] * 3, 10, 11]
    got = still(image("i.png", slice=BORDERS, slice_mode="tile"), size=(48, 24))
    assert distance(got, PICTURE[rows][:, columns]) <= 1
    got = still(image("i.png", slice_mode="tile"), size=(30, 30))
    assert distance(got, np.tile(PICTURE, (3, 3, 1))[:30, :30]) <= 1


def test_fitted_tiles_are_whole():
    store("three.png", np.tile(PICTURE, (1, 3, 1)))
    fitted, plain = (
        still({**layer, "filter": "nearest"}, size=(45, 13), antialias=False)
        for layer in (image("i.png", slice_mode="tile_fit"), image("three.png"))
    )
    assert distance(fitted, plain) <= 1


@pytest.mark.parametrize("mode", ["stretch", "tile", "tile_fit"])
@pytest.mark.parametrize("scale", [0.3, 1, 1.25, 1.5])
@pytest.mark.parametrize("moves", [{}, {"rotation": 27}, {"skew": [20, 0], "offset": [0.3, 0.6]}])
def test_there_is_no_seam(mode, scale, moves):
    store("flat.png", np.full((12, 14, 4), [200, 100, 50, 180]))
    place = {"rect": [11, 13, 41, 37], **moves}
    sliced = scene(image("flat.png", slice=BORDERS, slice_mode=mode, **place))
    whole = scene(image("flat.png", **place))
    assert distance(rendered(sliced, "--scale", scale), rendered(whole, "--scale", scale)) <= 1


def test_a_slice_takes_no_colour_from_the_next():
    store("frame.png", np.pad(np.zeros((2, 2, 4)), ((2, 2), (2, 2), (0, 0)), constant_values=255))
    got = rendered(scene(image("frame.png", slice=2)), "--scale", 1.5)
    assert (got[3:-3, 3:-3] == 0).all() and (got[:3] == 255).all() and (got[:, -3:] == 255).all()


def test_borders_shrink_alike_in_a_small_rect():
    halves = np.full((8, 8, 4), 255)
    halves[:, 6:, :3] = 0
    store("i.png", halves)
    got = still(image("i.png", slice=[6, 0, 2, 0], rect=[0, 0, 4, 8]))
    assert (got == still(bar(rect=[0, 0, 4, 8], amount=0.75, track_color="black"))).all()


def test_borders_can_move():
    frames = clip(scene(image("i.png", slice=tween(1, 5)), frames=3))
    assert (frames[1] == still(image("i.png", slice=3))).all()


def test_borders_that_overlap_are_refused():
    assert "overlap in a picture of 14×12" in refusal(scene(image("i.png", slice=[3, 3, 12, 9])))
