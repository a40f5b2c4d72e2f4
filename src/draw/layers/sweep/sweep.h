// The sweep article's fan wipe, prepared for its kernel.
#pragma once

#include "draw/layers/layer.h"
#include "draw/shading/fan.h"
#include "draw/shading/sampler.h"

typedef struct SweepState {
    Placement place;
    FanRay start, removed;
    Paint color, wiped_color;
    Sampler sampler; // unused if it has no pixels
} SweepState;

DECLARE_KERNEL(ShadeTile, shade_sweep);
