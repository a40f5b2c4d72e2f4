// Where the canvas's border and a layer's rect cross a tile, for layers that they may cut.
// Pixels are counted from the tile's first.
#pragma once

#include "draw/kernel/layer_context.h"
#include "draw/kernel/tile.h"

typedef struct Edges {
    Box canvas;
    Placement place;
} Edges;

// The canvas's outermost pixels on one side, and the step that leaves the canvas there.
typedef struct CanvasBorder {
    Box pixels; // empty if the tile has none
    int out_x, out_y;
} CanvasBorder;

enum { SIDE_COUNT = 4 };

// The least alpha whose loss shows: a glow fades out over its last fifth with less.
#define VISIBLE_LOSS (2.0f / 255)

static inline Edges edges_of(const LayerContext *context) {
    return (Edges){context->canvas, placement_of(context)};
}

// Whether a layer under this one leaves the pixel open. An opaque picture simply ends at its
// border, and shows no cut there.
static inline bool is_see_through(const Backdrop *below, int x, int y) {
    while (below->tile && tile_alpha(below->tile, x, y) < 0.999f)
        below = below->next;
    return !below->tile;
}

CanvasBorder edges_border(const Edges *edges, TileJob job, int side);
// How far a pixel's centre lies inside the rect, in pixels; negative outside it.
float edges_depth(const Edges *edges, TileJob job, int x, int y);
// The wanted blocks that may hold a pixel next to the rect's edge, on either side.
uint32_t edges_rect_blocks(const Edges *edges, TileJob job);
// The pixels of a block that lie on the canvas, at least `inset` from its border.
Box edges_block_pixels(const Edges *edges, TileJob job, int block, int inset);
