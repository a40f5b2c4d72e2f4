// The kernels' math, one number at a time, in each instruction set.
#pragma once

#include "layers/sabers/state.h"

typedef enum Function { EXP, LOG, ASINH, ATAN2, SIN, FLOOR, TONE } Function;

typedef struct Probe {
    float (*call)(Function function, float x, float y);
    float (*fog)(const Lamp *lamp, Float3 v, float depth, float extinction);
    float (*irradiance)(const Lamp *lamp, Float3 v, float depth, Float3 normal);
} Probe;

DECLARE_KERNEL(const Probe, probe);
