// A picture in nine slices, prepared for its kernel. One without slices is a fill.
#pragma once

#include "draw/kernel/fill.h"
#include "draw/layers/image/slices.h"
#include "draw/layers/layer.h"

typedef struct SlicedState {
    FillState fill; // without a picture
    Slices slices;
} SlicedState;

DECLARE_KERNEL(ShadeTile, shade_sliced);
