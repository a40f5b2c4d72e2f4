#include "draw/layers/text/layout.h"

#include <string.h>

static void move_glyphs(const Layout *layout, int first, Vec2 step) {
    Glyph *glyphs = BUFFER_ITEMS(&layout->glyphs, Glyph);
    for (int i = first; i < BUFFER_COUNT(&layout->glyphs, Glyph); i++)
        glyphs[i].at = vec2_add(glyphs[i].at, step);
}

// The bytes of the forced line break that a text opens with, or 0. These are Unicode's: also
// vertical tab, form feed, next line, line separator and paragraph separator.
static size_t break_size(const char *text) {
    static const char *const breaks[] = {"\r\n", "\n",       "\r",           "\v",
                                         "\f",   "\xc2\x85", "\xe2\x80\xa8", "\xe2\x80\xa9"};
    for (int i = 0; i < COUNT_OF(breaks); i++)
        if (*text == *breaks[i] && strncmp(text, breaks[i], strlen(breaks[i])) == 0)
            return strlen(breaks[i]);
    return 0;
}

static size_t line_size(const char *text) {
    size_t size = 0;
    while (text[size] && break_size(text + size) == 0)
        size++;
    return size;
}

// The padding of a number counts as the spaces that it stands for.
static size_t count_characters(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += ((uint8_t)*text & 0xc0) != 0x80;
    return count;
}

bool lay_out(const Typeface *typeface, const char *text, Lines lines, Layout *layout,
             arc_error *error) {
    if (count_characters(text) > MAX_TEXT_BYTES) {
        fail(error, ARC_BAD_INPUT, NULL, "the text is over the limit of %d bytes", MAX_TEXT_BYTES);
        return hint(error, "split it over several layers");
    }
    hb_font_extents_t font;
    hb_font_get_extents_for_direction(typeface->instance, HB_DIRECTION_LTR, &font);
    layout->last_baseline = font.ascender;
    for (;;) {
        const size_t length = line_size(text);
        const int first = BUFFER_COUNT(&layout->glyphs, Glyph);
        double width = 0;
        if (!shape_line(typeface, text, length, &layout->glyphs, &width, error))
            return false;
        move_glyphs(layout, first, (Vec2){-width * lines.alignment, layout->last_baseline});
        layout->size.x = max_double(layout->size.x, width);
        text += length;
        if (!*text)
            break;
        text += break_size(text);
        layout->last_baseline +=
            is_given(lines.height) ? lines.height : font.ascender - font.descender + font.line_gap;
    }
    move_glyphs(layout, 0, (Vec2){layout->size.x * lines.alignment, 0});
    layout->size.y = layout->last_baseline - font.descender;
    return true;
}
