// The sweep article's fan wipe, prepared for its kernel.
#pragma once

#include "draw/kernel/fan.h"
#include "draw/kernel/sampler.h"
#include "draw/layers/layer.h"

typedef struct SweepState {
    Placement place;
    FanRay start, removed;
    PremulColor color, wiped_color;
    Sampler sampler; // unused if it has no pixels
} SweepState;

DECLARE_KERNEL(ShadeTile, shade_sweep);
