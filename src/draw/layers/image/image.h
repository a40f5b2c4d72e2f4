// A picture in nine slices, prepared for its kernel. One without slices is drawn as a sweep.
#pragma once

#include "draw/layers/image/slices.h"
#include "draw/layers/layer.h"

typedef struct SlicedState {
    Placement place;
    Paint color;
    Slices slices;
} SlicedState;

DECLARE_KERNEL(ShadeTile, shade_sliced);
