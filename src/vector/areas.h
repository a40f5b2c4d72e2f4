// The exact area of each pixel that lies below some edges, for a strip that is one block wide.
// Each edge leaves only how that changes from row to row, and a running sum gives the coverage.
#pragma once

#include "vector/coverage.h"

#include <math.h>

// Areas are whole numbers, so that the edges above and below a pixel cancel exactly.
enum { AREA_BITS = 16, PIXEL_AREA = 1 << AREA_BITS };

// A zeroed AreaStrip may be freed.
typedef struct AreaStrip {
    int top, bottom;
    int32_t (*changes)[BLOCK];
    bool *is_crossed; // for each block
} AreaStrip;

// For the rows of a box of whole blocks. These fail when out of memory.
bool strip_start(AreaStrip *strip, Box box);
// Moves what was added into the blocks at x.
bool strip_flush(AreaStrip *strip, int x, const Coverage *coverage, Arena *arena);
void strip_free(AreaStrip *strip);

static inline void strip_change(const AreaStrip *strip, int column, int row, int32_t change) {
    strip->changes[row - strip->top][column] += change;
    strip->is_crossed[(row - strip->top) / BLOCK] = true;
}

// An edge within one column. `width` is in shares of PIXEL_AREA, and negative if what lies below
// the edge is outside.
static inline void strip_add_edge(const AreaStrip *strip, int column, int32_t width, double y0,
                                  double y1) {
    const double high = min_double(y0, y1), low = max_double(y0, y1);
    if (high >= strip->bottom)
        return;
    int row = (int)floor(max_double(high, strip->top));
    int32_t so_far = 0;
    for (; row < low && row < strip->bottom; row++) {
        // The share of the edge above the row, and the trapezoid under its share within the row.
        const double enters = max_double(high, row), leaves = min_double(low, row + 1);
        const double under = row + 1 - (enters + leaves) / 2;
        const double share = leaves - enters == low - high
                                 ? under
                                 : (enters - high + (leaves - enters) * under) / (low - high);
        const int32_t area = (int32_t)(share * width);
        strip_change(strip, column, row, area - so_far);
        so_far = area;
    }
    if (row < strip->bottom)
        strip_change(strip, column, row, width - so_far);
}
