// Works out cells of a blur's surface: it shades the source, sums that over cells, and convolves
// them.
#pragma once

#include "draw/render/blur/surface.h"

static inline Box cells_of(const Blur *blur, Box pixels) {
    return box_cells(pixels, blur->x.cell, blur->y.cell);
}

static inline Box pixels_of(const Blur *blur, Box cells) {
    return (Box){cells.x0 * blur->x.cell, cells.y0 * blur->y.cell, cells.x1 * blur->x.cell,
                 cells.y1 * blur->y.cell};
}

// The source's cells that these of the result are made of.
static inline Box cells_read(const Blur *blur, Box result) {
    return (Box){result.x0 + blur->x.first, result.y0 + blur->y.first,
                 result.x1 + blur->x.first + blur->x.taps - 1,
                 result.y1 + blur->y.first + blur->y.taps - 1};
}

// `cells` lie on the surface, in whole runs.
bool blur_cells(const Blur *blur, const Shading *source, Box cells, CpuOptions cpu,
                arc_error *error);
