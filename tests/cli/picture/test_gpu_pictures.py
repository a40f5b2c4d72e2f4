"""Edges that moved by under a pixel, and slips that explain a whole difference."""

import itertools
import json
from pathlib import Path

import numpy as np
import pytest
from conftest import bar, group, load, ring, run, save, scene, still, store
from PIL import Image, ImageDraw, ImageFont

GROUNDS = ["#203040", "transparent"]


def hud(ground, offset=(0, 0), antialias=True, text="HP 73 / 100", ticks=12, **gauge):
    layers = [
        ring(
            rect=[10, 10, 80, 80], radius=34, thickness=9, **{"glow": 6, "color": "#3d5", **gauge}
        ),
        bar(rect=["=100 + 6 * i", 32, 1, 8], repeat=ticks, color="white"),
        bar(rect=[190, 80, 1, 1], color="white"),
        {"type": "text", "text": text, "size": 11, "align": "left", "rect": [100, 44, 99, 20]},
    ]
    return still(
        group(*layers, offset=offset), size=(200, 104), background=ground, antialias=antialias
    )


def diff(a, b, *flags, status):
    result = run("diff", store("a.png", a), store("b.png", b), "--json", *flags, status=status)
    return {**json.loads(result.stdout), "text": result.stderr}


@pytest.mark.parametrize("ground", GROUNDS)
def test_any_move_of_under_a_pixel_is_forgiven(ground):
    dice = np.random.default_rng(15)
    for start, move in [((0, 0), (0.5, 0.5)), *dice.uniform(-0.95, 0.95, (12, 2, 2))]:
        a, b = hud(ground, list(start)), hud(ground, list(np.add(start, move)))
        result = diff(a, b, "--forgive-edges", status=0)
        assert result["forgiven_pixels"] == diff(a, b, status=1)["differing_pixels"]


@pytest.mark.parametrize("ground", GROUNDS)
@pytest.mark.parametrize(
    "change",
    [
        {"glow": 0},
        {"color": "#33d555"},
        {"amount": 0.99},
        {"text": "HP 78 / 100"},
        {"ticks": 11},
        {"offset": [1, 0]},
        {"offset": [0, 1.6]},
    ],
)
def test_a_real_change_is_not(ground, change):
    diff(hud(ground), hud(ground, **change), "--forgive-edges", status=1)


@pytest.mark.parametrize("ground", GROUNDS)
@pytest.mark.parametrize(
    "layer", [ring(inner_ratio=2, size=0.8), bar(rect=[12, 20, 40, 24], rotation=7)]
)
def test_lost_anti_aliasing_is_not(ground, layer):
    smooth, jagged = (still(layer, background=ground, antialias=on) for on in (True, False))
    assert diff(smooth, jagged, "--forgive-edges", status=1)["differing_pixels"] > 20
    moved = still({**layer, "offset": [0.4, 0.3]}, background=ground, antialias=False)
    diff(jagged, moved, "--forgive-edges", status=0)


def draw_digits(painter, size):
    """Writes 0.png to 9.png."""
    if painter == "arclight":
        variants = {str(digit): {"layers.0.text": f"1{digit}0"} for digit in range(10)}
        text = {"type": "text", "text": "", "size": size}
        run(
            "render",
            save("s.json", scene(text, size=(40, 20), variants=variants)),
            "-o",
            "{variant}.png",
        )
        return
    font = ImageFont.truetype("/usr/share/fonts/truetype/dejavu/DejaVuSansMono-Bold.ttf", size)
    for digit in range(10):
        picture = Image.new("RGB", (24, 20), "#222")
        draw = ImageDraw.Draw(picture)
        draw.fontmode = {"hinted": "L", "bitmap": "1"}[painter]
        draw.text((6, 2), str(digit), "white", font)
        picture.save(f"{digit}.png")


@pytest.mark.parametrize("painter", ["arclight", "hinted", "bitmap"])
def test_no_changed_digit_is_forgiven(painter):
    for folder in ("g", "shots"):
        Path(folder).mkdir()
    for size in range(8, 15):
        draw_digits(painter, size)
        for before, after in itertools.permutations(range(10), 2):
            for folder, digit in (("g", before), ("shots", after)):
                Path(folder, f"{size}_{before}{after}.png").write_bytes(
                    Path(f"{digit}.png").read_bytes()
                )
    words = ["check", "--pictures=shots", "--golden=g", "--forgive-edges", "--tolerance=2"]
    assert run(*words, status=1).stderr.endswith("goldens: 0 passed, 630 failed\n")


@pytest.mark.parametrize("mode", ["L", "1"])
@pytest.mark.parametrize(
    "box, ink", [({"fill": "#5ac85a"}, "white"), ({"outline": "white"}, "grey")]
)
def test_a_strong_edge_nearby_hides_no_changed_digit(mode, box, ink):
    for folder in ("g", "shots"):
        Path(folder).mkdir()
    for size, digits in itertools.product((9, 11, 14), itertools.combinations(range(10), 2)):
        font = ImageFont.truetype("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", size)
        for folder, digit in zip(("g", "shots"), digits):
            picture = Image.new("RGB", (40, 24), "#222")
            draw = ImageDraw.Draw(picture)
            draw.fontmode = mode
            _, top, _, bottom = draw.textbbox((4, 4), "100", font)
            draw.rectangle((1, top - 2, 38, bottom + 1), **box)
            draw.text((4, 4), f"1{digit}0", ink, font)
            picture.save(f"{folder}/{size}_{digits}.png")
    words = ["check", "--pictures=shots", "--golden=g", "--forgive-edges", "--tolerance=2"]
    assert run(*words, status=1).stderr.endswith("goldens: 0 passed, 135 failed\n")


Y, X = np.mgrid[:32, :32]
DEPTH = np.minimum(np.minimum(X, 31 - X), np.minimum(Y, 31 - Y))


@pytest.mark.parametrize(
    "before, after",
    [
        (DEPTH == 6, abs(DEPTH - 6) <= 1),
        (DEPTH == 6, abs(DEPTH - 6.5) <= 1),
        (abs(DEPTH - 6.5) <= 1, abs(DEPTH - 6.5) <= 2),
        (abs(DEPTH - 6) <= 1, abs(DEPTH - 6) <= 2),
        (X % 2, Y % 2),
        (X % 2, (X + Y) % 2),
        (X % 4 < 2, Y % 4 < 2),
        ((X + Y) % 3 == 0, (X - Y) % 3 == 0),
        (X == 9, (X == 9) * 0.75),
    ],
)
def test_a_thicker_border_or_a_turned_pattern_is_not(before, after):
    diff(255.0 * before, 255.0 * after, "--forgive-edges", status=1)
    diff(255.0 * after, 255.0 * before, "--forgive-edges", status=1)


def test_the_outline_of_a_sprite_may_jump_while_its_texture_slides():
    def sprite(move):
        texture = 180 + 60 * np.sin((X - move) * 1.3) * np.cos((Y - move) * 0.9)
        return np.where((abs(X - move - 15.5) < 9) & (abs(Y - move - 15.5) < 9), texture, 30)

    diff(sprite(0.3), sprite(0.7), "--forgive-edges", status=0)


def test_an_upright_edge_may_move_onto_the_side_of_a_pixel():
    soft, hard = (still(bar(rect=[10 + move, 10 - move, 30, 20], color="red")) for move in (0.4, 0))
    diff(soft, hard, "--forgive-edges", "-o", "d.png", status=0)
    assert list(load("d.png")[20, 10]) == [64, 192, 96, 255]


def times_alpha(pixels):
    return np.dstack([pixels[..., :3].astype(int) * pixels[..., 3:] // 255, pixels[..., 3]])


@pytest.mark.parametrize(
    "slip, words, only",
    [
        (times_alpha, "only premultiplied by alpha", {"premultiplied": "actual"}),
        (lambda p: p[::-1], "only flipped vertically:", {"flipped": True}),
        (lambda p: np.roll(p, 1, 1), "only shifted one pixel right:", {"shift": [1, 0]}),
        (lambda p: np.roll(p, (-1, -1), (0, 1)), "left and up:", {"shift": [-1, -1]}),
        (
            lambda p: times_alpha(p[::-1]),
            "flipped vertically, and premultiplied",
            {"flipped": True, "premultiplied": "actual"},
        ),
    ],
)
def test_a_slip_is_named_if_it_explains_all(slip, words, only):
    picture = hud("transparent")
    slipped = slip(picture).copy()
    result = diff(picture, slipped, status=1)
    assert words in result["text"]
    assert result["only"] == {"flipped": False, "shift": [0, 0], "premultiplied": None, **only}
    slipped[50, 195] = 200
    assert diff(picture, slipped, status=1)["only"] is None
    assert diff(picture, slipped, "--ignore=195,50,1,1", status=1)["only"] == result["only"]


def test_no_slip_is_made_up():
    assert (
        "no longer premultiplied"
        in diff(times_alpha(hud("transparent")), hud("transparent"), status=1)["text"]
    )
    flat = np.full((9, 9, 4), 255)
    marked = flat.copy()
    marked[0, 4, 0] = 0
    assert (
        diff(flat, marked, status=1)["only"] is None
        and diff(marked, flat, status=1)["only"] is None
    )


def test_the_picture_shows_what_is_ignored():
    a = np.full((16, 16, 4), 255)
    b = np.where(np.arange(16)[:, None] < 9, [9, 9, 9, 255], a)
    result = diff(a, b, "--ignore=0,0,8,16", "-o", "d.png", status=1)
    assert (result["ignored_pixels"], result["differing_pixels"]) == (128, 16)
    assert (
        len(np.unique(load("d.png")[:, :8].reshape(-1, 4), axis=0)) == 2
        and load("d.png")[3, 8, 1] == 0
    )
