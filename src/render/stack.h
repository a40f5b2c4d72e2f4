// The shadings that are made of others: layers one above another, and a layer through its mask.
#pragma once

#include "layers/layer.h"

// A shading, and how it lies on those below.
typedef struct Sheet {
    Shading shading;
    Blend blend;
    float opacity;
    _Atomic Remarks *remarks; // what its inspector has found
} Sheet;

typedef struct Stack {
    const Sheet *const *sheets; // bottom first
    int count;
    Paint background;
    Box bounds; // of the sheets
    // A long stack lists, for each row of tiles in its bounds, the sheets that reach it.
    const Sheet *const *by_row;
    const int *row_starts; // or NULL
} Stack;

typedef struct Masking {
    Shading layer, mask;
    bool inverts;
} Masking;

// Call it when a sheet's bounds have changed. It empties `arena`, and fails without memory.
bool stack_arrange(Stack *stack, Arena *arena);
Shading stack_shading(const Stack *stack);
Shading masking_shading(const Masking *masking);

DECLARE_KERNEL(ShadeTile, shade_stack);
DECLARE_KERNEL(ShadeTile, shade_masked);
