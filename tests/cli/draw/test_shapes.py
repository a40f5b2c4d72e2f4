"""The shape layer, against librsvg and against areas that are worked out here."""

import io
import os
import random
import subprocess

import numpy as np
import pytest
from conftest import area, clip, distance, group, load, rendered, scene, still, tween

SIDE = 64
SEEDS = int(os.environ.get("SEEDS", 20))
# A dash that ends within a curve is cut square to a straight piece of it, here and in Cairo.
DASH_LEVELS = 56
SVG_NAMES = {
    "path": "d",
    "color": "fill",
    "fill_rule": "fill-rule",
    "stroke": "stroke-width",
    "stroke_color": "stroke",
    "join": "stroke-linejoin",
    "miter_limit": "stroke-miterlimit",
    "cap": "stroke-linecap",
    "dash": "stroke-dasharray",
    "dash_offset": "stroke-dashoffset",
}


def shape(path, **fields):
    return {"type": "shape", "path": path, **fields}


def rsvg(body, attributes=""):
    """Drawn larger and averaged, since Cairo's own curves stray by a tenth of a pixel."""
    zoom = 6
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{SIDE}" height="{SIDE}" {attributes}>'
    png = subprocess.check_output(
        ["rsvg-convert", f"-z{zoom}"], input=f"{svg}{body}</svg>".encode()
    )
    large = load(io.BytesIO(png)).astype(np.float32)
    large[..., :3] *= large[..., 3:] / 255
    pixels = large.reshape(SIDE, zoom, -1).sum(1).reshape(SIDE, SIDE, zoom, 4).sum(2) / zoom**2
    pixels[..., :3] *= 255 / np.maximum(pixels[..., 3:], 1e-9)
    return pixels


def svg_path(layer):
    fields = {"color": "none", "stroke_color": "white"} if "stroke" in layer else {"color": "white"}
    fields.update({name: layer[name] for name in SVG_NAMES if name in layer})
    words = (f'{SVG_NAMES[name]}="{str(value).strip("[]")}"' for name, value in fields.items())
    return f"<path {' '.join(words)}/>"


def assert_like_rsvg(layer, levels=12):
    ours, theirs = still(layer), rsvg(svg_path(layer))
    assert area(theirs) > 0
    assert distance(ours, theirs) <= levels
    assert area(ours) == pytest.approx(area(theirs), rel=0.005, abs=1)


STAR = "M32 4 L49 57 L4 24 L60 24 L15 57 Z"
ZIGZAG = "M8 50 L20 14 L30 50 L56 40 L36 20"
CIRCLE = "M32 10 A22 22 0 0 1 32 54 A22 22 0 0 1 32 10 Z"


@pytest.mark.parametrize(
    "path",
    [
        "M8 8 H56 V30 L30 56 Z m4 4 v10 h10 l3.5 -7 z",
        "m8 8 40 3 5 40 -30 5 M2 60 10 50 12 62",
        "M5 5 H20 V20 Z L5 40 30 50 z l50 2 0 9",
        "M6 40 C6 4 30 4 32 30 S58 60 58 20 c0 -9 -9 -9 -9 0 s-9 9 -9 -9 -9 -9 -20 -3",
        "M4 30 Q12 4 20 30 T36 30 T52 30 q9 30 -20 20 t-20 5 -4 -9",
        "M4 30 Q12 4 20 30 S40 60 44 30 T60 10 L50 5 S30 9 30 20 Z T9 60 40 60",
        "M8,8L5.6e1,8.5.56E+2+56l-.4e2-.5-1.5.5-5.-20z",
        "\n M 8\t8\r\nL 50 , 20 30,50 ",
        "M20 20a12 9 30 0020 15a12 9 30 11-9 9.5a9,9,0,1,0-9-9",
        "M24 24 A16 10 20 0 1 40 36 M24 24 A16 10 20 1 0 40 36",
        "M24 24 A16 10 -380 0 0 40 36 M24 24 A-16 -10 20 1 1 40 36",
        "M10 30 A2 1 45 0 1 50 34 A0 9 0 0 1 30 60 A5 5 0 1 1 30 60 Z",
        "M-40 -30 L100 20 Q200 200 20 90 L30 30 Z",
    ],
)
def test_every_command_is_read_as_svg_reads_it(path):
    assert_like_rsvg(shape(path))
    assert_like_rsvg(shape(path, stroke=2))


@pytest.mark.parametrize(
    "layer",
    [
        *(shape(STAR, fill_rule=rule) for rule in ("nonzero", "evenodd")),
        *(shape(ZIGZAG, stroke=7, join=join) for join in ("miter", "round", "bevel")),
        *(shape(ZIGZAG, stroke=7, cap=cap) for cap in ("round", "square")),
        *(shape(ZIGZAG, stroke=5, miter_limit=limit) for limit in (1, 2.2, 3.3, 3.5)),
        shape(STAR, stroke=5, color="#f008", stroke_color="#00f8"),
        shape(STAR, stroke=0.3),
        # Its miter is just over the limit.
        shape(
            "M42.64 26.31a25.74 22.84 -116.32 10 -17.30 -2.15H19.93", stroke=5.33, miter_limit=3.99
        ),
        shape("M20 30 H44 H30", stroke=12, join="round"),
        shape("M20 30 H44 Z", stroke=12),
        shape("M30 30 h3 v3 h-3 z", stroke=30),
        shape("M28 32 a4 4 0 0 1 8 0", stroke=30),
        shape("M10 50 C70 5 -6 5 54 50", stroke=9),
        shape("M12 50 C12 50 20 10 32 12 C50 14 52 50 52 50 Z", stroke=9),
        shape(ZIGZAG, stroke=3, dash=[9, 3, 2], dash_offset=17.5, cap="square"),
        shape(ZIGZAG + " M4 4 H60", stroke=3, dash=[9, 5], dash_offset=-31, cap="round"),
        shape("M12 12 H52 V52 H12 Z", stroke=6, dash=[30, 10], dash_offset=15),
        shape("M12 12 H52 V52 H12 Z", stroke=6, dash=[500, 1]),
        shape(ZIGZAG, stroke=4, dash=[0, 0]),
        *(shape(ZIGZAG, stroke=5, dash=[0, 9], cap=cap) for cap in ("round", "square")),
        shape("M12 12 Z M30 30 h0 M50 50 M50 12 c0 0 0 0 0 0", stroke=9, cap="round"),
    ],
    ids=lambda layer: " ".join(map(str, list(layer.values())[1:])),
)
def test_fills_and_strokes_match_rsvg(layer):
    assert_like_rsvg(layer)


def test_a_subpath_of_no_length_has_square_caps_and_no_butt_ones():
    """As SVG prescribes. Cairo leaves the square out."""
    dots = "M12 12 Z M30 30 h0 M50 50"
    assert np.array_equal(
        still(shape(dots, stroke=8, cap="square")), still(shape("M8 8h8v8h-8z M26 26h8v8h-8z"))
    )
    assert not still(shape(dots, stroke=8), shape(dots), shape(""), shape("M9 9", stroke=8)).any()


@pytest.mark.parametrize("join", ["miter", "bevel"])
def test_a_stroke_wider_than_its_curve_has_no_holes_or_seams(join):
    """It is all that the pen passes over, as SVG prescribes. Cairo cancels what is passed twice."""
    ours = still(shape("M28 32 a4 4 0 0 1 8 0 a4 4 0 0 1 -4 4", stroke=30, join=join))
    assert distance(ours, still(shape("M13 32 A19 19 0 1 1 32 51 V43 A11 11 0 0 1 21 32"))) <= 12


def random_path(dice, commands):
    def numbers(count, low, high):
        return " ".join(f"{dice.uniform(low, high):.2f}" for _ in range(count))

    path = f"M{numbers(2, 4, 60)}"
    for letter in dice.choices(commands, k=dice.randint(2, 7)):
        is_relative = dice.random() < 0.4
        path += letter.lower() if is_relative else letter
        if letter == "A":
            path += f"{numbers(2, 2, 30)} {numbers(1, -200, 200)} {dice.getrandbits(2):02b} "
        count = {"H": 1, "V": 1, "C": 6, "S": 4, "Q": 4}.get(letter, 2)
        path += numbers(count, *((-20, 20) if is_relative else (4, 60)))
    return path + dice.choice(["", "z", f"zl{numbers(4, -20, 20)}"])


def random_stroke(dice):
    layer = shape(
        random_path(dice, "LHVCSQTA"),
        stroke=round(dice.choice([1, 3, 12]) * dice.uniform(0.5, 2), 2),
        join=dice.choice(["miter", "round", "bevel"]),
        cap=dice.choice(["butt", "round", "square"]),
    )
    if dice.random() < 0.3:
        layer["dash"] = [round(dice.uniform(2, 20), 2) for _ in range(dice.randint(1, 4))]
        layer["dash_offset"] = round(dice.uniform(-50, 50), 2)
    return layer


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_fills_match_rsvg(seed):
    dice = random.Random(seed)
    path = random_path(dice, "LHVCSQTA") + random_path(dice, "MLCA")
    assert_like_rsvg(shape(path, fill_rule=dice.choice(["nonzero", "evenodd"])))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_strokes_match_rsvg(seed):
    layer = random_stroke(random.Random(seed))
    assert_like_rsvg(layer, levels=DASH_LEVELS if "dash" in layer else 20)


@pytest.mark.parametrize("fit, ratio", [("contain", "xMidYMid"), ("stretch", "none")])
def test_a_view_box_scales_the_stroke_and_the_dashes(fit, ratio):
    layer = shape("M-3 3 Q0 -1 4 3 L0 5.5 Z", stroke=0.6, dash=[3, 0.5], color="red")
    theirs = rsvg(svg_path(layer), f'viewBox="-5 0.5 10 6" preserveAspectRatio="{ratio}"')
    assert distance(still({**layer, "view_box": [-5, 0.5, 10, 6], "fit": fit}), theirs) <= 20


@pytest.mark.parametrize(
    "fields, element",
    [
        ({}, "linearGradient"),
        (
            {"gradient_from": [0.2, 0.1], "gradient_to": [0.7, 0.9]},
            'linearGradient x1=".2" y1=".1" x2=".7" y2=".9"',
        ),
        ({"gradient_shape": "radial"}, "radialGradient"),
        (
            {"gradient_shape": "radial", "gradient_from": [0.3, 0.4], "gradient_to": [0.6, 0.8]},
            'radialGradient cx=".3" cy=".4" r=".5"',
        ),
    ],
)
def test_gradients_lie_over_the_box_of_the_curves(fields, element):
    path, stops = "M6 40 C6 -9 58 -9 58 40 L30 48 Z", {0.1: "red", 0.5: "lime", 1: "blue"}
    gradient = [{"at": at, "color": color} for at, color in stops.items()]
    svg = "".join(f'<stop offset="{at}" stop-color="{color}"/>' for at, color in stops.items())
    svg = f'<{element} id="g">{svg}</{element.split()[0]}>'
    theirs = rsvg(svg + svg_path(shape(path, color="url(#g)")))
    assert distance(still(shape(path, gradient=gradient, **fields)), theirs) <= 12
    layer = shape(path, stroke=5, join="round")
    theirs = rsvg(svg + svg_path({**layer, "stroke_color": "url(#g)"}))
    assert distance(still({**layer, "stroke_gradient": gradient, **fields}), theirs) <= 12


@pytest.mark.parametrize("fields", [{"gradient_to": [1, 1]}, {"gradient_shape": "radial"}])
def test_the_gradient_of_a_level_line_spans_its_stroke(fields):
    line = shape("M8 32 H56", stroke=12, stroke_gradient=["red", "blue"], **fields)
    box = shape("M8 26 H56 V38 H8 Z", gradient=["red", "blue"], **fields)
    assert np.array_equal(still(line), still(box))


def polygons_path(polygons):
    return "".join("M" + " ".join(f"{x} {y}" for x, y in points) + "Z" for points in polygons)


def inside_lengths(polygons, rule, side, heights):
    """For each of some level lines, how much of it lies inside the figure left of 0, 1, 2..."""
    a = np.concatenate([np.array(points, float) for points in polygons])
    b = np.concatenate([np.roll(np.array(points, float), 1, 0) for points in polygons])
    y = heights[:, None]
    turn = (a[:, 1] <= y).astype(int) - (b[:, 1] <= y)
    rise = np.where(turn, b[:, 1] - a[:, 1], 1)
    x = a[:, 0] + (y - a[:, 1]) * (b[:, 0] - a[:, 0]) / rise
    order = x.argsort(1)
    x, winding = np.take_along_axis(x, order, 1), np.take_along_axis(turn, order, 1).cumsum(1)
    is_inside = (winding % 2 if rule == "evenodd" else winding)[:, :-1, None] != 0
    return (np.diff(np.minimum(x[..., None], np.arange(side + 1)), axis=1) * is_inside).sum(1)


def exact_alpha(polygons, rule, side):
    """Sums level lines. Corners lie on sixteenths, so no line straddles a level edge."""
    lines = 256
    lengths = inside_lengths(polygons, rule, side, (np.arange(side * lines) + 0.5) / lines)
    return 255 * np.diff(lengths).reshape(side, lines, side).mean(1)


def random_polygons(seed):
    """They share a few corners, and so many edges too."""
    dice = random.Random(seed)
    corners = [(dice.randint(-40, 300) / 16, dice.randint(-40, 300) / 16) for _ in range(7)]
    return [dice.sample(corners, dice.randint(3, 6)) for _ in range(dice.randint(1, 4))]


A, B, C, D = (1.25, 2.5), (14.5, 1.125), (13.75, 14.25), (2.5, 12.0625)
POLYGONS = {
    "a shared edge": [[A, B, C], [A, C, D]],
    "a shared edge, wound oppositely": [[A, B, C], [A, D, C]],
    "twice the same": [[A, B, C, D]] * 2,
    "there and back": [[A, B, C], [C, B, A], [A, B, D]],
    "a bow tie": [[A, C, B, D]],
    "within one pixel": [[(3.125, 3.125), (3.875, 3.25), (3.125, 3.875), (3.875, 3.75)]],
    **{f"seed {seed}": random_polygons(seed) for seed in range(SEEDS // 2)},
}


@pytest.mark.parametrize("name", POLYGONS)
def test_each_pixel_has_its_exact_area(name):
    for rule in ("nonzero", "evenodd"):
        alpha = still(shape(polygons_path(POLYGONS[name]), fill_rule=rule), size=16)[..., 3]
        assert abs(alpha - exact_alpha(POLYGONS[name], rule, 16)).max() <= 1


def test_without_antialiasing_a_pixel_is_covered_if_its_centre_is():
    polygons = [[(x + 0.013, y + 0.007) for x, y in points] for points in POLYGONS["a bow tie"]]
    thin = 1e-6
    layer = shape(polygons_path(polygons))
    # Each centre is the left edge of a very narrow pixel of the figure, once that is stretched.
    expected = np.stack(
        [
            np.diff(inside_lengths(stretched, "nonzero", 1, np.arange(16) + 0.5))[:, 0].round()
            for column in range(16)
            for stretched in [[[((x - column - 0.5) / thin, y) for x, y in polygons[0]]]]
        ],
        axis=1,
    )
    assert np.array_equal(still({**layer, "antialias": False}, size=16)[..., 3], 255 * expected)
    assert np.array_equal(still(layer, size=16, antialias=False)[..., 3], 255 * expected)
    assert np.array_equal(
        still({**layer, "antialias": True}, size=16, antialias=False), still(layer, size=16)
    )


SQUARE = "M12 12 H52 V52 H12 Z"
THREE_BARS = "M8.1 10 h33.3 M8.1 30 h33.3 M8.1 50 h33.3"


@pytest.mark.parametrize("cap", ["butt", "round"])
@pytest.mark.parametrize(
    "path, amount, cut, more",
    [
        (SQUARE, 0, "", {}),
        (SQUARE, 0.25, "M12 12 H52", {}),
        (SQUARE, 0.6, "M12 12 H52 V52 H36", {}),
        (SQUARE, 0.6, "M12 12 H52 V52 H36", {"dash": [11, 7]}),
        (CIRCLE, 0.75, "M32 10 A22 22 0 1 1 10 32", {}),
        (THREE_BARS, 0.5, "M8.1 10 h33.3 M8.1 30 h16.65", {}),
        # Rounding must neither start the next part, nor leave this one open.
        (THREE_BARS, "=1 / 3 + 1e-15", "M8.1 10 h33.3", {}),
        ("M7 30 h50", "=0.4 + 1e-15", "M7 30 h10", {"dash": [10, 10]}),
        ("M8 8 h20 v20 h-20 z M36 36 h20 v20 h-20 z", 0.5, "M8 8 h20 v20 h-20 z", {}),
        ("M8 8 h20 v20 h-20 z M36 36 h20 v20 h-20 z", "=0.5 - 1e-15", "M8 8 h20 v20 h-20 z", {}),
    ],
)
def test_amount_is_the_stroke_of_the_path_cut_short(path, amount, cut, more, cap):
    pen = {"stroke": 6, "cap": cap, **more}
    filled = still(shape(path, amount=amount, track_color="transparent", **pen))
    assert distance(filled, still(shape(cut, **pen))) <= (12 if path == CIRCLE else 1)


def test_the_filled_part_replaces_the_track_and_grows_evenly():
    layer = shape(CIRCLE, stroke=8, stroke_color="#f008", track_color="#00f8", amount=tween(0, 1))
    frames = clip(scene(layer, frames=21))
    assert abs(frames[..., 3] - frames[0, ..., 3]).max() <= 4
    red = (frames[..., 0] / 255 * frames[..., 3] / 0x88).sum((1, 2))
    assert red == pytest.approx(np.linspace(0, 2 * np.pi * 22 * 8, 21), abs=1)


def test_a_path_with_expressions_is_the_path_with_their_values():
    layer = shape(["M8 8 H{w}", "l{-w / 4} {w / 3} z"], stroke=2)
    frames = clip(scene(layer, frames=2, params={"w": tween(24, 48)}))
    assert np.array_equal(frames[0], still(shape("M8 8 H24 l-6 8 z", stroke=2)))
    assert np.array_equal(frames[1], still(shape("M8 8 H48 l-12 16 z", stroke=2)))


def test_transforms_and_scale_move_the_path_and_resample_nothing():
    layer = shape(ZIGZAG, stroke=4, join="round")
    turn = "translate(35 30) rotate(25) scale(.8 -.5) translate(-32 -32)"
    theirs = rsvg(f'<g transform="{turn}">{svg_path(layer)}</g>')
    ours = still(group({**layer, "scale": [0.8, -0.5]}, rotation=25, offset=[3, -2]))
    assert distance(ours, theirs) <= 12
    large = still({**layer, "view_box": [0, 0, SIDE, SIDE]}, size=3 * SIDE)
    assert distance(rendered(scene(layer), "--scale=3"), large) <= 1


def test_blur_and_shadow_see_the_part_outside_the_canvas():
    effects = {"stroke": 5, "color": "red", "blur": 2, "shadow": {"offset": [9, 12], "blur": 1}}
    whole = still(shape(STAR, **effects), size=128)
    part = still(shape(STAR, rect=[-29, -35, 128, 128], **effects), size=32)
    assert area(part) > 300 and distance(part, whole[35:67, 29:61]) <= 1


def test_a_shape_masks_and_is_masked():
    star, disc = (still(shape(path))[..., 3] for path in (STAR, CIRCLE))
    assert abs(still(shape(STAR, mask=shape(CIRCLE)))[..., 3] - star / 255 * disc).max() <= 1


def test_far_and_huge_figures_are_as_exact_as_near_ones():
    near = still(shape(STAR, stroke=3, color="red"))
    far = shape("M900032 -899996 l17 53 -45 -33 h56 l-45 33 z", stroke=3, color="red")
    assert distance(still({**far, "view_box": [9e5, -9e5, SIDE, SIDE]}), near) <= 1
    assert not still(far).any()
    half = still(shape("M-1e6 -1e6 L1e6 1e6 H-1e6 Z"))
    assert distance(half, still(shape("M0 0 L64 64 H0 Z"))) <= 1
    assert (still(shape("M0 0 h1", stroke=1e6, cap="round")) == 255).all()


@pytest.mark.parametrize("radius", [20, 3000, 450000])
def test_a_circle_of_any_size_is_round(radius):
    """Seen at a slant, where it lies between the ends of the curves that stand for it."""
    x, y = 32 - radius * np.cos(0.17), 32 - radius * np.sin(0.17)
    path = f"M{x + radius} {y} A{radius} {radius} 0 0 1 {x - radius} {y}"
    rows, columns = (np.mgrid[: SIDE * 16, : SIDE * 16] + 0.5) / 16
    inside = (np.hypot(columns - x, rows - y) < radius) & (rows > y)
    expected = 255 * inside.reshape(SIDE, 16, SIDE, 16).mean((1, 3))
    assert abs(still(shape(path))[..., 3] - expected).max() <= 12


@pytest.mark.parametrize(
    "fields",
    [
        {"view_box": [0, 0, 0, 9]},
        {"view_box": [0, 0, 64, 64], "rect": [5, 5, 0, 9]},
        {"view_box": [0, 0, 64, 64], "rect": [5, 5, 1e-30, 1e-30]},
        {"view_box": [1e6, 1e6, 1e-8, 1e-8]},
        {"scale": [0, 1]},
    ],
)
def test_a_shape_without_room_draws_nothing(fields):
    assert not still(shape(CIRCLE, stroke=3, gradient=["red", "blue"], **fields)).any()
