#include "vector/stamp.h"

#include <string.h>

static Stamp *stamp_of(const Coverage *coverage, Arena *arena) {
    const Box bounds = coverage->bounds, box = coverage->box;
    const int stride = box_width(bounds) + 2 * STAMP_BORDER,
              rows = box_height(bounds) + 2 * STAMP_BORDER;
    Stamp *stamp = arena_alloc(arena, 1, sizeof *stamp + (size_t)stride * (size_t)rows);
    if (!stamp)
        return NULL;
    stamp->bounds = bounds;
    stamp->stride = stride;
    for (int y = box.y0; y < box.y1; y += BLOCK) {
        for (int x = box.x0; x < box.x1; x += BLOCK) {
            const CoverBlock *block = coverage_block(coverage, x, y);
            for (int row = 0; block && row < BLOCK; row++)
                memcpy(stamp->pixels + stamp_index(stamp, x - bounds.x0, y + row - bounds.y0),
                       block->pixels[row], BLOCK);
        }
    }
    return stamp;
}

const Stamp *stamp_make(Figure figure, const Mapping *mapping, Arena *arena) {
    Arena working = {0};
    Coverage coverage;
    const Stamp *stamp =
        rasterize(figure, mapping, &working, &coverage) ? stamp_of(&coverage, arena) : NULL;
    arena_free(&working);
    return stamp;
}

bool placed_stamps_make(const PlacedStamp *items, int count, Box window, Arena *arena,
                        PlacedStamps *placed_stamps) {
    Box *batches =
        arena_alloc(arena, (size_t)ceil_div(count, PLACED_STAMPS_IN_A_BATCH), sizeof *batches);
    Box bounds = {0};
    for (int i = 0; batches && i < count; i++) {
        Box *batch = &batches[i / PLACED_STAMPS_IN_A_BATCH];
        *batch = box_union(*batch, items[i].bounds);
        bounds = box_union(bounds, items[i].bounds);
    }
    *placed_stamps = (PlacedStamps){items, batches, count, box_overlap(bounds, window)};
    return batches != NULL;
}
