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

typedef struct Typesetter {
    const Typeface *typeface;
    Lines lines;
    Layout *layout;
    double line_height;
    Arena arena;
} Typesetter;

// On the layout's last baseline.
static bool add_line(Typesetter *setter, Characters text, arc_error *error) {
    Layout *layout = setter->layout;
    const int first = BUFFER_COUNT(&layout->glyphs, Glyph);
    ShapedLine line = {.glyphs = &layout->glyphs};
    if (!shape_line(setter->typeface, text, &line, error))
        return false;
    move_glyphs(layout, first,
                (Vec2){-line.width * setter->lines.alignment, layout->last_baseline});
    layout->size.x = max_double(layout->size.x, line.width);
    return true;
}

static bool add_paragraph(Typesetter *setter, Characters text, arc_error *error) {
    if (!text.items)
        return fail_memory(error);
    if (setter->lines.wrap == WRAP_NEVER)
        return add_line(setter, text, error);
    Buffer glyphs = {0};
    ShapedLine whole = {
        &glyphs, .advances = arena_alloc(&setter->arena, (size_t)text.count, sizeof(double))};
    bool is_set = shape_line(setter->typeface, text, &whole, error);
    buffer_free(&glyphs);
    // A line has no spacing after its last letter.
    const WrapRule rule = {(Wrap)setter->lines.wrap,
                           setter->lines.width + setter->typeface->spacing, .spaces_hang = true};
    int count = 0;
    const LineSpan *spans = is_set && whole.advances
                                ? wrap_paragraph(text, whole.advances, rule, &setter->arena, &count)
                                : NULL;
    is_set = is_set && (spans || fail_memory(error));
    for (int i = 0; is_set && spans && i < count; i++) {
        setter->layout->last_baseline += i > 0 ? setter->line_height : 0;
        is_set = add_line(setter, characters_between(text, spans[i].first, spans[i].end), error);
    }
    return is_set;
}

bool lay_out(const Typeface *typeface, const char *text, Lines lines, Layout *layout,
             arc_error *error) {
    if (count_characters(text) > MAX_TEXT_BYTES) {
        fail(error, ARC_BAD_INPUT, NULL, "the text is over the limit of %d bytes", MAX_TEXT_BYTES);
        return hint(error, "split it over several layers");
    }
    hb_font_extents_t font;
    hb_font_get_extents_for_direction(typeface->instance, HB_DIRECTION_LTR, &font);
    Typesetter setter = {typeface, lines, layout,
                         .line_height = is_given(lines.height)
                                            ? lines.height
                                            : font.ascender - font.descender + font.line_gap};
    layout->last_baseline = font.ascender;
    bool is_set = true;
    for (;; layout->last_baseline += setter.line_height) {
        const size_t length = line_size(text);
        is_set = add_paragraph(&setter, characters_of(text, length, &setter.arena), error);
        text += length;
        if (!is_set || !*text)
            break;
        text += break_size(text);
    }
    arena_free(&setter.arena);
    move_glyphs(layout, 0, (Vec2){layout->size.x * lines.alignment, 0});
    layout->size.y = layout->last_baseline - font.descender;
    return is_set;
}
