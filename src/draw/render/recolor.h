// The effects that change each pixel by itself: a tint, and a palette.
#pragma once

#include "draw/layers/layer.h"

typedef struct Tinting {
    Shading source;
    float factors[3], alpha;
} Tinting;

typedef struct Swatch {
    float levels[3]; // in sRGB, from 0 to 1
} Swatch;

// Moves each pixel to a colour of the palette.
typedef struct Quantising {
    Shading source;
    Swatch swatches[MAX_PALETTE_COLORS];
    float colors[4][MAX_PALETTE_COLORS]; // of each, as a tile holds them
    int count;
    float dither;
    float alpha_cut, alpha_span; // the dither spreads the cut over that span
    bool is_linear;
} Quantising;

// These fill in the state that they are given.
Shading tinting_shading(Tinting *tinting, Shading source, const Layer *layer, bool is_linear);
Shading quantising_shading(Quantising *quantising, Shading source, const PaletteEffect *palette,
                           bool is_linear);

DECLARE_KERNEL(ShadeTile, shade_tinted);
DECLARE_KERNEL(ShadeTile, shade_quantised);
