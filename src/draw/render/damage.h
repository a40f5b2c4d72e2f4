// The pixels that may differ from those of the last frame drawn.
#pragma once

#include "draw/kernel/tile.h"

typedef struct Damage {
    Box box;         // in whole blocks
    uint16_t *tiles; // the blocks of each tile of the canvas, or NULL if the box will do
    Box canvas;
    const struct Damage *outer; // that it will be added to, once an effect has spread it
    bool may_be_coarse;         // since nothing is drawn by it
} Damage;

static inline void damage_add(Damage *damage, Box box) {
    // A kernel treats a block as a whole, so any pixel of it can change with the rest.
    box = whole_blocks(box);
    if (damage->tiles)
        box = box_overlap(box, damage->canvas);
    damage->box = box_union(damage->box, box);
    const Box tiles = damage->tiles ? tiles_of(box) : (Box){0};
    for (int row = tiles.y0; row < tiles.y1; row++)
        for (int column = tiles.x0; column < tiles.x1; column++)
            damage->tiles[row * tiles_of(damage->canvas).x1 + column] |=
                (uint16_t)blocks_in(box, column * TILE, row * TILE);
}

// There must be a block.
static inline Box box_around_blocks(uint32_t blocks, int x, int y) {
    uint32_t columns = 0;
    for (int row = 0; row < TILE_ACROSS; row++)
        columns |= blocks >> row * TILE_ACROSS & ((1U << TILE_ACROSS) - 1);
    const int last_bit = 31;
    return (Box){x + block_x(__builtin_ctz(columns)), y + block_y(__builtin_ctz(blocks)),
                 x + block_x(last_bit - __builtin_clz(columns)) + BLOCK,
                 y + block_y(last_bit - __builtin_clz(blocks)) + BLOCK};
}

// Some blocks of the tile at x, y.
static inline void damage_add_blocks(Damage *damage, int x, int y, uint32_t blocks) {
    if (damage->tiles)
        blocks &= blocks_in(damage->canvas, x, y);
    if (!blocks)
        return;
    const Box box = box_around_blocks(blocks, x, y);
    damage->box = box_union(damage->box, damage->tiles ? box_overlap(box, damage->canvas) : box);
    if (damage->tiles)
        damage->tiles[y / TILE * tiles_of(damage->canvas).x1 + x / TILE] |= (uint16_t)blocks;
}

static inline Box damage_so_far(const Damage *damage) {
    return damage ? box_union(damage->box, damage_so_far(damage->outer)) : (Box){0};
}
