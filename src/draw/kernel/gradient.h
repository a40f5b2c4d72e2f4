// The stops of a gradient, and the form in which kernels take them.
#pragma once

#include "draw/kernel/layer_context.h"

enum { MAX_STOPS = 16 };

typedef struct Stop {
    Color color;
    double at;
} Stop;

extern const FieldTable STOP_TABLE;

// Where a stop wants to lie. It lies no earlier than the one before it.
double stop_place(const List *gradient, int index);

// A gradient is its first colour, plus a ramp for each further stop.
typedef struct Ramp {
    float from, steepness;
    PremulColor rise;
} Ramp;

// The stops lie between 0 and `length`, and a sharp step gets the width `narrowest`. Returns how
// many ramps there are.
int gradient_ramps(const List *gradient, double length, double narrowest, bool is_linear,
                   Ramp *ramps);
