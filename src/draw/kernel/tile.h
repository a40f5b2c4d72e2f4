// The unit of shading: 32×32 pixels, as 4×4 blocks of 8×8. Most blocks of a gauge have one
// colour, and are kept as just that. Every shortcut is chosen by block or tile, never by vector,
// so all instruction sets take the same ones.
#pragma once

#include "base/box.h"

#include <stdalign.h>

enum {
    BLOCK = 8,
    BLOCK_PIXELS = BLOCK * BLOCK,
    TILE_ACROSS = 4, // blocks
    TILE_BLOCKS = TILE_ACROSS * TILE_ACROSS,
    TILE = TILE_ACROSS * BLOCK,
    ALL_BLOCKS = (1 << TILE_BLOCKS) - 1,
    ALPHA = 3, // the channel
};

// Colours are sRGB-encoded and premultiplied, one plane a channel, in reading order.
typedef struct Tile {
    alignas(64) float flat[4][TILE_BLOCKS]; // of the blocks not in `varied`
    float pixels[TILE_BLOCKS][4][BLOCK_PIXELS];
    uint32_t varied; // one bit a block
} Tile;

// What a tile will be blended with: the layers below it in its group, then those below the group.
typedef struct Backdrop {
    const Tile *tile; // NULL ends the list
    const struct Backdrop *next;
} Backdrop;

typedef struct TileJob {
    int x, y;              // the tile's first pixel
    uint32_t wanted;       // the other blocks are left transparent
    bool exhaustive;       // shade every pixel: what tests compare the shortcuts with
    const Backdrop *below; // NULL if the tile does not go to the picture as it is
} TileJob;

typedef void ShadeTile(const void *state, TileJob job, Tile *tile);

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

// Less alpha than this rounds to none.
#define FAINTEST_ALPHA (0.5f / 255)

static inline float tile_alpha(const Tile *tile, int x, int y) {
    const int block = block_at(x, y);
    return tile->varied >> block & 1 ? tile->pixels[block][3][y % BLOCK * BLOCK + x % BLOCK]
                                     : tile->flat[3][block];
}

static inline Box tiles_of(Box pixels) {
    return box_cells(pixels, TILE, TILE);
}

static inline Box whole_blocks(Box pixels) {
    const Box blocks = box_cells(pixels, BLOCK, BLOCK);
    return (Box){blocks.x0 * BLOCK, blocks.y0 * BLOCK, blocks.x1 * BLOCK, blocks.y1 * BLOCK};
}

static inline bool touches_tile(Box box, TileJob job) {
    return box.x0 < job.x + TILE && box.x1 > job.x && box.y0 < job.y + TILE && box.y1 > job.y;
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
