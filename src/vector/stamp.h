// The coverage of a small outline, such as a glyph, in a form that can be used at any pixel.
#pragma once

#include "vector/raster.h"

// Zeros all round let any block that touches the bounds be read whole.
enum { STAMP_BORDER = BLOCK - 1 };

typedef struct Stamp {
    Box bounds;
    ptrdiff_t stride;
    uint8_t pixels[];
} Stamp;

// A stamp at one place.
typedef struct PlacedStamp {
    const Stamp *stamp;
    Box bounds;
} PlacedStamp;

// A tile passes over each batch that does not touch it.
enum { PLACED_STAMPS_IN_A_BATCH = 32 };

typedef struct PlacedStamps {
    const PlacedStamp *items;
    const Box *batch_bounds;
    int count;
    Box bounds;
} PlacedStamps;

// These fail when out of memory.
const Stamp *stamp_make(Figure figure, const Mapping *mapping, Arena *arena);
bool placed_stamps_make(const PlacedStamp *items, int count, Box window, Arena *arena,
                        PlacedStamps *placed_stamps);

// Where a pixel lies in a stamp, from the corner of its bounds.
static inline ptrdiff_t stamp_index(const Stamp *stamp, int x, int y) {
    return (y + STAMP_BORDER) * stamp->stride + x + STAMP_BORDER;
}
