"""Tints, palettes, rims and nearest scaling, against the same worked out with numpy."""

import itertools
from pathlib import Path

import numpy as np
import pytest
from conftest import (
    bar,
    clip,
    component,
    files,
    group,
    image,
    isas,
    load,
    refusal,
    rendered,
    ring,
    run,
    sabers,
    save,
    scene,
    shader,
    still,
    store,
    tween,
)
from PIL import Image, ImageSequence
from scipy import ndimage

COLORS = [(20, 12, 28), (208, 70, 72), (109, 170, 44), (89, 125, 206), (222, 238, 214)]
HEX = ["#%02x%02x%02x" % color for color in COLORS]
NOISE = np.random.default_rng(1).integers(0, 256, (70, 90, 4))
CROSS, SQUARE = ndimage.generate_binary_structure(2, 1), np.ones((3, 3), bool)


def noise(**fields):
    return image(store("noise.png", NOISE), **fields)


def colors_of(pixels):
    return set(map(tuple, np.reshape(pixels, (-1, 4)).tolist()))


def opaque(colors):
    return {(*color, 255) for color in colors} | {(0, 0, 0, 0)}


def test_tint_multiplies_and_stops_at_full():
    tinted = still(noise(tint=[2, 0.5, 1, 0.5]), size=(90, 70))
    expected = np.minimum(NOISE * [2, 0.5, 1, 0.5], 255)
    assert abs(tinted - expected)[NOISE[..., 3] > 1].max() <= 0.51


def test_an_overbright_colour_reaches_a_shader():
    Path("v.gdshader").write_text(
        "shader_type canvas_item;\nvoid fragment() { COLOR = vec4(COLOR.rgb * 0.2, 1.0); }"
    )
    for field in ("color", "tint"):
        assert colors_of(still(shader("v.gdshader", **{field: [4, 4, 4, 1]}))) == {
            (204, 204, 204, 255)
        }


def test_a_group_or_component_has_a_colour_as_well_as_a_tint():
    save("part.json", scene(bar()))
    for layer in (group(bar()), component("part.json")):
        assert colors_of(still({**layer, "color": "red"})) == {(255, 0, 0, 255)}
        assert colors_of(still({**layer, "color": "yellow", "tint": "#80ffff"})) == {
            (128, 255, 0, 255)
        }


def test_levels_are_not_taken_for_a_tint():
    assert "divide by 255" in refusal(scene(bar(tint=[255, 128, 0])))
    assert "2 is outside 0–1" in refusal(scene(bar(tint=[1, 1, 1, 2])))


@pytest.mark.parametrize("space", ["srgb", "linear"])
@pytest.mark.parametrize("cut", [0.25, 0.5])
def test_each_pixel_takes_the_nearest_colour(space, cut):
    drawn = still(
        noise(palette={"colors": HEX, "alpha_cut": cut}), size=(90, 70), color_space=space
    )
    assert colors_of(drawn) == opaque(COLORS)
    shows = NOISE[..., 3] >= 255 * cut
    assert np.array_equal(drawn[..., 3] == 255, shows)
    least = np.linalg.norm(NOISE[..., None, :3] - np.array(COLORS), axis=-1).min(-1)
    assert (np.linalg.norm(NOISE[..., :3] - drawn[..., :3], axis=-1) - least)[shows].max() < 0.5


def test_all_effects_together_stay_in_the_palette():
    layer = ring(
        glow=9,
        radius=18,
        blur=1,
        rim="gold",
        shadow={"offset": [3, 3], "blur": 2, "color": "blue"},
        palette={"colors": HEX, "dither": 1, "alpha_dither": 1},
        amount=0.7,
        color="salmon",
    )
    drawn = [clip(scene(layer), "--isa", isa) for isa in isas()]
    assert 3 < len(colors_of(drawn[0])) and colors_of(drawn[0]) <= opaque(COLORS)
    assert all(np.array_equal(other, drawn[0]) for other in drawn)


def test_dither_keeps_the_mean_and_only_ever_adds_pixels_to_its_pattern():
    grey = bar(color=tween("black", "white"), palette={"colors": ["black", "white"], "dither": 1})
    white = clip(scene(grey, size=8, frames=33))[..., 0] == 255
    assert abs(white.mean(axis=(1, 2)) - np.linspace(0, 1, 33)).max() <= 1 / 32
    assert (white[1:] >= white[:-1]).all()
    assert np.array_equal(white[:, :4, :4], white[:, 4:, 4:])


def test_less_dither_narrows_the_pattern_to_the_middle():
    grey = bar(color=tween("black", "white"), palette={"colors": ["black", "white"], "dither": 0.5})
    shares = (clip(scene(grey, size=8, frames=9))[..., 0] == 255).mean(axis=(1, 2))
    assert shares.tolist() == [0, 0, 0, 0.25, 0.5, 0.75, 1, 1, 1]


def test_alpha_is_dithered_only_on_request():
    def shown(**more):
        return (
            still(bar(color=[1, 1, 1, 0.25], palette={"colors": ["white"], **more}))[..., 3] > 0
        ).mean()

    assert (shown(dither=1), shown(alpha_dither=1)) == (0, 0.25)


GPL = "GIMP Palette\nName: Test\nColumns: 4\n#\n" + "".join(
    "%3d %3d %3d\tName 1\n" % c for c in COLORS
)
ASEPRITE = "GIMP Palette\nChannels: RGBA\n#\n0 0 0 0 Clear\n" + "".join(
    "%d %d %d 255\n" % c for c in COLORS
)


@pytest.mark.parametrize(
    "name, text",
    [
        ("p.gpl", GPL),
        ("p.GPL", "\ufeff" + GPL.replace("\n", "\r\n") + "\r\n"),
        ("p.gpl", ASEPRITE),
        ("p.hex", "\n".join(color[1:] for color in HEX)),
        ("p.hex", "\ufeff; mine\r\n" + " \r\n".join(HEX + HEX).upper()),
        ("p.png", None),
    ],
)
def test_a_file_gives_what_its_list_does(name, text):
    if text:
        Path(name).write_bytes(text.encode())
    else:
        store(
            name,
            np.kron([[(9, 9, 9, 0), *((*color, 255) for color in COLORS)]], np.ones((8, 8, 1))),
        )
    assert np.array_equal(still(noise(palette=name)), still(noise(palette=HEX)))


@pytest.mark.parametrize(
    "name, content, message",
    [
        ("p.gpl", b"GIMP Palette\n0 0 0\n300 0 0\n", "p.gpl:3:1: error: "),
        ("p.gpl", b"GIMP Palette\n0.5 0.5 0.5\n", "not a colour"),
        ("p.hex", b"ff0000\r\nff00zz", "p.hex:2:1: error: "),
        ("p.hex", b"ff0000 00ff00", "one a line"),
        ("p.hex", "ff0000".encode("utf-16"), "save it as UTF-8"),
        ("p.hex", b"", "no colours"),
        ("p.hex", b"".join(b"%06x\n" % i for i in range(257)), "limit of 256"),
        ("p.pal", b"JASC-PAL", "a .gpl, a .hex or a picture"),
    ],
    ids=range(8),
)
def test_a_bad_palette_is_refused(name, content, message):
    Path(name).write_bytes(content)
    assert message in refusal(scene(bar(palette=name)))


@pytest.mark.parametrize("count, cut", [(5, 0.5), (255, 0.5), (256, 0)])
def test_a_gif_keeps_the_colours(count, cut):
    colors = np.random.default_rng(2).integers(0, 256, (count, 3)) / 255
    layer = noise(
        palette={"colors": colors.tolist(), "dither": 1, "alpha_cut": cut},
        tint=tween("white", "silver"),
    )
    if cut == 0:
        store("noise.png", NOISE | [0, 0, 0, 255])
    content = scene(layer, size=(90, 70), frames=3)
    run("render", save("s.json", content), "-o", "s.gif")
    frames = np.array(
        [np.asarray(frame.convert("RGBA")) for frame in ImageSequence.Iterator(Image.open("s.gif"))]
    )
    assert len(colors_of(frames)) == count + (cut > 0)
    assert np.array_equal(frames * (frames[..., 3:] > 0), clip(content))


@pytest.mark.parametrize("width, corners", itertools.product([1, 2, 5, 32], ["round", "square"]))
def test_a_rim_is_the_shape_grown_by_whole_pixels(width, corners):
    solid = np.random.default_rng(width).random((180, 200)) < 0.02 / width**2
    solid[95:97, 38:42] = True  # across the canvas's edge
    picture = store("dots.png", solid[..., None] * np.array([255, 0, 0, 255]))
    rim = {"color": "blue", "width": width, "corners": corners}
    drawn = still(image(picture, rect=[-40, -40, 200, 180], rim=rim), size=(120, 100))
    grown = solid
    for step in range(width):
        grown = ndimage.binary_dilation(grown, SQUARE if corners == "square" or step % 2 else CROSS)
    expected = np.where(
        solid[..., None], [255, 0, 0, 255], grown[..., None] * np.array([0, 0, 255, 255])
    )
    assert np.array_equal(drawn, expected[40:-40, 40:-40])


def test_a_smooth_edge_leaves_no_gap_to_its_rim():
    disc = ring(radius=20.3, thickness=20.3)
    solid = still(disc)[..., 3] >= 128
    assert (still({**disc, "rim": "red"})[..., 3][ndimage.binary_dilation(solid)] == 255).all()


def test_a_rim_grows_with_the_scale_up_to_its_limit():
    content = scene(bar(rect=[12, 12, 8, 8], rim={"width": 3, "corners": "square"}), size=32)
    assert (rendered(content, "--scale", 4)[..., 3] > 0).sum() == (4 * 14) ** 2
    message = run("render", "s.json", "--scale", 11, "-o", "large.png", status=2).stderr
    assert "33 output pixels is over the limit of 32" in message and "--nearest" in message


def test_effects_that_move_on_a_still_group_are_redrawn():
    layer = group(
        ring(radius=14, blur=3),
        rim={"width": tween(12, 0), "alpha_cut": tween(0.2, 0.6)},
        tint=tween("red", [0, 2, 1, 0.7]),
        shadow={"offset": [9, 9], "blur": 1},
    )
    content = scene(layer, size=96, frames=7)
    alone = [clip(content, "--frame", frame)[0] for frame in range(7)]
    assert np.array_equal(clip(content, "--threads", 1), alone)


@pytest.mark.parametrize(
    "top, fields", [({"antialias": False}, {}), ({}, {"palette": ["white", "#2770ff"]})]
)
@pytest.mark.parametrize("width", [0.001, 0.012])
def test_a_thin_core_is_unbroken_at_every_angle(top, fields, width):
    blade = {
        "rotation": [0, 0, "=frame"],
        "length": 1,
        "core_width": width,
        "halo": 0,
        "intensity": 0,
    }
    frames = clip(scene(sabers(blade, **fields), size=48, frames=360, **top))
    for degrees, white in enumerate((frames >= 250).all(-1)):
        assert ndimage.label(white, SQUARE)[1] == 1, degrees
        length = 22 * max(abs(np.sin(np.radians(degrees))), abs(np.cos(np.radians(degrees))))
        assert abs(white.sum() - length) <= (1.5 if width < 0.01 else length + 2), degrees


def test_a_solid_hides_the_line_of_a_thin_core():
    blade = {"position": [0, -1, 0], "length": 2, "core_width": 0.001, "halo": 0, "intensity": 0}
    layer = sabers(
        blade, solids=[{"type": "sphere", "center": [0, 0, 1], "radius": 0.2, "holdout": True}]
    )
    rows = still(layer, size=48, antialias=False)[..., 3].any(axis=1)
    assert rows[4:16].all() and not rows[19:29].any() and rows[32:44].all()


@pytest.mark.parametrize("scale", [3, 2.5, 0.5])
def test_nearest_scaling_repeats_the_pixels(scale):
    content = scene(ring(amount=tween(0, 1), rim="red", radius=30), size=(80, 72), frames=4)
    run(
        "render",
        save("s.json", content),
        "--scale",
        scale,
        "--nearest",
        "--threads",
        1,
        "-o",
        "out/",
    )
    rows, columns = (
        ((np.arange(int(side * scale)) + 0.5) / scale).astype(int) for side in (72, 80)
    )
    scaled = [load(f"out/{name}") for name in files("out")]
    assert np.array_equal(scaled, clip(content)[:, rows][:, :, columns])


@pytest.mark.parametrize("name", ["pixel_saber", "pixel_hud"])
def test_the_templates_are_pixel_art(name):
    run("init", name, "-o", "s.json")
    assert run("render", "s.json", "-o", "out/").stderr.count("warning") == 0
    for variant, frames in itertools.groupby(files("out"), lambda file: file.split("_")[1]):
        pixels = np.array([load(f"out/{frame}") for frame in frames])
        assert len(np.unique(pixels.astype(np.uint8).view(np.uint32))) <= 9, variant
        assert set(np.unique(pixels[..., 3])) == {0, 255}, variant
        if name == "pixel_saber":
            assert not pixels[:, [0, -1], :, 3].any() and not pixels[:, :, [0, -1], 3].any()
