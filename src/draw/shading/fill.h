// A colour over a layer's rect, times a picture if there is one.
#pragma once

#include "draw/shading/sampler.h"
#include "draw/shading/shading.h"

typedef struct FillState {
    Placement place;
    Paint color;
    Sampler sampler; // unused if it has no pixels
} FillState;

// `image` may be NULL. Returns false when out of memory.
bool fill_prepare(Color color, const Texture *image, int filter, const Stage *stage,
                  Shading *shading);

DECLARE_KERNEL(ShadeTile, shade_fill);
