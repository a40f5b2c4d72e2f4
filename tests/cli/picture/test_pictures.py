"""Which files are read as pictures, and what is said of them."""

import io
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from atlas_readers import read_json, rebuild
from conftest import image, load, run, save, scene, shader, still, store, sweep
from icc_profiles import CURVE, P3, SRGB, formula, profile, table
from PIL import Image, ImageCms
from png_parts import END, assemble, header, write

GREYS = np.random.default_rng(2).integers(0, 256, (5, 7), np.uint8)


# RGB has a decoder of its own; grey goes through libpng.
@pytest.fixture(params=[3, 1], ids=["rgb", "grey"])
def parts(request):
    """The header and the rows of the picture in plain.png."""
    store("plain.png", GREYS)
    rows = b"".join(b"\0" + row.repeat(request.param).tobytes() for row in GREYS)
    return header(7, 5, color_type=request.param - 1), rows


def diff_with(data, status=0):
    Path("a.png").write_bytes(data)
    return run("diff", "plain.png", "a.png", status=status).stderr


def test_what_browsers_tolerate(parts):
    head, rows = parts
    pixels = (b"IDAT", zlib.compress(rows))
    endless = assemble([head, pixels])
    for data in [
        assemble([head, (b"IDAT", zlib.compress(rows + b"\x09")), END]),
        assemble([head, (b"IDAT", zlib.compress(rows * 9000)), END]),
        assemble([head, (b"IDAT", zlib.compress(rows * 2))]),
        assemble([head, (b"IDAT", pixels[1] + b"spare"), END]),
        assemble([head, pixels, (b"IDAT", b"spare"), END]),
        assemble([head, pixels, END]) + b"trailing bytes" * 9,
        assemble([head, pixels, END])[:-3],
        assemble([head, pixels, (b"tEXt", b"Title\0cut short")])[:-7],
        endless,
        endless + bytes(40),
        endless + b"trailing bytes",
    ]:
        assert diff_with(data) == "plain.png and a.png: no pixel differs\n"


def test_missing_pixels_and_bad_checksums_are_refused(parts):
    head, rows = parts
    data = zlib.compress(rows)
    endless = assemble([head, (b"IDAT", data)])
    for bad in [
        *(endless[:length] for length in range(len(endless))),
        endless[:-1] + bytes([endless[-1] ^ 1]),
        assemble([head, (b"IDAT", data[:20])]),
        assemble([head, (b"IDAT", zlib.compress(rows[:-1]))]),
        assemble([head, (b"IDAT", data[:-4] + bytes(4))]),
    ]:
        message = diff_with(bad, status=2)
        assert "not a valid PNG" in message and "LFS" not in message


def test_surplus_does_not_hide_a_bad_checksum():
    data = zlib.compress(bytes(50))[:-4] + bytes(4)
    write("a.png", [header(1, 1), (b"IDAT", data), END])
    assert "damaged" in run("diff", "a.png", "a.png", status=2).stderr


@pytest.mark.parametrize("kind", ["GIF", "BMP", "TIFF", "CgBI", "LFS"])
def test_other_files_are_named(kind):
    if kind == "CgBI":
        write("a.png", [(b"CgBI", b"\x50\x00\x20\x06"), header(1, 1), (b"IDAT", b"?"), END])
    elif kind == "LFS":
        Path("a.png").write_text("version https://git-lfs.github.com/spec/v1\noid sha256:0\n")
    else:
        Image.fromarray(GREYS).save("a.png", kind)
    message = run("diff", "a.png", "a.png", status=2).stderr
    assert kind in message and ("git lfs pull" in message) == (kind == "LFS")


def embedded(profile, name=b"sRGB"):
    return b"iCCP", name + b"\0\0" + zlib.compress(profile)


def gamma(value):
    return b"gAMA", struct.pack(">I", value)


def chromaticities(*red_and_green):
    return b"cHRM", struct.pack(">8I", 31269, 32899, *red_and_green, 15000, 5999)


LEVELS = np.linspace(0, 1, 26)
TABLE = table(*65535 * np.where(LEVELS > 0.04, ((LEVELS + 0.055) / 1.055) ** 2.4, LEVELS / 12.92))
LITTLE_CMS = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
SRGB_CHUNK = (b"sRGB", b"\0")
COLOR_CASES = {
    "LittleCMS": ([embedded(LITTLE_CMS, b"ICC profile")], None),
    "table": ([embedded(profile(TABLE, SRGB), b"Photoshop ICC profile")], None),
    "profile of gamma 2.2": ([embedded(profile(table(563), SRGB))], None),
    "grey": ([embedded(profile(CURVE))], None),
    "ImageMagick": ([gamma(45455), chromaticities(63999, 33001, 30000, 60000)], None),
    "rounded gamma": ([gamma(45000)], None),
    "sRGB overrules gamma": ([gamma(100000), SRGB_CHUNK], None),
    "sRGB code points": ([(b"cICP", bytes([1, 13, 0, 1])), embedded(profile(CURVE, P3))], None),
    "unreadable profile": ([(b"iCCP", b"name\0\0?")], None),
    "P3 named sRGB": ([embedded(profile(CURVE, P3)), SRGB_CHUNK], "iCCP"),
    "linear table": ([embedded(profile(table(), SRGB))], "iCCP"),
    "linear formula": ([embedded(profile(formula(0, 1), SRGB))], "iCCP"),
    "grey of gamma 1.8": ([embedded(profile(table(461)))], "iCCP"),
    "cut profile": ([embedded(profile(TABLE, SRGB)[:200])], "iCCP"),
    "P3 code points": ([(b"cICP", bytes([12, 13, 0, 1])), SRGB_CHUNK], "cICP"),
    "Adobe RGB": ([gamma(45471), chromaticities(64000, 33000, 21000, 71000)], "cHRM"),
    "linear": ([gamma(100000), chromaticities(64000, 33000, 30000, 60000)], "gAMA"),
    "gamma 1.8": ([gamma(55556)], "gAMA"),
}


@pytest.mark.parametrize("case", COLOR_CASES)
def test_in_diff_colors_other_than_srgb_get_a_warning_and_stay_as_they_are(parts, case):
    (head, rows), (chunks, culprit) = parts, COLOR_CASES[case]
    message = diff_with(assemble([head, *chunks, (b"IDAT", zlib.compress(rows)), END]))
    if culprit:
        assert f"a.png: warning: its colour profile ({culprit}) is not sRGB" in message
    else:
        assert "warning" not in message


@pytest.mark.parametrize("command", ["validate", "render", "atlas"])
def test_a_scene_warns_once_of_a_picture_that_is_not_srgb(command):
    linear = (b"gAMA", struct.pack(">I", 100000))
    write("i.png", [header(1, 1), linear, (b"IDAT", zlib.compress(bytes(5))), END])
    names = [save(f"{n}/{n}.json", scene(sweep(image="../i.png"))) for n in "ab"]
    assert run(command, *names).stderr.count("i.png: warning: its colour profile (gAMA)") == 1


ART = np.random.default_rng(4).integers(0, 256, (16, 24, 4), np.uint8) | np.uint8([0, 0, 0, 128])
ADOBE = [(0.6097, 0.3111, 0.0195), (0.2053, 0.6257, 0.0609), (0.1492, 0.0632, 0.7446)]
# What a file says, and the profile that means the same.
MATRIX_CASES = {
    "Display P3": ([embedded(profile(CURVE, P3))], profile(CURVE, P3)),
    "P3 by a table": ([embedded(profile(TABLE, P3))], profile(TABLE, P3)),
    "linear": ([embedded(profile(table(), SRGB))], profile(table(), SRGB)),
    "P3 code points": (COLOR_CASES["P3 code points"][0], profile(CURVE, P3)),
    "Adobe RGB": (COLOR_CASES["Adobe RGB"][0], profile(table(563), ADOBE)),
}


def write_art(chunks):
    rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in ART))
    return write("art.png", [header(24, 16), *chunks, (b"IDAT", rows), END])


@pytest.mark.parametrize("case", MATRIX_CASES)
def test_art_is_converted_as_little_cms_does(case):
    chunks, meaning = MATRIX_CASES[case]
    source, srgb = (io.BytesIO(data) for data in (meaning, LITTLE_CMS))
    not_approximated = 0x100
    expected = ImageCms.profileToProfile(Image.fromarray(ART), source, srgb, flags=not_approximated)
    drawn = still(image(write_art(chunks)), size=(24, 16))
    assert abs(drawn - np.asarray(expected)).max() <= 1 and abs(drawn - ART).max() > 20
    assert "warning" not in run("atlas", "art.png", "-o", "a").stderr
    assert (rebuild(read_json()["art"][0], load("a.png")) == drawn).all()


def test_a_sampler_stays_as_an_engine_reads_it():
    Path("s.gdshader").write_text(
        "shader_type canvas_item; uniform sampler2D art;"
        "void fragment() { COLOR = texture(art, UV); }"
    )
    layer = shader("s.gdshader", uniforms={"art": write_art(MATRIX_CASES["Display P3"][0])})
    assert abs(still(layer, size=(24, 16)) - ART).max() <= 1


@pytest.mark.parametrize("case", ["profile of gamma 2.2", "linear", "grey of gamma 1.8"])
def test_art_without_a_matrix_of_its_own_stays_as_it_is(case):
    assert (still(image(write_art(COLOR_CASES[case][0])), size=(24, 16)) == ART).all()


@pytest.mark.parametrize(
    "alphas, indices, expected",
    [
        (b"\0\xff\0", b"\0\1", "(tRNS) breaks"),
        (b"\0", b"\0\2", "beyond its palette"),
        (b"\0", b"\0\1", None),
    ],
)
def test_a_palette_that_loses_its_alpha_is_named(alphas, indices, expected):
    palette = [(b"PLTE", bytes(range(6))), (b"tRNS", alphas)]
    pixels = (b"IDAT", zlib.compress(b"\0" + indices))
    write("p.png", [header(2, 1, color_type=3), *palette, pixels, END])
    save("s.json", scene(image("p.png")))
    for words in (["atlas", "p.png"], ["validate", "s.json"], ["diff", "p.png", "p.png"]):
        message = run(*words).stderr
        assert expected in message if expected else "warning" not in message
