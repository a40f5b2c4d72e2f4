// A ring is drawn by one of two kernels: the article's wheel, or styled bands.
#pragma once

#include "layers/gauges/gauge.h"

typedef struct Ring {
    Gauge gauge;
    double size, inner_ratio, radius, thickness;
    double start_angle, arc;
    double capacity, outer_thickness, outer_gap;
    int direction;
    bool is_ever_styled; // not a field: the kernels differ a little, so a clip keeps to one
} Ring;

// The article's edges run from 0.99 of a radius squared to 1.
#define WHEEL_EDGE_WIDTH 0.01

// Where 1 touches the rect. Far beyond the cap, the hole has long swallowed the rect.
static inline double ring_size(const Ring *ring) {
    return is_given(ring->size) ? clamp(ring->size, 0, 1e12) : 1;
}

bool wheel_prepare(const Ring *ring, const Stage *stage, Shading *shading);
// The pixels that can differ when only `amount` and `target` do.
Box wheel_change(const Ring *before, const Ring *after, const Stage *stage);
