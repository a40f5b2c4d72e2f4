// The kernels' math, one number at a time, in each instruction set.
#pragma once

#include "draw/layers/sabers/state.h"

typedef enum Function {
    EXP,
    EXP_NEGATIVE,
    EXP_SMALL,
    LOG,
    ASINH,
    ATAN2,
    SIN,
    FLOOR,
    EXPOSE,
    DECODE,
    TONE
} Function;

typedef struct Probe {
    float (*call)(Function function, float x, float y);
    float (*fog)(const Lamp *lamp, Float3 v, float depth, float extinction);
    float (*irradiance)(const Lamp *lamp, Float3 v, float depth, Float3 normal);
    void (*paint_patch)(const float terms[3][16], Tile *tile);
} Probe;

DECLARE_KERNEL(const Probe, probe);
