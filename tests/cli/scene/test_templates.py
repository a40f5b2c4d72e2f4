"""Numbers and params within a text or a path."""

import numpy as np
import pytest
from conftest import clip, component, peak_megabytes, save, scene, tween, unsanitized
from fonts import MONO
from freetype_text import text

NAMES = [("A", -16), ("B", 16)]
NUMBERS = [0, 7, -7, 0.5, 2.5, 0.125, -12.345, 999.9996, 1234, -1234567.891, 1e15]


def picture(words, *flags, **top):
    # In this font, padding is as wide as a space.
    layer = text(words, id="label", font=MONO, size=10, align="left", features="tnum")
    return clip(scene(layer, size=(200, 160), **top), *flags)


def assert_says(words, expected, *flags, **top):
    plain = expected.replace("{", "{{").replace("}", "}}")
    theirs = picture(plain)
    assert theirs.any() and np.array_equal(picture(words, *flags, **top), theirs)


@pytest.mark.parametrize(
    "form", [".0f", ".2f", "+.1f", "8.1f", "08.2f", ",.0f", "+12,.1f", "08,.0f", "09,.1f", "+07.1%"]
)
def test_formats_are_pythons(form):
    assert_says(
        [f"|{{{number}:{form}}}|" for number in NUMBERS],
        "\n".join(f"|{number:{form}}|" for number in NUMBERS),
    )


@pytest.mark.parametrize(
    "words, expected",
    [
        ("{7:03d} {-7:+d} {1234.6:,d} {5:3d}", "007 -7 1,235   5"),
        ("{0.1 + 0.2} {1 / 3} {100} {-1e-9} {-0.04:.1f} {0.255:%}", "0.3 0.333333 100 0 0.0 25.5%"),
        ("{hp > 1 ? 1 : hp > 0 ? 2 : 3:02d} { hp : .2f }", "02 0.50"),
        ("{{{hp}}} {{hp}} }}", "{0.5} {hp} }"),
        ("{name}, {params.name}, { alias }", "é {hp}, é {hp}, é {hp}"),
        ("=name", "é 0.5"),
        ("=hp", "0.5"),
        (["=alias", 12.5, "", "=> go", True], "é 0.5\n12.5\n\n=> go\ntrue"),
    ],
)
def test_braces_and_params(words, expected):
    assert_says(words, expected, params={"hp": 0.5, "name": "é {hp}", "alias": "=name"})


@pytest.mark.parametrize(
    "value, expected",
    [
        *((value, value) for value in ["Game over", "007", "1.50", "1e3", "12:30", "[A] Jump"]),
        ("12345678901234567890", "12345678901234567890"),
        ("{hp:.0%} left", "50% left"),
        ("{hp}", "0.5"),
        ("{{a}}", "{a}"),
        ('"a\\nb"', "a\nb"),
        ('["a", "{hp}"]', "a\n0.5"),
    ],
)
def test_set_gives_a_text_as_it_was_typed(value, expected):
    assert_says("old", expected, "--set", f"label.text={value}", params={"hp": 0.5})


def test_each_frame_and_variant_has_its_own_words():
    top = {"params": {"hp": tween(0, 1), "who": "Ann"}, "variants": {"b": {"params.who": "Bo"}}}
    frames = picture("{who} {100 * hp}", "--variant=b", frames=3, **top)
    assert np.array_equal(frames, [picture(f"Bo {hp}")[0] for hp in (0, 50, 100)])
    frames = picture("{who}", "--variant=b", "--set=params.who=Cy", frames=3, **top)
    assert np.array_equal(frames[:1], picture("Cy"))


@pytest.mark.parametrize("words", ["{who}{i}", "=line", ["=line"]])
def test_each_copy_and_component_has_its_own_words(words):
    def labels(words, **more):
        return text(words, repeat=2, offset=[0, "=i * 16"], features="tnum", **more)

    save("c.json", scene(labels(words), params={"who": "?", "line": "?"}))
    is_numbered = words == "{who}{i}"
    parts = [{**component("c.json", who=who, line=who), "offset": [x, 0]} for who, x in NAMES]
    plain = [
        text(who + str(i) * is_numbered, offset=[x, i * 16], features="tnum")
        for who, x in NAMES
        for i in range(2)
    ]
    assert np.array_equal(clip(scene(*parts)), clip(scene(*plain)))


@unsanitized
@pytest.mark.parametrize(
    "path", ["=icon", ["M0 0", "h1v1" * 2000], "M0 0" + "h1v1" * 2000], ids=len
)
def test_copies_share_a_long_path(path):
    def peak(count):
        layer = {"type": "shape", "path": path, "repeat": count}
        content = scene(layer, params={"icon": "M0 0" + "h1v1" * 2000})
        return peak_megabytes("validate", save("s.json", content))

    assert peak(100) < peak(1) + 5
