"""Styled rings, bars and images, by properties that do not come from arclight's own output."""

import numpy as np
import pytest
from conftest import area, clip, distance, image, keys, ring, scene, still, store, tween

RECT = [8, 24, 48, 16]


def band(**fields):
    return ring(**{"radius": 28, "thickness": 8, "track_color": "transparent", **fields})


def bar(**fields):
    return {"type": "bar", "rect": RECT, "track_color": "transparent", **fields}


DONUT, DISC = np.pi * (28**2 - 20**2), np.pi * 28**2
CAPS = 64 - np.pi * 16  # what two round ends of a band lack


@pytest.mark.parametrize(
    "layer, expected",
    [
        (band(), DONUT),
        (band(thickness=0.25), np.pi * (28**2 - 27.75**2)),
        (band(thickness=99), DISC),
        (band(thickness=28, amount=0.3, start_angle=11), 0.3 * DISC),
        (band(thickness=28, arc=300, amount=0.9), 0.75 * DISC),
        (band(arc=270, amount=0.5, direction="counterclockwise"), 0.375 * DONUT),
        (band(segments=5, gap=3), DONUT - 5 * 3 * 8),
        (band(segments=4, gap=3, amount=0.75, start_angle=20), 0.75 * (DONUT - 4 * 3 * 8)),
        (band(segments=7, gap=0), DONUT),
        (band(cap="round", amount=0.6), 0.6 * DONUT - CAPS),
        (band(fill="center", arc=200, amount=0.4), 0.4 * 200 / 360 * DONUT),
        (band(fill="both_ends", amount=0.4), 0.4 * DONUT),
        (band(outline=2), np.pi * (30**2 - 18**2)),
        (
            band(radius=16, capacity=2.5, outer_thickness=0.5, outer_gap=0.25),
            np.pi * (16**2 - 8**2 + 22**2 - 18**2 + (28**2 - 24**2) / 2),
        ),
        (
            band(radius=16, capacity=3, amount=1.25, outer_thickness=0.5, outer_gap=0.25),
            np.pi * (16**2 - 8**2 + (22**2 - 18**2) / 4),
        ),
        (bar(amount=0.37), 0.37 * 48 * 16),
        (bar(segments=4, gap=4, amount=0.3), 0.3 * 36 * 16),
        (bar(corner_radius=5), 48 * 16 - (4 - np.pi) * 25),
        (bar(cap="round", amount=0.5), 24 * 16 - (4 - np.pi) * 64),
        (bar(fill="both_ends", amount=0.99), 0.99 * 48 * 16),
        (bar(outline=3), 48 * 16 + 128 * 3 + np.pi * 9),
        (bar(rotation=33, scale=0.7), 0.49 * 48 * 16),
    ],
)
def test_area(layer, expected):
    assert area(still(layer)) == pytest.approx(expected, rel=0.004)


def test_a_style_keeps_the_wheel_where_it_was():
    assert (
        distance(
            *(
                still(ring(amount=0.6, size=0.8, **more), size=(64, 40))[..., [3, 3, 3, 3]]
                for more in ({}, {"arc": 359.99})
            )
        )
        < 40
    )
    assert (
        area(still(ring(capacity=3))) > 0.7 * np.pi * 32**2
        and not still(ring(capacity=3))[0, :24].any()
    )


@pytest.mark.parametrize("make", [band, bar])
@pytest.mark.parametrize("fields", [{}, {"segments": 3}, {"fill": "center"}, {"fill": "both_ends"}])
def test_round_caps_stay_inside_the_value(make, fields):
    rounded, square = (
        clip(scene(make(cap=cap, amount=tween(0, 1), **fields), frames=501))[..., 3]
        for cap in ("round", "butt")
    )
    assert not rounded[0].any() and (np.diff(rounded.sum(axis=(1, 2))) >= 0).all()
    assert not ((rounded > 64) & (square == 0)).any()
    assert (rounded[500] - rounded[490]).max() > 100  # 98 % does not look full
    assert (
        rounded[500]
        == still(make(cap="round", amount=0, **{**fields, "track_color": "white"}))[..., 3]
    ).all()


def test_a_round_cap_is_a_circle():
    y, x = np.mgrid[:64, :64] + 0.5
    angle = np.pi / 2 - np.arcsin(8 / 20)  # the cap's centre, 8 from the end at 3 o'clock
    away = np.hypot(x - 32 - 20 * np.sin(angle), y - 32 + 20 * np.cos(angle)) - 8
    beyond = np.arctan2(x - 32, 32 - y) > angle
    assert (
        abs(
            still(band(thickness=16, cap="round", amount=0.25))[..., 3]
            - 255 * np.clip(0.5 - away, 0, 1)
        )[beyond].max()
        < 16
    )


@pytest.mark.parametrize("make", [band, bar])
@pytest.mark.parametrize("fill", ["center", "both_ends"])
def test_filling_from_both_sides_is_symmetric(make, fill):
    pixels = still(
        make(
            fill=fill,
            amount=0.55,
            target=0.3,
            segments=5,
            cap="round",
            glow=5,
            gradient=["red", "blue"],
        )
    )
    assert distance(pixels, pixels[:, ::-1]) <= 1.5


@pytest.mark.parametrize("direction, turns", [("up", 1), ("left", 2), ("down", 3)])
def test_bar_directions(direction, turns):
    fields = {
        "rect": [8, 8, 48, 48],
        "amount": 0.6,
        "target": 0.2,
        "color": "red",
        "corner_radius": 6,
    }
    assert (
        distance(still(bar(direction=direction, **fields)), np.rot90(still(bar(**fields)), turns))
        <= 1
    )


def test_gradients():
    stops = ["black", {"at": 0.25, "color": "white"}, "red"]
    along = (np.arange(48) + 0.5) / 48
    assert (
        abs(
            still(bar(gradient=stops))[32, 8:56, 1] - np.interp(along, [0, 0.25, 1], [0, 255, 0])
        ).max()
        < 0.6
    )
    assert still(bar(gradient=stops, gradient_mode="value", amount=0.5))[32, 10].tolist() == [
        255,
        170,
        170,
        255,
    ]
    pixels = still(band(gradient=["black", "white"]), size=65)
    assert [pixels[y, x, 0] for y, x in ((32, 56), (56, 32), (32, 8), (8, 32))] == pytest.approx(
        [64, 128, 191, 128], abs=1
    )


def test_the_glow_fades_out_around_the_filled_part_only():
    alpha = still(bar(glow=8, amount=0.5))[..., 3]
    assert (np.diff(alpha[16:25, 16]) >= 0).all() and alpha[23, 16] > 100
    assert not alpha[:16].any() and not alpha[:, 40:].any()
    assert not still(bar(glow=8, amount=0)).any()
    empty_side = still(band(glow=6, segments=4, gap=14, amount=0.25))[:, :32]
    assert not empty_side.any()


def test_target_runs_on_through_the_outer_rings():
    pixels = still(
        band(radius=16, capacity=2, amount=1.5, target=0.75, color="lime", target_color="red")
    )
    assert [pixels[y, x, :2].tolist() for y, x in ((32, 44), (24, 23), (32, 50), (32, 13))] == [
        [0, 255],
        [255, 0],
        [255, 0],
        [0, 0],
    ]


def test_without_antialiasing_there_are_no_partial_pixels():
    for layer in (
        band(segments=3, cap="round", amount=0.5),
        bar(rect=[3.5, 3.5, 20, 9], corner_radius=3),
    ):
        assert np.unique(still(layer, antialias=False)[..., 3]).tolist() == [0, 255]


def test_a_follower_trails_a_hit():
    hit = keys((0, 1), (0.2, 0.25), ease="hold")
    layer = bar(
        target=hit, amount={"follow": "target", "delay": 0.2, "duration": 0.4, "ease": "quad_in"}
    )
    shares = area(clip(scene(layer, animation={"fps": 10}))) / (48 * 16)
    assert shares == pytest.approx(
        [1] * 5 + [1 - 0.75 * t * t for t in (0.25, 0.5, 0.75, 1)], abs=0.001
    )
    late = bar(amount={"follow": "hp.amount", "delay": 0.1})
    shares = area(
        clip(
            scene(
                bar(id="hp", amount=tween(0, 1), opacity=0),
                late,
                animation={"fps": 10, "frames": 5},
            )
        )
    ) / (48 * 16)
    assert shares == pytest.approx([0, 0, 0.25, 0.5, 0.75], abs=0.001)


@pytest.mark.parametrize("side", [7, 20, 37, 64])
@pytest.mark.parametrize("rotation", [0, 25])
def test_images_shrink_without_aliasing(side, rotation):
    stripes = np.tile(np.where(np.arange(600) % 3 == 0, 255, 0), (600, 1))
    pixels = still(
        image(store("a.png", stripes), rotation=rotation, scale=1.5 if rotation else 1), size=side
    )
    assert abs(pixels[1:-1, 1:-1, 0] - 85).max() <= 12


def test_nearest_keeps_pixels_square():
    art = np.random.default_rng(0).integers(1, 256, (8, 8, 4))
    for antialias in (True, False):
        assert (
            still(image(store("a.png", art), filter="nearest"), size=56, antialias=antialias)
            == art.repeat(7, 0).repeat(7, 1)
        ).all()


def test_layers_move_scale_and_turn_about_their_anchor():
    art = np.random.default_rng(0).integers(1, 256, (4, 10, 4))
    layer = image(
        store("a.png", art),
        rect=[20, 30, 10, 4],
        anchor=[0, 0],
        rotation=90,
        scale=2,
        offset=[5, -10],
        filter="nearest",
    )
    expected = np.zeros((64, 64, 4))
    expected[20:40, 17:25] = np.rot90(art, -1).repeat(2, 0).repeat(2, 1)
    assert (still(layer) == expected).all()
    assert (
        distance(still(ring(amount=0.3, rotation=50)), still(ring(amount=0.3, start_angle=50))) <= 1
    )
    assert (
        distance(
            still(ring(amount=0.3, scale=[-1, 1])),
            still(ring(amount=0.3, direction="counterclockwise")),
        )
        <= 1
    )
    assert not still(ring(scale=0)).any()


@pytest.mark.parametrize(
    "layer",
    [bar(segments=5), band(segments=5), band(radius=20, thickness=10, capacity=2, outer_gap=0.2)],
)
def test_outlines_that_meet_leave_no_seam(layer):
    y, x = np.mgrid[:64, :64] - 31.5
    inside = (
        (abs(x) < 24) & (abs(y) < 8) if layer["type"] == "bar" else abs(np.hypot(x, y) - 23) < 2.2
    )
    assert still({**layer, "outline": 1})[inside, 3].min() >= 250


def test_the_glow_has_the_colour_of_the_part_beside_it():
    pixels = still(bar(color="lime", target_color="red", target=0.5, glow=6))
    assert pixels[22, 14, :3].tolist() == [0, 255, 0] and pixels[22, 50, :3].tolist() == [255, 0, 0]


def test_gaps_never_swallow_the_gauge_and_a_colour_override_beats_a_gradient():
    assert area(still(bar(segments=50))) == pytest.approx(0.25 * 48 * 16, rel=0.1)
    assert (
        clip(scene(bar(gradient=["red", "blue"])), "--set=layers.0.color=gold")
        == still(bar(color="gold"))
    ).all()
