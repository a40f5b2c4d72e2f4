#include "layers/text/layout.h"

#include <string.h>

static void move_glyphs(const Layout *layout, int first, Vec2 step) {
    Glyph *glyphs = BUFFER_ITEMS(&layout->glyphs, Glyph);
    for (int i = first; i < BUFFER_COUNT(&layout->glyphs, Glyph); i++)
        glyphs[i].at = vec2_add(glyphs[i].at, step);
}

bool lay_out(const Typeface *typeface, const char *text, Lines lines, Layout *layout,
             arc_error *error) {
    if (strlen(text) > MAX_TEXT_BYTES) {
        fail(error, ARC_BAD_INPUT, NULL, "the text is over the limit of %d bytes", MAX_TEXT_BYTES);
        return hint(error, "split it over several layers");
    }
    hb_font_extents_t font;
    hb_font_get_extents_for_direction(typeface->instance, HB_DIRECTION_LTR, &font);
    layout->last_baseline = font.ascender;
    for (;;) {
        const size_t length = strcspn(text, "\r\n");
        const int first = BUFFER_COUNT(&layout->glyphs, Glyph);
        double width = 0;
        if (!shape_line(typeface, text, length, &layout->glyphs, &width, error))
            return false;
        move_glyphs(layout, first, (Vec2){-width * lines.alignment, layout->last_baseline});
        layout->size.x = most(layout->size.x, width);
        text += length;
        if (!*text)
            break;
        text += strncmp(text, "\r\n", 2) == 0 ? 2 : 1;
        layout->last_baseline +=
            is_given(lines.height) ? lines.height : font.ascender - font.descender + font.line_gap;
    }
    move_glyphs(layout, 0, (Vec2){layout->size.x * lines.alignment, 0});
    layout->size.y = layout->last_baseline - font.descender;
    return true;
}
