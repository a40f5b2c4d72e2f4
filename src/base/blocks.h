// The grid that pictures are worked on in: tiles of 32×32 pixels, as 4×4 blocks of 8×8.
#pragma once

#include "base/box.h"

enum {
    BLOCK = 8,
    BLOCK_PIXELS = BLOCK * BLOCK,
    TILE_ACROSS = 4, // blocks
    TILE_BLOCKS = TILE_ACROSS * TILE_ACROSS,
    TILE = TILE_ACROSS * BLOCK,
    ALL_BLOCKS = (1 << TILE_BLOCKS) - 1,
};

#define FOR_EACH_BLOCK(block, mask)                                                                \
    for (int left_ = (int)(mask), (block) = 0;                                                     \
         left_ && ((block) = __builtin_ctz((unsigned)left_), true); left_ &= left_ - 1)

static inline int block_x(int block) {
    return block % TILE_ACROSS * BLOCK;
}
static inline int block_y(int block) {
    return block / TILE_ACROSS * BLOCK;
}
static inline int block_at(int x, int y) {
    return y / BLOCK * TILE_ACROSS + x / BLOCK;
}

static inline Box tiles_of(Box pixels) {
    return box_cells(pixels, TILE, TILE);
}

static inline Box whole_blocks(Box pixels) {
    const Box blocks = box_cells(pixels, BLOCK, BLOCK);
    return (Box){blocks.x0 * BLOCK, blocks.y0 * BLOCK, blocks.x1 * BLOCK, blocks.y1 * BLOCK};
}

// The blocks of the tile at x, y that touch `box`.
static inline uint32_t blocks_in(Box box, int x, int y) {
    const int left = max_int(box.x0 - x, 0), right = min_int(box.x1 - x, TILE),
              top = max_int(box.y0 - y, 0), bottom = min_int(box.y1 - y, TILE);
    if (right <= left || bottom <= top)
        return 0;
    const uint32_t columns = (1U << ceil_div(right, BLOCK)) - (1U << left / BLOCK);
    const uint32_t rows =
        (1U << TILE_ACROSS * ceil_div(bottom, BLOCK)) - (1U << TILE_ACROSS * (top / BLOCK));
    return columns * 0x1111U & rows;
}
