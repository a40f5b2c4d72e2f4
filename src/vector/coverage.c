#include "vector/coverage.h"

#define EIGHT(x)                                                                                   \
    { x, x, x, x, x, x, x, x }
#define FULL_ROW EIGHT(WHOLLY)

const CoverBlock FULL_BLOCK = {
    {FULL_ROW, FULL_ROW, FULL_ROW, FULL_ROW, FULL_ROW, FULL_ROW, FULL_ROW, FULL_ROW}};

bool coverage_start(Coverage *coverage, Box bounds, Arena *arena) {
    const Box box = whole_blocks(bounds);
    const int count = ceil_div(box_width(box), TILE) * ceil_div(box_height(box), TILE);
    *coverage = (Coverage){bounds, box, arena_alloc(arena, (size_t)count, sizeof *coverage->tiles)};
    return coverage->tiles != NULL;
}

const CoverBlock **coverage_slot(const Coverage *coverage, int x, int y, Arena *arena) {
    const CoverBlock ***tile = coverage_tile(coverage, x, y);
    if (!*tile)
        *tile = arena_alloc(arena, TILE_BLOCKS, sizeof **tile);
    return *tile ? *tile + coverage_index(coverage, x, y) : NULL;
}
