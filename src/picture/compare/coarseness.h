// With few samples a pixel, an edge does not slide but jumps, by a pixel's worth of some height.
#pragma once

#include "picture/compare/patch.h"

// That height, for the pixels up to 2 from a cell. It is 0 where a jump may as well be another
// letter.
typedef struct Coarseness {
    int at[SIDE][SIDE];
} Coarseness;

Coarseness coarseness_of(const Patch patches[2], int contrast);
