// Nine-slice: a picture whose corners keep their size while its sides and middle fill the rect.
// One kernel draws all nine, so that no join can let the background through.
#pragma once

#include "draw/kernel/sampler.h"

typedef enum SliceMode { SLICE_STRETCH, SLICE_TILE, SLICE_TILE_FIT } SliceMode;

// In the picture's pixels.
typedef struct SliceInsets {
    double left, top, right, bottom;
} SliceInsets;

enum { SLICES_ACROSS = 3 };

// One of the three columns, or rows.
typedef struct Slice {
    SamplerAxis texels;
    float end; // a local coordinate
} Slice;

typedef struct Slices {
    Picture picture;
    const uint32_t *decode_table; // as a Sampler has it

    Slice columns[SLICES_ACROSS], rows[SLICES_ACROSS];
} Slices;

Slices slices_make(const Texture *texture, SliceInsets borders, SliceMode mode, int filter,
                   const LayerContext *context);
