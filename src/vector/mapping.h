// How the coordinates of a figure lie in the pixels of a picture.
#pragma once

#include "base/box.h"
#include "base/geometry.h"

typedef struct Mapping {
    Matrix to_output;
    Vec2 origin;
    Box window; // the pixels that are needed
    bool antialias;
} Mapping;

static inline Vec2 mapping_apply(const Mapping *mapping, Vec2 point) {
    return vec2_add(matrix_apply(mapping->to_output, point), mapping->origin);
}

// The pixels that an extent in the output touches, as far as the window has them.
static inline Box pixels_within(Box window, Extent extent) {
    const Vec2 low = extent.low, high = extent.high;
    const Box box = {(int)clamp(floor(low.x), window.x0, window.x1),
                     (int)clamp(floor(low.y), window.y0, window.y1),
                     (int)clamp(ceil(high.x), window.x0, window.x1),
                     (int)clamp(ceil(high.y), window.y0, window.y1)};
    return box_overlap(box, window);
}
