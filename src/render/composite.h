// Blending tiles, and rounding them to bytes.
#pragma once

#include "image/picture.h"
#include "layers/layer.h"

// What a picture is known to hold in one tile, so that equal flat blocks are not written again.
// Zeroed, it describes a transparent picture.
typedef struct TileMemo {
    uint32_t flat[TILE_BLOCKS];
    uint32_t unknown; // blocks
} TileMemo;

typedef struct Compositor {
    void (*blend)(Tile *canvas, const Tile *layer, Blend mode, float opacity);
    void (*store)(const Tile *canvas, TileJob job, const Picture *picture, TileMemo *memo);
} Compositor;

DECLARE_KERNEL(const Compositor, compositor);
