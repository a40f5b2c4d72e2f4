// How much of each pixel a figure covers, in 255ths. Only blocks that an edge crosses take memory.
#pragma once

#include "base/arena.h"
#include "base/blocks.h"

enum { WHOLLY = UINT8_MAX };

typedef struct CoverBlock {
    uint8_t pixels[BLOCK][BLOCK];
} CoverBlock;

// A zeroed Coverage covers nothing.
typedef struct Coverage {
    Box bounds;
    Box box;                   // the whole blocks around them
    const CoverBlock ***tiles; // from the box's corner on: NULL, or the blocks of one
} Coverage;

// Every block that lies wholly inside is this one, and one outside is NULL.
extern const CoverBlock FULL_BLOCK;

// These two fail when out of memory.
bool coverage_start(Coverage *coverage, Box bounds, Arena *arena);
// Where the block at a pixel of the box is kept.
const CoverBlock **coverage_slot(const Coverage *coverage, int x, int y, Arena *arena);

static inline const CoverBlock ***coverage_tile(const Coverage *coverage, int x, int y) {
    const Box box = coverage->box;
    return &coverage
                ->tiles[(y - box.y0) / TILE * ceil_div(box_width(box), TILE) + (x - box.x0) / TILE];
}

static inline int coverage_index(const Coverage *coverage, int x, int y) {
    return block_at((x - coverage->box.x0) % TILE, (y - coverage->box.y0) % TILE);
}

// The block at any pixel.
static inline const CoverBlock *coverage_block(const Coverage *coverage, int x, int y) {
    const Box box = coverage->box;
    if (x < box.x0 || x >= box.x1 || y < box.y0 || y >= box.y1)
        return NULL;
    const CoverBlock **blocks = *coverage_tile(coverage, x, y);
    return blocks ? blocks[coverage_index(coverage, x, y)] : NULL;
}
