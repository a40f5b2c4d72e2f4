#include "draw/layers/text/wrap.h"

#include <string.h>
#include <unilbrk.h>

bool is_blank(uint32_t character) {
    enum {
        EN_QUAD = 0x2000,
        FIGURE_SPACE = 0x2007,
        ZERO_WIDTH_SPACE = 0x200b,
        IDEOGRAPHIC_SPACE = 0x3000
    };
    return character == ' ' || character == IDEOGRAPHIC_SPACE ||
           (character >= EN_QUAD && character <= ZERO_WIDTH_SPACE && character != FIGURE_SPACE);
}

// libunistring leaves out Unicode's rule LB29, which keeps "Lv.Max" whole.
static void find_breaks(Characters text, char *breaks) {
    u32_possible_linebreaks(text.items, (size_t)text.count, "UTF-8", breaks);
    for (int i = 1; i < text.count; i++) {
        const uint32_t before = text.items[i - 1];
        if (breaks[i] != UC_BREAK_POSSIBLE || before > 'z' || !strchr(".,:;", (int)before))
            continue;
        char after_letter[2];
        u32_possible_linebreaks((const uint32_t[]){'a', text.items[i]}, 2, "UTF-8", after_letter);
        breaks[i] = after_letter[1];
    }
}

// Where the next line starts. A character without an advance belongs to the one before.
static int end_of_line(Characters text, const double *advances, const char *breaks, WrapRule rule,
                       int first) {
    int between_words = first, anywhere = first;
    double width = 0;
    for (int i = first; i < text.count; width += advances[i++]) {
        between_words = breaks[i] == UC_BREAK_POSSIBLE ? i : between_words;
        anywhere = advances[i] > 0 ? i : anywhere;
        if (width + advances[i] <= rule.width || (rule.spaces_hang && is_blank(text.items[i])))
            continue;
        if (rule.wrap != WRAP_ANYWHERE && between_words > first)
            return between_words;
        if (rule.wrap != WRAP_WORDS && anywhere > first)
            return anywhere;
    }
    return text.count;
}

const LineSpan *wrap_paragraph(Characters text, const double *advances, WrapRule rule, Arena *arena,
                               int *count) {
    const bool wraps = rule.wrap != WRAP_NEVER && text.count > 0;
    LineSpan *lines = arena_alloc(arena, wraps ? (size_t)text.count : 1, sizeof *lines);
    char *breaks = arena_alloc(arena, (size_t)text.count, 1);
    if (!lines || !breaks)
        return NULL;
    *count = 0;
    if (wraps)
        find_breaks(text, breaks);
    for (int next = 0; wraps && next < text.count;) {
        LineSpan line = {next, end_of_line(text, advances, breaks, rule, next)};
        next = line.end;
        while (line.first > 0 && line.first < line.end && is_blank(text.items[line.first]))
            line.first++;
        while (next < text.count && line.first < line.end && is_blank(text.items[line.end - 1]))
            line.end--;
        if (line.first < line.end)
            lines[(*count)++] = line;
    }
    if (*count == 0)
        lines[(*count)++] = (LineSpan){0, text.count};
    return lines;
}
