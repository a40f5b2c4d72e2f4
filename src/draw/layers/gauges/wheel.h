// Sets up the ring article's stamina wheel for a frame.
#pragma once

#include "draw/layers/gauges/gauge.h"

// The article's edges run from 0.99 of a radius squared to 1.
#define WHEEL_EDGE_WIDTH 0.01

typedef struct Wheel {
    const Gauge *gauge;
    double size; // the rim's radius squared, where 1 touches the rect
    double inner_ratio, start_angle;
    int direction;
} Wheel;

bool wheel_prepare(const Wheel *wheel, const LayerContext *context, Shading *shading);
// The pixels that can differ from `before` when only `amount` and `target` do.
Box wheel_change(const Gauge *before, const Wheel *after, const LayerContext *context);
