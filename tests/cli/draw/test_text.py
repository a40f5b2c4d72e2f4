"""The text layer, against FreeType and against fonts whose every pixel is known."""

import unicodedata

import numpy as np
import pytest
from conftest import clip, distance, keys, rendered, scene, still, tween
from fonts import BOLD, CANTARELL, DEJAVU, INTER, PIXELS, SERIF, pixel_font
from fontTools.ttLib import TTCollection, TTFont
from freetype_text import assert_same_text, ink_box, our_line, text, their_line
from scipy.ndimage import distance_transform_edt
from scipy.ndimage import label as count_parts

SAMPLE = "AVATAR office 73/100"


@pytest.mark.parametrize("size", [9, 16, 47])
@pytest.mark.parametrize("font", [BOLD, SERIF, CANTARELL, INTER])
def test_ink_and_width_are_freetypes(font, size):
    assert_same_text(our_line(SAMPLE, font=font, size=size), their_line(SAMPLE, font, size))


def test_the_default_font_is_dejavu_sans_bold():
    assert np.array_equal(our_line(SAMPLE), our_line(SAMPLE, font=BOLD, size=16))


@pytest.mark.parametrize("weight", [100, 650, 900])
def test_variations_are_freetypes(weight):
    ours = our_line(SAMPLE, font=INTER, size=32, variations={"wght": weight})
    assert_same_text(ours, their_line(SAMPLE, INTER, 32, [weight]))


def test_an_animated_axis_is_not_hidden_by_the_glyphs_of_the_frame_before():
    def label(weight):
        return text("Hp", font=INTER, size=40, variations={"wght": weight})

    frames = clip(scene(label(tween(100, 900)), frames=3), "--threads=1")
    assert np.array_equal(frames, [still(label(weight)) for weight in (100, 500, 900)])


@pytest.mark.parametrize(
    "features, theirs",
    [("-kern", ["-kern"]), ('"liga" off', ["-liga"]), (["salt=1", "-liga"], ["salt", "-liga"])],
)
def test_features_change_the_line_as_in_raqm(features, theirs):
    words = "AVATAR fial"
    ours = our_line(words, font=DEJAVU, size=32, features=features)
    assert_same_text(ours, their_line(words, DEJAVU, 32, features=theirs))
    assert abs(ours - our_line(words, font=DEJAVU, size=32)).max() > 128


@pytest.mark.parametrize(
    "words",
    [
        "Été Ångström ệ q̣̇",
        "Жизнь Ωμέγα",
        "שלום 73 / 100 (עולם)!",
        "HP שָׁלוֹם 12 max",
        "الصحة 75% لا ١٢٣",
        "مَرْحَبًا (HP) بك",
    ],
)
def test_accents_and_lines_from_the_right_are_raqms(words):
    ours = our_line(words, font=DEJAVU, size=32)
    assert_same_text(ours, their_line(words, DEJAVU, 32))
    assert np.array_equal(ours, our_line(unicodedata.normalize("NFD", words), font=DEJAVU, size=32))


def test_an_accent_of_another_script_costs_no_letter():
    plain, marked = (our_line(f"אב{mark}גד", font=DEJAVU, size=32) for mark in ("", "\u0ec8"))
    assert (marked >= plain).all() and (marked > plain).any()


def test_the_language_chooses_a_fonts_local_letters():
    serbian = our_line("бб", font=SERIF, size=40, language="sr")
    assert_same_text(serbian, their_line("бб", SERIF, 40, language="sr"))
    assert abs(serbian - our_line("бб", font=SERIF, size=40)).max() > 128


def designed(words, gap=1):
    rows = [("." * gap).join(PIXELS[letter][y] for letter in words) for y in range(5)]
    return 255 * (np.array([list(row) for row in rows]) == "#")


def cropped(alpha):
    left, top, right, bottom = ink_box(alpha)
    return alpha[top:bottom, left:right]


@pytest.mark.parametrize("zoom", [1, 3, 40])
@pytest.mark.parametrize("offset", [[0, 0], [0.5, 0.5], [-0.3, 0.27]])
def test_a_pixel_font_has_the_designed_pixels_wherever_it_lies(zoom, offset):
    layer = text("Ax 中1", font=pixel_font("p.ttf"), size=8 * zoom, offset=offset, antialias=False)
    alpha = still(layer, size=(24 * zoom + 1, 11 * zoom))[..., 3]
    assert np.array_equal(cropped(alpha), np.kron(designed("Ax 中1"), np.ones((zoom, zoom))))
    assert set(alpha.flat) == {0, 255}


def test_a_collection_gives_its_first_font():
    collection = TTCollection()
    collection.fonts = [TTFont(pixel_font("a.ttf")), TTFont(pixel_font("b.ttf", A=["#"] * 5))]
    collection.save("both.ttc")
    assert np.array_equal(cropped(our_line("A中", font="both.ttc", size=8)), designed("A中"))


def test_spacing_lies_between_letters_only_and_parts_ligatures():
    layer = text("A中A", font=pixel_font("p.ttf"), size=8, spacing=3, align="right")
    alpha = still(layer)[..., 3]
    assert np.array_equal(cropped(alpha), designed("A中A", gap=4)) and ink_box(alpha)[2] == 63
    assert np.array_equal(our_line("fi", spacing=1e-6), our_line("fi", features="-liga"))


@pytest.mark.parametrize("spacing", [4, -2])
@pytest.mark.parametrize("word", ["الصحة", "مَرْحَبًا", "صحـــة", "می\u200cخواهم", "لا", "ߒߞߏ"])
def test_spacing_leaves_a_cursive_word_whole(word, spacing):
    style = {"font": DEJAVU, "size": 32, "align": "center", "rect": [0, 0, 640, 80]}
    assert np.array_equal(our_line(word, spacing=spacing, **style), our_line(word, **style))


@pytest.mark.parametrize(
    "letter", "ܒࡁᠪꡀ\U00010ac1\U00010b81\U00010d01\U00010f31\U00010f71\U00010fb2\U0001e922"
)
def test_spacing_knows_every_cursive_script(letter):
    font = pixel_font("p.ttf", **{letter: PIXELS["A"]})
    assert np.array_equal(
        cropped(our_line(letter * 3, font=font, size=8, spacing=3)), designed("AAA")
    )


@pytest.mark.parametrize(
    "words, gaps", [("صحة صحة", 1), ("HP صحة", 2.5), ("صحة 123", 3.5), ("שלום", 3)]
)
def test_spacing_lies_between_cursive_words_and_around_other_signs(words, gaps):
    plain, spaced = (our_line(words, size=32, spacing=spacing) for spacing in (0, 6))
    assert np.ptp(ink_box(spaced)[::2]) - np.ptp(ink_box(plain)[::2]) == 6 * gaps
    assert count_parts(spaced > 64)[1] == count_parts(plain > 64)[1]


@pytest.mark.parametrize("mark", ["\r", "\r\n", "\v", "\f", "\x85", "\u2028", "\u2029"])
def test_each_forced_break_of_unicode_starts_a_line(mark):
    def lines(between):
        return still(text(between.join(["A", "", "中x", ""]), font=pixel_font("p.ttf"), size=8))

    assert (
        np.array_equal(lines(mark), lines("\n"))
        and np.ptp(ink_box(lines(mark)[..., 3])[1::2]) == 21
    )


@pytest.mark.parametrize(
    "align, lefts", [("left", (4, 4)), ("center", (19, 24)), ("right", (34, 44))]
)
@pytest.mark.parametrize(
    "valign, top", [("top", 7), ("middle", 15), ("bottom", 23), ("baseline", 25)]
)
def test_lines_are_aligned_in_the_rect(align, lefts, valign, top):
    layer = text("AAA\r\n\nA", font=pixel_font("p.ttf"), size=8, rect=[4, 6, 45, 40])
    expected = np.zeros((64, 64))
    expected[top : top + 5, lefts[0] : lefts[0] + 14] = designed("AAA")
    expected[top + 16 : top + 21, lefts[1] : lefts[1] + 4] = designed("A")
    assert np.array_equal(still({**layer, "align": align, "valign": valign})[..., 3], expected)


def test_line_height_is_in_ems():
    layer = text(["A", "A"], font=pixel_font("p.ttf"), size=8, line_height=2.5, valign="top")
    assert ink_box(still(layer)[..., 3])[1::2].tolist() == [1, 26]


# Features for the pixel font, whose 1 is narrow.
KERNED = """
languagesystem DFLT dflt; languagesystem latn dflt;
feature kern { pos u0031 u0031 -128; pos u0041 u0031 -128; pos u0037 u0041 -128; } kern;
"""
LATIN_TNUM = KERNED + "feature tnum { script latn; sub u0031 by u0078; } tnum;"
PLACING_TNUM = KERNED + "feature tnum { pos u0031 <128 0 256 0>; } tnum;"


@pytest.mark.parametrize(
    "font, letter",
    [(BOLD, "A"), (CANTARELL, "A"), (INTER, "A"), (INTER, "Д"), (KERNED, "A")]
    + [(PLACING_TNUM, "A"), (LATIN_TNUM, "A"), (LATIN_TNUM, "中")],
    ids=lambda value: value[-12:],
)
def test_a_counter_does_not_jitter(font, letter):
    font = font if font.startswith("/") else pixel_font("p.ttf", font)
    layer = text(f"{letter} {letter}{{frame * 11:02d}}{letter} {letter}", font=font, size=16)
    frames = clip(scene(layer, size=(128, 24), frames=10))[..., 3]
    left, _, right, _ = ink_box(frames[0])
    ends = np.r_[: left + 10, right - 10 : 128]
    assert (frames[..., ends] == frames[0][:, ends]).all() and (frames[1] != frames[0]).any()


@pytest.mark.parametrize("style", [{}, {"font": INTER}, {"font": CANTARELL, "spacing": 3}])
@pytest.mark.parametrize(
    "form, numbers",
    [
        ("3d", [555, 55, 5, 111, -5, -55]),
        ("03d", [555, 5, -5]),
        ("+4d", [555, 5, -5, -555]),
        ("9,d", [1234567, 12345, 999, -999, -123456, 0]),
        ("6.1f", [1234.5, 0.5, -12.5]),
        ("4.0%", [1, 0.5, 0.05]),
        ("5", [12345, 1.5, 7, -1.25]),
    ],
)
def test_nothing_but_the_digits_of_a_padded_number_moves(form, numbers, style):
    hp = keys(*((frame / 30, number) for frame, number in enumerate(numbers)))
    layer = text(f"HP {{hp:{form}}} /600", size=16, **style)
    frames = clip(scene(layer, size=(256, 24), params={"hp": hp}))[..., 3]
    left, _, right, _ = ink_box(frames[0])
    ends = np.r_[: left + 20, right - 30 : 256]
    assert (frames[..., ends] == frames[0][:, ends]).all() and (frames[1] != frames[0]).any()


@pytest.mark.parametrize("words", ["HP {}/600", "{}/600 חיים", "חיים {}/600", "{}"])
@pytest.mark.parametrize("features", ["tnum", "-tnum"])
def test_padding_lies_where_more_digits_would(words, features):
    padded, full = (our_line(words.format(n), features=features) for n in ("{5:3d}", "{885}"))
    assert (padded <= full).all()
    assert (full - padded).sum() == pytest.approx(our_line("88").sum(), rel=0.02)


def test_padding_needs_no_glyph_and_counts_as_spaces_do():
    style = {"font": pixel_font("p.ttf"), "size": 8}
    assert ink_box(our_line("{2:3d}", **style))[0] - ink_box(our_line("2", **style))[0] == 8
    assert our_line("0" + "{1:99d}" * 160).any()


def test_figures_are_proportional_in_plain_text_and_on_request():
    style = {"font": pixel_font("p.ttf"), "size": 8}
    assert np.array_equal(cropped(our_line("110", **style)), designed("110"))
    assert np.array_equal(cropped(our_line("{110}", features="-tnum", **style)), designed("110"))
    assert np.array_equal(our_line("110", features="tnum", **style), our_line("{110}", **style))
    assert np.flatnonzero(our_line("{11}", **style).any(0)).tolist() == [13, 17]


@pytest.mark.parametrize("font, width", [(BOLD, 1), (SERIF, 3), (INTER, 7)])
def test_an_outline_covers_all_within_its_width_of_the_letters(font, width):
    zoom, layer = 8, text("A&i", font=font, size=36, outline_color="red")
    large = rendered(scene(layer, size=(96, 64)), f"--scale={zoom}")[..., 3] > 127
    near = np.clip(width * zoom + 1 - distance_transform_edt(~large), 0, 1)
    expected = 255 * near.reshape(64, zoom, 96, zoom).mean((1, 3))
    ours = still({**layer, "outline": width}, size=(96, 64))
    assert abs(ours[..., 3] - expected).max() <= 48
    assert ours[..., 3].sum() == pytest.approx(expected.sum(), rel=0.01)
    letters = still(layer, size=(96, 64))[..., 3]
    assert abs(ours[..., 1] / 255 * ours[..., 3] - letters).max() <= 2


def test_an_outline_does_not_show_under_clear_letters():
    letters = our_line("B8", size=60)
    hollow = our_line("B8", size=60, outline=2, color="transparent")
    assert abs(hollow + letters - our_line("B8", size=60, outline=2)).max() <= 2


def test_shrink_fits_the_rect_with_the_outline_and_never_enlarges():
    def label(size, **more):
        return still(text("AAA\nA", font=pixel_font("p.ttf"), size=size, outline=2, **more))

    for rect in ([2, 2, 34, 60], [2, 2, 60, 36]):
        assert distance(label(99, shrink=True, rect=rect), label(16, rect=rect)) <= 1
    assert np.array_equal(label(8, shrink=True), label(8))
    assert not label(16, shrink=True, rect=[9, 9, 3, 30]).any()


@pytest.mark.parametrize("more", [{}, {"rotation": 30, "skew": [10, 0]}, {"outline": 3}])
def test_small_glyphs_agree_with_those_that_are_too_large_to_keep(more):
    layer = text("ag", size=80, font=SERIF, **more)
    large = rendered(scene(layer, size=128), "--scale=4")[..., 3]
    small = still(layer, size=128)[..., 3]
    assert abs(small - large.reshape(128, 4, 128, 4).mean((1, 3))).max() <= 16
    assert small.sum() == pytest.approx(large.sum() / 16, rel=0.003) and small.any()


def test_a_gradient_lies_over_the_box_of_the_lines():
    layer = text("AA", font=pixel_font("p.ttf"), size=32, align="left", gradient=["black", "red"])
    pixels = still(layer)
    rows, columns = np.nonzero(pixels[..., 3] == 255)
    assert abs(pixels[rows, columns, 0] - 255 * (columns + 0.5) / 40).max() <= 1


def test_blur_sees_the_letters_outside_the_canvas():
    layer = text("Wg@", size=40, outline=1, blur=2, shadow={"offset": [9, 12]})
    whole = still(layer, size=128)
    part = still({**layer, "rect": [-51, -59, 128, 128]}, size=24)
    assert part.any() and distance(part, whole[59:83, 51:75]) <= 1


def test_empty_tiny_far_and_huge_text():
    for layer in (text(""), text(" \n"), text("A", size=0), text("A", size=1e-30, spacing=1e6)):
        assert not still(layer).any()
    assert not still(text("A", offset=[1e6, -1e6], outline=3), text("A", scale=[0, 1])).any()
    assert (still(text("█", size=1e6, scale=1000)) == 255).all()
    assert (still(text("i", outline=1e6))[..., 3] == 255).all()


@pytest.mark.parametrize(
    "words, lines",
    [
        ("one two three", "one two\nthree"),
        ("one   two\nsix ten", "one\ntwo\nsix ten"),
        ("one well-made", "one\nwell-\nmade"),
        ("one two\u00a0six", "one\ntwo\u00a0six"),
        ("one Lv.Max", "one\nLv.Max"),
        ("mmmmmmm", "mmmm\nmmm"),
    ],
)
def test_wrap_breaks_lines_where_unicode_allows(words, lines):
    def block(content, **more):
        return still(text(content, rect=[0, 0, 74, 90], align="center", **more), size=96)

    assert np.array_equal(block(words, wrap=True), block(lines))
    assert not np.array_equal(block(words), block(lines))
