// A picture in nine slices, prepared for its kernel. One without slices is drawn as a sweep.
#pragma once

#include "layers/layer.h"
#include "layers/slices.h"

typedef struct SlicedState {
    Placement place;
    Paint color;
    Slices slices;
} SlicedState;

DECLARE_KERNEL(ShadeTile, shade_sliced);
