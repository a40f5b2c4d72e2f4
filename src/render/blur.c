#include "render/blur.h"

#include "base/exact.h"
#include "base/parallel.h"

#include <stdlib.h>

// With fewer cells to a sigma, fine stripes would leave more than 3 levels of false pattern.
static const double LEAST_CELLS_PER_SIGMA = 6;
// Beyond this many sigmas lies a third of a level.
static const double REACH = 3;
// Rows of cells that are worked out together, from a source that is shaded for them alone.
enum { STRIP_ROWS = 256 };

static const BlurKernels *const KERNELS[] = KERNEL_TABLE(blur_kernels);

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
    while (cell < TILE && sigma >= 2 * cell * LEAST_CELLS_PER_SIGMA)
        cell *= 2;
    const double shift = offset / cell, whole = floor(shift), part = shift - whole;
    // Summing over cells, enlarging them and shifting by a part of one all blur a little already.
    const double area = cell * cell,
                 spent = (cell > 1 ? (area - 1) / 12 / area + 1.0 / 6 : 0) + part * (1 - part);
    const double variance = most(sigma * sigma / area - spent, 0);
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
    free(blur->surface);
    blur->surface = NULL;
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

static Box cells_of(const Blur *blur, Box pixels) {
    return box_cells(pixels, blur->x.cell, blur->y.cell);
}

static Box pixels_of(const Blur *blur, Box cells) {
    return (Box){cells.x0 * blur->x.cell, cells.y0 * blur->y.cell, cells.x1 * blur->x.cell,
                 cells.y1 * blur->y.cell};
}

// The source's cells that these of the result are made of.
static Box cells_read(const Blur *blur, Box result) {
    return (Box){result.x0 + blur->x.first, result.y0 + blur->y.first,
                 result.x1 + blur->x.first + blur->x.taps - 1,
                 result.y1 + blur->y.first + blur->y.taps - 1};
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

typedef struct Update {
    const Blur *blur;
    const Shading *source;
    Machine machine;
    Box cells; // of the result, in whole runs
} Update;

// The source's cells for one strip.
typedef struct Strip {
    Box cells;
    float *planes;
} Strip;

static float *strip_row(const Strip *strip, int plane, int row) {
    return strip->planes +
           ((size_t)plane * (size_t)box_height(strip->cells) + (size_t)(row - strip->cells.y0)) *
               (size_t)box_width(strip->cells);
}

static void shade_into_strip(const Update *update, int x, int y, const Strip *strip) {
    const Blur *blur = update->blur;
    const Shading *source = update->source;
    const Box own = cells_of(blur, (Box){x, y, x + TILE, y + TILE}),
              part = box_overlap(own, strip->cells);
    Tile tile;
    const uint32_t wanted =
        blocks_in(source->bounds, x, y) & blocks_in(pixels_of(blur, part), x, y);
    source->kernels[update->machine.isa](
        source->state, (TileJob){x, y, wanted, .exhaustive = update->machine.exhaustive}, &tile);
    for (int plane = 0; plane < blur_planes(blur); plane++) {
        float cells[TILE][TILE];
        KERNELS[update->machine.isa]->gather(&tile, blur->is_shadow ? ALPHA : plane, blur->x.cell,
                                             blur->y.cell, cells);
        for (int row = part.y0; row < part.y1; row++)
            memcpy(strip_row(strip, plane, row) + (part.x0 - strip->cells.x0),
                   &cells[row - own.y0][part.x0 - own.x0], (size_t)box_width(part) * sizeof(float));
    }
}

static bool blur_strip(void *context, int worker, int index, arc_error *error) {
    (void)worker;
    const Update *update = context;
    const Blur *blur = update->blur;
    const BlurKernels *kernels = KERNELS[update->machine.isa];
    Box result = update->cells;
    result.y0 += index * STRIP_ROWS;
    result.y1 = min_int(result.y1, result.y0 + STRIP_ROWS);
    Strip strip = {cells_read(blur, result), NULL};
    const size_t width = (size_t)box_width(strip.cells);
    strip.planes =
        calloc(width * (size_t)box_height(strip.cells), (size_t)blur_planes(blur) * sizeof(float));
    if (!strip.planes)
        return fail_memory(error);
    const Box shaded =
        box_overlap(pixels_of(blur, strip.cells), whole_blocks(update->source->bounds));
    const Box tiles = tiles_of(shaded), filled = cells_of(blur, shaded);
    for (int row = tiles.y0; row < tiles.y1; row++)
        for (int column = tiles.x0; column < tiles.x1; column++)
            shade_into_strip(update, column * TILE, row * TILE, &strip);
    for (int plane = 0; plane < blur_planes(blur); plane++) {
        for (int row = filled.y0; row < filled.y1; row++)
            kernels->convolve(&blur->x, strip_row(&strip, plane, row), 1, box_width(result),
                              strip_row(&strip, plane, row));
        for (int row = result.y0; row < result.y1; row++)
            kernels->convolve(&blur->y, strip_row(&strip, plane, row + blur->y.first), width,
                              box_width(result),
                              blur_row(blur, plane, row) + (result.x0 - blur->cells.x0));
    }
    free(strip.planes);
    return true;
}

// Widens the cells to whole runs, counted from `start`.
static Box in_runs(Box cells, int start) {
    cells.x0 = start + (cells.x0 - start) / RUN * RUN;
    cells.x1 = start + ceil_div(cells.x1 - start, RUN) * RUN;
    return cells;
}

bool blur_update(Blur *blur, const Shading *source, Box window, Machine machine, Box *damage,
                 arc_error *error) {
    Box stale = spread(blur, *damage);
    *damage = stale;
    if (!blur->surface || !box_equal(source->bounds, blur->source) ||
        !box_equal(window, blur->window)) {
        blur_forget(blur);
        blur->source = source->bounds;
        blur->window = window;
        stale = spread(blur, source->bounds);
        *damage = box_union(blur->bounds, stale);
        blur->bounds = stale;
        const Box cells = with_neighbours(blur, cells_of(blur, whole_blocks(stale)));
        blur->cells = in_runs(cells, cells.x0);
        const size_t count = (size_t)box_width(blur->cells) * (size_t)box_height(blur->cells);
        if (count == 0)
            return true;
        blur->surface = malloc(count * (size_t)blur_planes(blur) * sizeof(float));
        if (!blur->surface)
            return fail_memory(error);
    }
    const Box cells =
        box_overlap(with_neighbours(blur, cells_of(blur, whole_blocks(stale))), blur->cells);
    if (box_is_empty(cells))
        return true;
    Update update = {blur, source, machine, in_runs(cells, blur->cells.x0)};
    return parallel_for(machine.threads, ceil_div(box_height(cells), STRIP_ROWS), blur_strip, NULL,
                        &update, error);
}

static Remarks inspect(const void *state, const Inspection *seen) {
    const Blur *blur = state;
    const Remarks cut = remark_bit(blur->is_shadow ? SHADOW_CUT_BY_CANVAS : BLUR_CUT_BY_CANVAS);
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

Shading blur_shading(Blur *blur, const Stage *stage, float opacity) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_blur);
    blur->edges = edges_of(stage);
    blur->opacity = opacity;
    // A layer that itself runs off the canvas is meant to be cut. Bounds have a pixel to spare.
    const Box roomy = box_grown(stage->canvas, 1, 1);
    const bool is_watched = box_equal(box_union(roomy, blur->source), roomy);
    return (Shading){kernels, blur, blur->bounds, .inspector = {is_watched ? inspect : NULL, blur}};
}
