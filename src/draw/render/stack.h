// The shadings that are made of others: layers one above another, and a layer through its mask.
#pragma once

#include "draw/layers/layer.h"

// A shading, and how it lies on those below.
typedef struct BlendedLayer {
    Shading shading;
    Blend blend;
    BlendEquation equation;
    float opacity;
    _Atomic PixelWarnings *pixel_warnings; // what its inspector has found
    const Shading *cover;                  // where its blend acts beyond its own alpha, or NULL
    const struct Stack *inner;             // its own stack, if that passes through; else NULL
} BlendedLayer;

typedef struct Stack {
    const BlendedLayer *const *layers; // bottom first
    int count;
    PremulColor background;
    Box bounds; // of the layers
    // A long stack lists, for each row of tiles in its bounds, the layers that reach it.
    const BlendedLayer *const *by_row;
    const int *row_starts; // or NULL
    bool passes_through;   // its layers blend with those below it, and not on their own
} Stack;

// How far one tile of a growing stack has been blended.
typedef struct TileProgress {
    int update; // of the tree; the rest is stale after another
    int layers;
    bool is_empty;
} TileProgress;

// A stack that is shaded again each time that it has gained some layers. It goes on from the tiles
// that it had, in reading order on the canvas, so its kernel must get each of them on one thread.
typedef struct GrowingStack {
    Stack stack;
    Tile *tiles;
    TileProgress *progress;
    int update;
} GrowingStack;

typedef struct Masking {
    Shading layer, mask;
    bool inverts;
} Masking;

// Call it when a layer's bounds have changed. It empties `arena`, and fails without memory.
bool stack_arrange(Stack *stack, Arena *arena);
Shading stack_shading(const Stack *stack);
// Its bounds must be the canvas.
Shading growing_stack_shading(const GrowingStack *growing);
Shading masking_shading(const Masking *masking);

DECLARE_KERNEL(ShadeTile, shade_stack);
DECLARE_KERNEL(ShadeTile, shade_growing_stack);
DECLARE_KERNEL(ShadeTile, shade_masked);
