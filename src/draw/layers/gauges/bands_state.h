// A styled ring or a bar, prepared for its kernel. Places along it are measured from its middle:
// in pixels on a bar, and in radians on a ring.
#pragma once

#include "draw/layers/gauges/gauge.h"

// A stretch of a band.
typedef struct Span {
    float middle, half;
    float corner; // radius, in pixels
    float inset;  // from each end back to the centres of its corners
    float push;   // pixels to add to the distance from there
    float gap;    // pixels that it lacks at its two ends together
    // How far each end reaches into a segment, from the middle of the gap before that.
    float back_depth, front_depth;
    bool is_endless;
} Span;

typedef struct SpanList {
    Span spans[2];
    int count;
} SpanList;

// Where a band's pixels may hold more than the one straight edge that a distance tells of.
typedef struct Crowding {
    float sharp_radius; // a stretch makes smaller corners too sharp; 0 without one
    float sliver_width; // both sides of anything thinner can cross one output pixel
    bool at_sides;      // of an ellipse that turns within a few pixels
    bool at_slivers;    // where a span ends just inside a segment
    bool at_ends;       // of a ring's spans, which cross narrow gaps at a slant
    bool at_corners;    // of narrow segments, or beside narrow gaps
    bool at_centre;     // of a pie, where narrow gaps meet
} Crowding;

// One turn of a ring, or a bar.
typedef struct Band {
    float radius, half_thickness;
    Span segment; // the first; the others follow at twice its `half`
    float last_segment, per_pitch;
    SpanList track, filled, kept;
    bool is_draining; // `kept` is less than `filled`
    float seam;       // on a closed ring, where the gradient starts again
    float glow;       // its strength
    bool gaps_widen;  // outwards, between narrow round segments of a ring
    bool is_dense;    // a pixel may hold several segments
    bool ends_meet;   // the glow of its gradient reaches round from one end towards the other
    Crowding crowding;
} Band;

typedef struct BandsState {
    Placement place;
    Slope x, y;
    bool is_curved, is_closed, is_clipped;
    bool is_stretched; // the size of a pixel depends on the direction
    bool is_plain;     // one band, with no stretch, dense segments, widening gaps or meeting glows
    float extent, per_extent;
    float min_stretch; // gives the pixel at a pie's centre its share of the turn
    float per_along, per_across, per_pixel; // output pixels in one of the plane's
    float edge_cover;                       // of a pixel whose centre is on an edge
    float block_reach;
    float sure_reach; // beyond the ramps and the rounding errors of a block's pixels too
    FillOrigin fill;
    PremulColor color; // where the gradient starts
    Ramp ramps[MAX_STOPS];
    int ramp_count;
    PremulColor target_color, track_color, outline_color, glow_color;
    bool glows_as_filled;
    bool mixes_glows; // those of its bands may differ in colour
    float outline, glow, per_glow;
    // If it has crowded pixels, they are shaded again as a block each: in this state, which is
    // BLOCK times as large.
    const struct BandsState *enlarged;
    float tolerance; // a first shade that is this close to the second stands
    int band_count;
    Band bands[];
} BandsState;

DECLARE_KERNEL(ShadeTile, shade_bands);
DECLARE_KERNEL(ShadeTile, shade_crowded_bands);
DECLARE_KERNEL(CompareTile, compare_bands);
// The blocks that may hold a crowded pixel.
typedef uint32_t FindCrowding(const BandsState *gauge, TileJob job);
DECLARE_KERNEL(FindCrowding, crowded_blocks);
