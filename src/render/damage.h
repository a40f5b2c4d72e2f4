// The pixels that may differ from those of the last frame drawn.
#pragma once

#include "layers/tile.h"

#include <string.h>

typedef struct Damage {
    Box box;     // in whole blocks
    bool *tiles; // a flag for each tile of the canvas, or NULL if the box is all that is wanted
    Box canvas;
    const struct Damage *outer; // that it will be added to, once an effect has spread it
} Damage;

static inline void damage_add(Damage *damage, Box box) {
    // A kernel treats a block as a whole, so any pixel of it can change with the rest.
    box = whole_blocks(box);
    if (damage->tiles)
        box = box_overlap(box, damage->canvas);
    damage->box = box_union(damage->box, box);
    const Box tiles = damage->tiles ? tiles_of(box) : (Box){0};
    for (int row = tiles.y0; row < tiles.y1; row++)
        memset(&damage->tiles[row * tiles_of(damage->canvas).x1 + tiles.x0], true,
               (size_t)box_width(tiles));
}

static inline Box damage_so_far(const Damage *damage) {
    return damage ? box_union(damage->box, damage_so_far(damage->outer)) : (Box){0};
}
