#include "draw/render/blur/blur.h"

#include "base/aligned.h"
#include "base/exact.h"
#include "draw/render/blur/strips.h"

#include <stdlib.h>

// With fewer cells to a sigma, fine stripes would leave more than 3 levels of false pattern.
static const double MIN_CELLS_PER_SIGMA = 6;
// Beyond this many sigmas lies a third of a level.
static const double REACH = 3;

static double bell(int distance, double variance) {
    const double log2_of_e = 1.4426950408889634, faintest = 1e-8; // keeps clear of denormals
    const double height = distance == 0 ? 1
                          : variance > 0
                              ? exact_exp2(-log2_of_e * distance * distance / (2 * variance))
                              : 0;
    return height < faintest ? 0 : height;
}

static void make_axis(double sigma, double offset, BlurAxis *axis) {
    int cell = 1;
    while (cell < TILE && sigma >= 2 * cell * MIN_CELLS_PER_SIGMA)
        cell *= 2;
    const double shift = offset / cell, whole = floor(shift), part = shift - whole;
    // Summing over cells, enlarging them and shifting by a part of one all blur a little already.
    const double area = cell * cell,
                 spent = (cell > 1 ? (area - 1) / 12 / area + 1.0 / 6 : 0) + part * (1 - part);
    const double variance = max_double(sigma * sigma / area - spent, 0);
    const int radius = (int)ceil(REACH * sqrt(variance)), late = part > 0;
    double sum = 0;
    for (int i = -radius; i <= radius; i++)
        sum += bell(i, variance);
    *axis = (BlurAxis){cell, -(int)whole - late - radius, .taps = 2 * radius + 1 + late};
    for (int k = 0; k < axis->taps; k++) {
        const int distance = k - radius - late;
        const double own = distance >= -radius ? bell(distance, variance) : 0,
                     next = distance < radius ? bell(distance + 1, variance) : 0;
        axis->weights[k] = (float)(((1 - part) * own + part * next) / (sum * cell));
    }
}

void blur_forget(Blur *blur) {
    aligned_free(blur->surface);
    blur->surface = NULL;
    blur->cells = (Box){0};
}

void blur_set_shape(Blur *blur, BlurShape shape) {
    const BlurShape old = blur->shape;
    if (blur->x.cell > 0 && old.sigma.x == shape.sigma.x && old.sigma.y == shape.sigma.y &&
        old.offset.x == shape.offset.x && old.offset.y == shape.offset.y)
        return;
    blur_forget(blur);
    blur->shape = shape;
    make_axis(shape.sigma.x, shape.offset.x, &blur->x);
    make_axis(shape.sigma.y, shape.offset.y, &blur->y);
}

// The result's cells that these of the source reach.
static Box cells_reached(const Blur *blur, Box source) {
    return box_is_empty(source) ? (Box){0}
                                : (Box){source.x0 - blur->x.first - blur->x.taps + 1,
                                        source.y0 - blur->y.first - blur->y.taps + 1,
                                        source.x1 - blur->x.first, source.y1 - blur->y.first};
}

// A pixel of an enlarged cell is mixed with the neighbouring cells.
static Box with_neighbours(const Blur *blur, Box cells) {
    return box_grown(cells, blur->x.cell > 1, blur->y.cell > 1);
}

Box blur_margin(const Blur *blur, Box window) {
    if (box_is_empty(window))
        return window;
    return pixels_of(blur,
                     cells_read(blur, with_neighbours(blur, cells_of(blur, whole_blocks(window)))));
}

// The pixels that those of the source can change.
static Box spread(const Blur *blur, Box source) {
    const Box cells = cells_reached(blur, cells_of(blur, whole_blocks(source)));
    return box_overlap(pixels_of(blur, with_neighbours(blur, cells)), blur->window);
}

// Widens the cells to whole runs, counted from `start`.
static Box in_runs(Box cells, int start) {
    cells.x0 = start + (cells.x0 - start) / RUN * RUN;
    cells.x1 = start + ceil_div(cells.x1 - start, RUN) * RUN;
    return cells;
}

static Box cells_for(const Blur *blur, Box pixels) {
    return with_neighbours(blur, cells_of(blur, whole_blocks(pixels)));
}

void blur_lay_out(Blur *blur, const Shading *source, Box window, Box *damage) {
    *damage = spread(blur, *damage);
    if (box_is_empty(blur->cells) || !box_equal(source->bounds, blur->source.bounds) ||
        !box_equal(window, blur->window)) {
        blur_forget(blur);
        blur->window = window;
        const Box bounds = spread(blur, source->bounds), cells = cells_for(blur, bounds);
        *damage = box_union(blur->bounds, bounds);
        blur->bounds = bounds;
        blur->cells = in_runs(cells, cells.x0);
    }
    blur->source = *source;
    const Box stale = box_overlap(cells_for(blur, *damage), blur->cells);
    blur->stale_cells = box_is_empty(stale) ? stale : in_runs(stale, blur->cells.x0);
}

bool blur_tile(const Blur *blur, TileJob job, float room[4 * TILE * TILE], Blur *part) {
    _Static_assert((int)RUN == (int)TILE, "a tile's row is one run");
    *part = *blur;
    part->cells = (Box){job.x, job.y, job.x + TILE, job.y + TILE};
    part->surface = room;
    part->cpu.threads = 1;
    arc_error error;
    if (blur_cells(part, &part->source, part->cells, part->cpu, &error))
        return true;
    fault_raise(blur->fault, &error);
    return false;
}

static PixelWarnings inspect(const void *state, const Inspection *seen) {
    const Blur *blur = state;
    const PixelWarnings cut =
        pixel_warning_bit(blur->is_shadow ? SHADOW_CUT_BY_CANVAS : BLUR_CUT_BY_CANVAS);
    for (int side = 0; side < SIDE_COUNT && !(seen->known & cut); side++) {
        const Box box = edges_border(&blur->edges, seen->job, side).pixels;
        for (int y = box.y0; y < box.y1; y++)
            for (int x = box.x0; x < box.x1; x++)
                if (tile_alpha(seen->own, x, y) * blur->opacity > VISIBLE_LOSS &&
                    is_see_through(seen->job.below, x, y))
                    return cut;
    }
    return 0;
}

Shading blur_shading(Blur *blur, const LayerContext *context, float opacity) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_blur);
    blur->edges = edges_of(context);
    blur->opacity = opacity;
    blur->cpu = context->cpu;
    blur->fault = context->fault;
    // A layer that itself runs off the canvas is meant to be cut. Bounds have a pixel to spare.
    const Box canvas_and_border = box_grown(context->canvas, 1, 1);
    const bool is_watched =
        box_equal(box_union(canvas_and_border, blur->source.bounds), canvas_and_border);
    return (Shading){kernels, blur, blur->bounds, .inspector = {is_watched ? inspect : NULL, blur}};
}
