// The pixels whose centres a convex polygon holds, in whole numbers. Polygons that share a side
// therefore neither overlap nor leave a gap.
#pragma once

#include "base/blocks.h"
#include "base/geometry.h"

// The pixel in column i and row j is inside where x·i + y·j + constant ≥ 0.
typedef struct PixelEdge {
    int32_t x, y;
    int64_t constant;
} PixelEdge;

// The box stands for its level and upright sides.
typedef struct PixelOutline {
    Box box;
    PixelEdge edges[4];
    int edge_count;
} PixelOutline;

// Of some blocks of a tile, those that it may touch and those that it fills.
typedef struct BlockCover {
    uint32_t some, all;
} BlockCover;

// The corners are in output pixels, either way round. A centre on a side belongs to the polygon to
// its right, or else below it.
PixelOutline pixel_outline(const Vec2 *corners, int count, Box window);

static inline int64_t edge_at(PixelEdge edge, int x, int y) {
    return (int64_t)edge.x * x + (int64_t)edge.y * y + edge.constant;
}
// The least and the most over the block at x, y.
static inline int64_t edge_least(PixelEdge edge, int x, int y) {
    return edge_at(edge, x + (edge.x < 0) * (BLOCK - 1), y + (edge.y < 0) * (BLOCK - 1));
}
static inline int64_t edge_most(PixelEdge edge, int x, int y) {
    return edge_at(edge, x + (edge.x > 0) * (BLOCK - 1), y + (edge.y > 0) * (BLOCK - 1));
}

// The blocks of a tile in which an edge's value is not below 0, given its value in the first.
static inline uint32_t blocks_at_or_above_0(PixelEdge edge, int64_t first) {
    const int64_t across = (int64_t)edge.x * BLOCK, down = (int64_t)edge.y * BLOCK;
    const int last = TILE_ACROSS - 1;
    if (first + last * ((across < 0) * across + (down < 0) * down) >= 0)
        return ALL_BLOCKS;
    if (first + last * ((across > 0) * across + (down > 0) * down) < 0)
        return 0;
    uint32_t blocks = 0;
    for (int row = 0; row < TILE_ACROSS; row++)
        for (int column = 0; column < TILE_ACROSS; column++)
            blocks |= (uint32_t)(first + row * down + column * across >= 0)
                      << (row * TILE_ACROSS + column);
    return blocks;
}

// Narrows a cover of the tile at x, y.
static inline BlockCover outline_cover(const PixelOutline *outline, int x, int y,
                                       BlockCover cover) {
    cover.some &= blocks_in(outline->box, x, y);
    cover.all &= blocks_in(box_grown(outline->box, 1 - BLOCK, 1 - BLOCK), x, y);
    for (int i = 0; i < outline->edge_count && cover.some; i++) {
        const PixelEdge edge = outline->edges[i];
        cover.some &= blocks_at_or_above_0(edge, edge_most(edge, x, y));
        if (cover.all & cover.some)
            cover.all &= blocks_at_or_above_0(edge, edge_least(edge, x, y));
    }
    cover.all &= cover.some;
    return cover;
}

enum { MAX_CUTS = 8 };

// The sides that pass through the block at x, y, counted from its corner. It must touch the block.
int outline_cuts(const PixelOutline *outline, int x, int y, PixelEdge cuts[MAX_CUTS]);
