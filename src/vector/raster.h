// The one rasteriser, for shapes and text: the exact area that a figure covers in each pixel.
#pragma once

#include "vector/coverage.h"
#include "vector/mapping.h"
#include "vector/polylines.h"

typedef enum FillRule { FILL_NONZERO, FILL_EVENODD } FillRule;

// All that lies inside either of two sets of polylines. Each polyline counts as closed.
typedef struct Figure {
    const Polylines *lines;
    const Polylines *more; // or NULL, as it must be for FILL_EVENODD
    FillRule rule;
} Figure;

// Without anti-aliasing, a pixel is covered if its centre is. Fails when out of memory.
bool rasterize(Figure figure, const Mapping *mapping, Arena *arena, Coverage *coverage);
