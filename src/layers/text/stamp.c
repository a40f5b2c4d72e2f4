#include "layers/text/stamp.h"

#include "layers/vector/raster.h"

#include <string.h>

// Zeros all round let any block that touches the bounds be read whole.
enum { BORDER = BLOCK - 1 };

struct Stamp {
    Box bounds;
    ptrdiff_t stride;
    uint8_t pixels[];
};

static ptrdiff_t index_of(const Stamp *stamp, int x, int y) {
    return (y - stamp->bounds.y0 + BORDER) * stamp->stride + x - stamp->bounds.x0 + BORDER;
}

static Stamp *stamp_of(const Coverage *coverage, Arena *arena) {
    const Box bounds = coverage->bounds, box = coverage->box;
    const int stride = box_width(bounds) + 2 * BORDER;
    Stamp *stamp =
        arena_alloc(arena, 1, sizeof *stamp + (size_t)(stride * (box_height(bounds) + 2 * BORDER)));
    if (!stamp)
        return NULL;
    stamp->bounds = bounds;
    stamp->stride = stride;
    for (int y = box.y0; y < box.y1; y += BLOCK) {
        for (int x = box.x0; x < box.x1; x += BLOCK) {
            const CoverBlock *block = coverage_block(coverage, x, y);
            for (int row = 0; block && row < BLOCK; row++)
                memcpy(stamp->pixels + index_of(stamp, x, y + row), block->pixels[row], BLOCK);
        }
    }
    return stamp;
}

const Stamp *stamp_make(const Outline *outline, const Space *space, Arena *arena) {
    Polylines lines = {0};
    Arena working = {0};
    Coverage coverage;
    polylines_add_outline(&lines, outline, (Vec2){0, 0}, fineness_under(space->to_output, 0));
    const Stamp *stamp = !polylines_have_failed(&lines) &&
                                 rasterize((Figure){.lines = &lines}, space, &working, &coverage)
                             ? stamp_of(&coverage, arena)
                             : NULL;
    polylines_free(&lines);
    arena_free(&working);
    return stamp;
}

// Glyphs that touch add up, so that joined letters have no seam.
static void add_block(const uint8_t *from, ptrdiff_t stride, uint8_t *to) {
    uint8_t more[BLOCK_PIXELS];
    for (ptrdiff_t row = 0; row < BLOCK; row++)
        memcpy(more + row * BLOCK, from + row * stride, BLOCK);
    for (int i = 0; i < BLOCK_PIXELS; i++) {
        const uint8_t room = (uint8_t)~to[i];
        to[i] = (uint8_t)(to[i] + (more[i] < room ? more[i] : room));
    }
}

bool stamp_add(const Stamp *stamp, int x, int y, const Coverage *coverage, Arena *arena) {
    const Box own = stamp->bounds;
    const Box box = box_overlap(whole_blocks((Box){own.x0 + x, own.y0 + y, own.x1 + x, own.y1 + y}),
                                coverage->box);
    for (int top = box.y0; top < box.y1; top += BLOCK) {
        for (int left = box.x0; left < box.x1; left += BLOCK) {
            const CoverBlock **slot = coverage_slot(coverage, left, top, arena);
            if (!slot || (!*slot && !(*slot = arena_alloc(arena, 1, sizeof **slot))))
                return false;
            add_block(stamp->pixels + index_of(stamp, left - x, top - y), stamp->stride,
                      (uint8_t *)*slot);
        }
    }
    return true;
}
