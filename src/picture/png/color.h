// What a PNG says of its colour space.
#pragma once

#include "base/buffer.h"
#include "picture/color_space.h"

typedef enum ColorKind {
    COLOR_SRGB,       // so it says, or it says nothing
    COLOR_MATRIX,     // it has a space of its own, which art is converted from
    COLOR_CURVE_ONLY, // a gamma or a grey profile: often a map's data, or an old program's mistake
    COLOR_UNKNOWN,    // lookup tables, or HDR
} ColorKind;

typedef struct PngColor {
    ColorKind kind;
    const char *chunk; // the type of the one that says so
    uint32_t checksum; // of that chunk's claim, for an unknown space
    ColorSpace space;  // of the two kinds between
} PngColor;

// Fails only when out of memory.
bool png_read_color(const Buffer *file, PngColor *color, arc_error *error);
bool png_colors_match(const PngColor *a, const PngColor *b);
