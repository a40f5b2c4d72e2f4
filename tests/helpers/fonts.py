"""Fonts for the tests of text: Debian's, and small ones that are built here."""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

DEJAVU = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
BOLD = "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf"
MONO = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf"
SERIF = "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf"
CANTARELL = "/usr/share/fonts/opentype/cantarell/Cantarell-Regular.otf"
INTER = "/usr/share/fonts/truetype/inter-vf/Inter-roman.var.ttf"

# Rows from the top. An em has 8 pixels, of which 2 lie under the baseline.
PIXELS = {
    "A": [".##.", "#..#", "####", "#..#", "#..#"],
    "x": ["...", "...", "#.#", ".#.", "#.#"],
    "中": ["..#..", "#####", "#.#.#", "#####", "..#.."],
    "1": ["#"] * 5,
    **{digit: ["###", "#.#", "#.#", "#.#", "###"] for digit in "023456789"},
    " ": [".."] * 5,
}
PIXEL = 128


def pixel_glyph(rows):
    pen = TTGlyphPen(None)
    for y, row in enumerate(reversed(rows)):
        for x in (x for x, mark in enumerate(row) if mark == "#"):
            pen.moveTo((x * PIXEL, y * PIXEL))
            for right, up in ((0, 1), (1, 1), (1, 0)):
                pen.lineTo(((x + right) * PIXEL, (y + up) * PIXEL))
            pen.closePath()
    return pen.glyph()


def pixel_font(path, features="", **changed):
    """Each glyph is followed by one clear column."""
    designs = {f"u{ord(letter):04X}": rows for letter, rows in {**PIXELS, **changed}.items()}
    designs = {".notdef": ["#"], **designs}
    builder = FontBuilder(8 * PIXEL)
    builder.setupGlyphOrder(list(designs))
    builder.setupCharacterMap({int(name[1:], 16): name for name in list(designs)[1:]})
    builder.setupGlyf({name: pixel_glyph(rows) for name, rows in designs.items()})
    builder.setupHorizontalMetrics(
        {name: ((len(rows[0]) + 1) * PIXEL, 0) for name, rows in designs.items()}
    )
    builder.setupHorizontalHeader(ascent=6 * PIXEL, descent=-2 * PIXEL)
    builder.setupNameTable({"familyName": "Pixels", "styleName": "Regular"})
    builder.setupPost()
    if features:
        builder.addOpenTypeFeatures(features)
    builder.save(path)
    return path
