// One line of characters into glyphs, from left to right. Lengths are in the font's units.
#pragma once

#include "draw/layers/text/feature_list.h"
#include "draw/layers/text/font.h"

typedef struct Glyph {
    uint32_t id;
    Vec2 at; // of its origin
} Glyph;

typedef struct Typeface {
    const Font *font;
    hb_font_t *instance;
    const Features *features;
    const char *language; // or NULL
    double spacing;
    bool is_counter; // its figures are tabular, unless the features say otherwise
} Typeface;

// Adds Glyphs, from the start of the baseline on. Fails if the font lacks a character.
bool shape_line(const Typeface *typeface, const char *text, size_t length, Buffer *glyphs,
                double *width, arc_error *error);
