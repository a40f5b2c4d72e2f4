// A colour over a layer's rect, times a picture if there is one.
#pragma once

#include "draw/kernel/sampler.h"
#include "draw/kernel/shading.h"

typedef struct FillState {
    Placement place;
    PremulColor color;
    Sampler sampler; // unused if it has no pixels
} FillState;

// `image` may be NULL. Returns false when out of memory.
bool fill_prepare(Color color, const Texture *image, int filter, const LayerContext *context,
                  Shading *shading);

DECLARE_KERNEL(ShadeTile, shade_fill);
