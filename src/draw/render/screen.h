// The layers below one that reads them, as a texture of the canvas's size. It has 8 bits a channel,
// like an engine's, and is kept from frame to frame.
#pragma once

#include "draw/kernel/texture.h"
#include "draw/render/blur/blur.h"
#include "draw/render/stack.h"
#include "draw/render/store.h"

// The layers so far of a stack that is being updated, and of each stack around it.
typedef struct LayersBelow {
    const struct LayersBelow *outer;
    const Stack *stack;
    int count;
    Tile *tiles; // of a GrowingStack, or NULL
    TileProgress *progress;
} LayersBelow;

typedef struct Screen {
    Texture texture;
    ScreenNeed need;
    bool is_linear; // its texels are in sRGB all the same

    StoredTile *stored_tiles;
    uint32_t *scratch; // for its smaller levels
    int update;        // of the tree, when it was last brought up to date
} Screen;

// NULL when out of memory.
Screen *screen_create(Box canvas, ScreenNeed need, bool is_linear, Arena *arena);
// Draws the part `stale` again. Set its `update` first.
bool screen_update(Screen *screen, const LayersBelow *below, Box stale, CpuOptions cpu,
                   arc_error *error);
