// What a comparison makes of each pixel, and a picture of that.
#pragma once

#include "picture/compare/compare.h"

// jobs/viewer/changes.js has the same list.
typedef enum PixelChange {
    PIXEL_SAME,
    PIXEL_TOLERATED,
    PIXEL_IGNORED, // whether it differs or not
    PIXEL_FORGIVEN,
    PIXEL_IN_ONE_ONLY,
    PIXEL_ALPHA_DIFFERS,
    PIXEL_COLOR_DIFFERS,
} PixelChange;

// Adds a PixelChange, as a byte, for each pixel of the box that holds both pictures.
void map_changes(const Picture *a, const Picture *b, const Tolerance *tolerance, Buffer *map);
// `a` in pale grey, with differences of colour in red and those of alpha alone in blue.
bool draw_difference(const Picture *a, const Picture *b, const Buffer *map, Picture *result,
                     arc_error *error);
