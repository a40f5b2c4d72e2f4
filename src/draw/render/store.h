// Rounding a tile to the bytes of a picture.
#pragma once

#include "draw/layers/layer.h"
#include "picture/picture.h"

// What a picture is known to hold in one tile, so that equal flat blocks are not written again.
// Zeroed, it describes a transparent picture.
typedef struct StoredTile {
    uint32_t flat[TILE_BLOCKS];
    uint32_t unknown; // blocks
} StoredTile;

typedef void StoreTile(const Tile *canvas, TileJob job, const Picture *target, StoredTile *stored);

DECLARE_KERNEL(StoreTile, store_tile);
DECLARE_KERNEL(StoreTile, store_light);

static inline StoreTile *tile_storer(Isa isa, bool is_linear) {
    static StoreTile *const of_levels[] = KERNEL_TABLE(store_tile), *const of_light[] =
                                                                        KERNEL_TABLE(store_light);
    return (is_linear ? of_light : of_levels)[isa];
}
