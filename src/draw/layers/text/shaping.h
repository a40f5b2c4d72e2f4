// One line of characters into glyphs, from left to right. Lengths are in the font's units.
#pragma once

#include "draw/layers/text/feature_list.h"
#include "draw/layers/text/font.h"

typedef struct Glyph {
    uint32_t id;
    int character; // the index of the first that it stands for
    Vec2 at;       // of its origin
    double advance;
} Glyph;

typedef struct Typeface {
    const Font *font;
    hb_font_t *instance;
    const Features *features;
    const char *language; // or NULL
    double spacing;
    bool is_counter; // its figures are tabular, unless the features say otherwise
} Typeface;

typedef struct Characters {
    const uint32_t *items;
    int count;
} Characters;

// `length` bytes of UTF-8. Its items are NULL when out of memory.
Characters characters_of(const char *text, size_t length, Arena *arena);

static inline Characters characters_between(Characters all, int first, int end) {
    return (Characters){all.items + first, end - first};
}

typedef struct ShapedLine {
    Buffer *glyphs;   // which gets Glyphs, from the start of the baseline on
    double *advances; // unless NULL, each character's is added to its item
    double width;
} ShapedLine;

// Fails if the font lacks a character.
bool shape_line(const Typeface *typeface, Characters text, ShapedLine *shaped, arc_error *error);
