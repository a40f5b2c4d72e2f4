"""Text in a font that is too large to ask for in `make test`. It is a collection."""

import pytest
from freetype_text import assert_same_text, our_line, their_line

FONT = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"


@pytest.mark.parametrize("size", [12, 40])
@pytest.mark.parametrize("words", ["生命值 73/100，龘", "体力「ゲージ」がHP", "체력 \u1112\u1161\u11ab"])
def test_cjk_is_freetypes(words, size):
    assert_same_text(our_line(words, font=FONT, size=size), their_line(words, FONT, size))
