// The unit of shading: 32×32 pixels, as 4×4 blocks of 8×8. Most blocks of a gauge have one
// colour, and are kept as just that. Every shortcut is chosen by block or tile, never by vector,
// so all instruction sets take the same ones.
#pragma once

#include "base/blocks.h"

#include <stdalign.h>

enum { ALPHA = 3 }; // the channel

// Colours are in the scene's colour space and premultiplied, one plane a channel, in reading order.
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

// Less alpha than this rounds to none.
#define FAINTEST_ALPHA (0.5f / 255)

static inline float tile_alpha(const Tile *tile, int x, int y) {
    const int block = block_at(x, y);
    return tile->varied >> block & 1 ? tile->pixels[block][3][y % BLOCK * BLOCK + x % BLOCK]
                                     : tile->flat[3][block];
}

static inline bool touches_tile(Box box, TileJob job) {
    return box.x0 < job.x + TILE && box.x1 > job.x && box.y0 < job.y + TILE && box.y1 > job.y;
}
