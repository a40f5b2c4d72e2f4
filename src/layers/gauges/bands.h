// A styled ring or a bar, prepared for its kernel. Places along it are measured from its middle:
// in pixels on a bar, and in radians on a ring.
#pragma once

#include "layers/gauges/gauge.h"

// A stretch of a band.
typedef struct Span {
    float middle, half;
    float corner; // radius, in pixels
    float inset;  // from each end back to the centres of its corners
    float push;   // pixels to add to the distance from there
    float gap;    // pixels that it lacks at its two ends together
    bool is_endless;
} Span;

typedef struct Stretches {
    Span spans[2];
    int count;
} Stretches;

// One turn of a ring, or a bar.
typedef struct Band {
    float radius, half_thickness;
    Span segment; // the first; the others follow at twice its `half`
    Stretches track, filled, kept;
    bool loses; // `kept` is less than `filled`
    float seam; // on a closed ring, where the gradient starts again
    float glow; // its strength
} Band;

typedef struct Ramp {
    float from, steepness;
    Paint rise;
} Ramp;

typedef struct BandsState {
    Placement place;
    Slope x, y;
    bool is_curved, is_closed, is_clipped;
    bool is_elliptic; // the size of a pixel depends on the direction
    float extent, last_segment;
    float per_along, per_across, per_pixel; // output pixels in one of the plane's
    float edge_cover;                       // of a pixel whose centre is on an edge
    float block_reach;
    Band bands[MAX_CAPACITY];
    int band_count;
    Fill fill;
    Paint color; // where the gradient starts
    Ramp ramps[MAX_STOPS];
    int ramp_count;
    Paint target_color, track_color, outline_color, glow_color;
    bool glows_as_filled;
    float outline, glow;
} BandsState;

DECLARE_KERNEL(ShadeTile, shade_bands);
