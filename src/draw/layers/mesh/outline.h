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

// Narrows a cover of the tile at x, y.
static inline BlockCover outline_cover(const PixelOutline *outline, int x, int y,
                                       BlockCover cover) {
    cover.some &= blocks_in(outline->box, x, y);
    cover.all &= blocks_in(box_grown(outline->box, 1 - BLOCK, 1 - BLOCK), x, y);
    for (const PixelEdge *edge = outline->edges; edge < outline->edges + outline->edge_count;
         edge++) {
        FOR_EACH_BLOCK(block, cover.some) {
            const int left = x + block_x(block), top = y + block_y(block);
            cover.some &= ~((uint32_t)(edge_most(*edge, left, top) < 0) << block);
            cover.all &= ~((uint32_t)(edge_least(*edge, left, top) < 0) << block);
        }
    }
    cover.all &= cover.some;
    return cover;
}

enum { MAX_CUTS = 8 };

// The sides that pass through the block at x, y, counted from its corner. It must touch the block.
int outline_cuts(const PixelOutline *outline, int x, int y, PixelEdge cuts[MAX_CUTS]);
