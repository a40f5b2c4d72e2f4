// A hard outline: the solid pixels of a shading, grown by some whole pixels, under that shading.
#pragma once

#include "draw/kernel/shading.h"

typedef struct Rim {
    Shading source;
    Shading alpha; // the source's, which is cheap to read for the tiles around too
    PremulColor color;
    float alpha_cut;
    int width; // in output pixels, and at most a tile
    bool is_square;
} Rim;

DECLARE_KERNEL(ShadeTile, shade_rim);
