"""Text as FreeType and Raqm draw it, by way of Pillow."""

import numpy as np
from conftest import still
from PIL import Image, ImageDraw, ImageFont

LEFT, BASELINE = 12, 80
CANVAS = (640, 112)


def text(words, **fields):
    return {"type": "text", "text": words, **fields}


def our_line(words, **fields):
    """Alpha, with the line's origin at LEFT and BASELINE."""
    place = {"rect": [LEFT, 0, 9, BASELINE], "align": "left", "valign": "baseline"}
    return still(text(words, **{**place, **fields}), size=CANVAS)[..., 3]


def their_line(words, font, size, axes=None, **options):
    """Pillow always hints. Drawn with an em of some 500 pixels and averaged, that moves nothing."""
    zoom = round(500 / size)
    face = ImageFont.truetype(font, size * zoom, layout_engine=ImageFont.Layout.RAQM)
    if axes:
        face.set_variation_by_axes(axes)
    rows = min(BASELINE, round(1.3 * size))
    width = min(CANVAS[0], LEFT + size + int(face.getlength(words, **options)) // zoom)
    height = rows + min(CANVAS[1] - BASELINE, size // 2)
    large = Image.new("L", (width * zoom, height * zoom))
    ImageDraw.Draw(large).text((LEFT * zoom, rows * zoom), words, 255, face, "ls", **options)
    line = Image.new("L", CANVAS)
    line.paste(large.reduce(zoom), (0, BASELINE - rows))
    return np.asarray(line).astype(np.int16)


def ink_box(alpha):
    """Left, top, right and bottom."""
    rows, columns = np.nonzero(alpha > 8)
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])


def assert_same_text(ours, theirs):
    assert abs(ours.sum() / theirs.sum() - 1) <= 0.02
    assert abs(np.ptp(ink_box(ours)[::2]) - np.ptp(ink_box(theirs)[::2])) <= 1
    # No edge lies a quarter of a pixel off, so the glyphs are the same and in the same places.
    assert abs(ours - theirs).max() <= 64
