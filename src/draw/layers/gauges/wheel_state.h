// The ring article's stamina wheel, prepared for its kernel.
#pragma once

#include "draw/kernel/fan.h"
#include "draw/layers/layer.h"

// A smoothstep in q, the squared distance from the centre, which is 1 at the rim.
typedef struct WheelEdge {
    float middle, steepness; // 1 / its width
} WheelEdge;

typedef struct WheelState {
    Placement place;
    Slope u, v;  // q = u² + v²
    float curve; // the rise of q one pixel from the centre, along x plus along y
    WheelEdge outer, inner;
    bool meets_rect;
    FanRay start, amount, target;
    PremulColor color, target_color, track_color;
} WheelState;

DECLARE_KERNEL(ShadeTile, shade_wheel);
