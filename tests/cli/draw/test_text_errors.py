"""Faults in paths, texts and fonts, their limits, and the font as an input of a build."""

import json
import random
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import ARCLIGHT, area, files, load, refusal, run, save, scene, still
from fonts import CANTARELL, INTER, pixel_font
from fontTools.ttLib import TTFont, newTable
from freetype_text import text


def shape(path, **fields):
    return {"type": "shape", "path": path, **fields}


@pytest.mark.parametrize(
    "field, marked, expected",
    [
        ("path", "^L0 0", "must open with M"),
        ("path", "^icon.svg", "only what stands in the d="),
        ("path", "M0 0 L5 ^Z", "L needs another number"),
        ("path", "M0 0\n\tc1 2 3 4 5^", "c needs another number, at its end"),
        ("path", "M0 0 A5 5 0 ^2 1 9 9", "A needs a flag"),
        ("path", "M0 0 ^é", 'needs a command, at "é"'),
        ("path", "M0 0 Z ^5 5", "needs a command"),
        ("path", "M0 ^1e7", "over the limit of 1000000"),
        ("path", "M0 ^-1e999", "over the limit of 1000000"),
        ("path", "M0 ^nan", "needs another number"),
        ("path", "M0 {1 + ^hq}", "hq"),
        ("text", 'é "a"\n^{hp', "no partner"),
        ("text", "{hp}^}", "no partner"),
        ("text", "a ^{}", "no expression"),
        ("text", "é\n{hp^:.1x}", "not a format"),
        ("text", "{hp^:.16f}", "not a format"),
        ("text", "{hp^:100}", "not a format"),
        ("text", "😀 {hp} {2 * ^hq}", '"hp"'),
        ("text", "{^[hp, 1]}", "2 numbers"),
        ("features", "kern, ^ligatures", "OpenType feature"),
    ],
)
@pytest.mark.parametrize("ensure_ascii", [False, True])
def test_a_fault_is_shown_at_its_line_and_column(field, marked, expected, ensure_ascii):
    layer = shape(marked) if field == "path" else {**text("a"), field: marked}
    source = json.dumps(scene(layer, params={"hp": 1}), indent=1, ensure_ascii=ensure_ascii)
    before = source.partition("^")[0].split("\n")
    Path("s.json").write_text(source.replace("^", ""), "utf-8")
    message = run("validate", "s.json", status=2).stderr
    assert message.startswith(
        f"s.json:{len(before)}:{len(before[-1]) + 1}: error: layers.0.{field}"
    )
    assert expected in message


@pytest.mark.parametrize(
    "layer, expected",
    [
        (text("HP 体力"), 'default font has no glyph for "体" (U+4F53)'),
        (text("Ax\u0301", font="p.ttf"), "(U+0301)"),
        (text("a\tb"), "control character U+0009"),
        (text("a", variations={"wght": 700}), "wght"),
        (text("a", font=INTER, variations={"wgth": 700}), '"wght"'),
        (text("a", font=INTER, variations={"wght": 901}), "100–900"),
        (text("a", font="gone.ttf"), "gone.ttf"),
        (text(1e16), "put it in quotes"),
        (text("a" * 16385), "limit of 16384 bytes"),
        (text("{1:99}" * 200), "limit of 16384 bytes"),
        (text("{t}" * 4097), "limit of 4096 expressions"),
        (text([1] * 4097), "limit of 4096 expressions"),
        (text("a", features="kern " * 65), "limit of 64 features"),
        (shape("M0 0" + " " * 2**22), "limit of 4194304 bytes"),
        (shape("M0 0", stroke=1, dash=[1] * 65), "limit of 64"),
        (shape("M0 0", stroke=1, dash=[-1]), "dash.0"),
        (shape("M0 0", amount=0.5), "stroke"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_drawn_is_refused_at_once(layer, expected):
    pixel_font("p.ttf")
    assert expected in refusal(scene(layer))


@pytest.mark.parametrize(
    "layer, expected",
    [
        (text("{-frame}", font="p.ttf"), 'no glyph for "-"'),
        (shape("M0 0 H{frame * 1e7}"), "over the limit of 1000000"),
        (shape("M0 0 H{frame * 1e6}", stroke=1, dash=[1e-9]), "limit of 4000000 straight pieces"),
    ],
)
def test_a_fault_of_a_later_frame_names_its_layer_and_leaves_no_file(layer, expected):
    pixel_font("p.ttf")
    save("s.json", scene(layer, frames=2))
    message = run("render", "s.json", "-o", "a.webp", status=2).stderr
    assert expected in message and "layers.0" in message and "frame 1" in message
    assert files() == ["p.ttf", "s.json"]


def outcome(font):
    """The status, the messages and the pixels of a text in a font of these bytes."""
    Path("f.ttf").write_bytes(font)
    save("s.json", scene(text("Ax1A", font="f.ttf", size=8), size=(32, 12)))
    words = [ARCLIGHT, "render", "s.json", "--format=raw", "-o", "-", "--quiet"]
    result = subprocess.run(words, capture_output=True)
    return result.returncode, result.stderr.decode(), result.stdout


KERNING = "feature kern { pos u0041 u0078 -128; } kern;"


def test_a_font_that_is_cut_short_is_an_error():
    for font in (Path(pixel_font("p.ttf")).read_bytes(), Path(CANTARELL).read_bytes()):
        for length in (4, 11, 12, 27, 100, *range(200, len(font), len(font) // 6), len(font) - 4):
            status, message, _ = outcome(font[:length])
            assert status == 2 and "f.ttf: the font is damaged" in message, length


def test_a_flipped_byte_of_any_table_is_told_or_changes_nothing():
    font = Path(pixel_font("p.ttf", KERNING)).read_bytes()
    sound, dice = outcome(font), random.Random(1)
    assert sound[:2] == (0, "")
    tables = TTFont("p.ttf").reader.tables
    units_in_an_em = tables["head"].offset + 18
    places = [entry.offset + dice.randrange(entry.length) for entry in [*tables.values()] * 3]
    for place in [units_in_an_em, *places]:
        result = outcome(font[:place] + bytes([font[place] ^ 0x0C]) + font[place + 1 :])
        assert result == sound or (result[0] in (0, 2) and "damaged" in result[1]), place


@pytest.mark.parametrize("tag, status", [("GPOS", 0), ("glyf", 2)])
def test_a_stale_checksum_is_an_error_only_for_the_glyphs_themselves(tag, status):
    font = bytearray(Path(pixel_font("p.ttf", KERNING)).read_bytes())
    pixels = outcome(font)[2]
    font[font.index(tag.encode()) + 4] ^= 1
    result = outcome(font)
    assert result[0] == status and f'"{tag}" does not match its checksum' in result[1]
    assert result[2] == (b"" if status else pixels)


def test_other_files_are_told_from_fonts():
    def changed(flavor=None, without=(), more=()):
        font = TTFont(pixel_font("p.ttf"), recalcBBoxes=False)
        font.flavor = flavor
        for tag in without:
            del font[tag]
        for tag in more:
            font[tag] = newTable("none")
            font[tag].data = bytes(8)
        font.save("changed")
        return Path("changed").read_bytes()

    for content, expected in [
        (b"", "it is empty"),
        (b"\x89PNG\r\n\x1a\n", "not a TTF or OTF font"),
        (b"ttcf\0\1\0\0\0\0\0\1\xff\xff\xff\xff", "damaged"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (changed("woff"), "WOFF"),
        (changed(without=["cmap"]), '"cmap" is missing'),
        (changed(without=["glyf", "loca"]), "no outlines"),
    ]:
        status, message, _ = outcome(content)
        assert status == 2 and expected in message
    status, message, _ = outcome(changed(more=["COLR"]))
    assert status == 0 and "coloured glyphs are not drawn" in message


def test_a_font_is_in_the_depfile_and_no_output_replaces_it():
    font = Path(pixel_font("f.png")).read_bytes()
    save("f.json", scene(text("A", font="f.png")))
    run("render", "f.json", "-o", "a.png", "--depfile=d")
    assert "f.png" in Path("d").read_text().split()
    for words in (["render"], ["atlas", "-o", "f"], ["render", "-o", "a.png", "--depfile=f.png"]):
        assert "would overwrite an input" in run(*words, "f.json", status=2).stderr
    assert Path("f.png").read_bytes() == font


def test_watch_follows_a_font():
    def expect(pixels):
        while "written" not in watcher.stderr.readline() or area(load("s.png")) != pixels:
            assert watcher.poll() is None

    save("s.json", scene(text("A", font=pixel_font("p.ttf"), size=8, antialias=False)))
    words = ["timeout", "60", ARCLIGHT, "render", "s.json", "--watch"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as watcher:
        try:
            expect(12)
            Path(pixel_font("new.ttf", A=["#"] * 5)).replace("p.ttf")
            expect(5)
        finally:
            watcher.terminate()


def test_the_longest_text_is_drawn_to_its_end():
    layer = text("A" * 16383 + "x", font=pixel_font("p.ttf"), size=8, align="right", outline=1)
    assert np.array_equal(still(layer), still({**layer, "text": "A" * 20 + "x"}))
