// A sabers layer, prepared for its kernel. The camera is at the origin, and light is linear and
// already multiplied by the exposure.
#pragma once

#include "draw/layers/sabers/fields.h"

#define UNLIMITED 1e9f

typedef struct Float3 {
    float x, y, z;
} Float3;

static inline Float3 to_floats(Vec3 v) {
    return (Float3){(float)v.x, (float)v.y, (float)v.z};
}

// m + s·e, for s from 0 to `length`.
typedef struct BladeSegment {
    Float3 m, e;
    float length, m_dot_e;
    float pixel;          // the most that one pixel spans anywhere on it, in metres
    float inverse_reach2; // 0 if the reach is unlimited
} BladeSegment;

// The soft, costly part of a blade's light: on fog and on solids.
typedef struct Lamp {
    BladeSegment segment;
    float radius2;
    Float3 fog, lit; // colours
} Lamp;

enum { EDGE_KNOTS = 128 }; // a power of two; a longer blade repeats them
#define EDGE_END 5.0f      // so many widths out, a halo or a core is as if it had no BladeEdge

// The taper and the crackle of a blade.
typedef struct BladeEdge {
    float taper;                // the share of its length
    float knots_per_metre;      // 0 without crackle
    float knots[2][EDGE_KNOTS]; // how far each side moves in, in widths
} BladeEdge;

// The sharp, cheap part: halo and core.
typedef struct Streak {
    BladeSegment segment;
    Float3 halo;
    float core;
    float inverse_halo_width2, inverse_core_width2;
    float gain, gain_per_metre;
    const BladeEdge *edge;        // or NULL, and then the rest is unused
    Float3 across;                // times a ray, this is how many halo widths it passes to one side
    float halo_share, core_share; // of the edge's move, which a widened copy makes no larger
    bool is_one_of_many;          // copies of a trail or a shutter
} Streak;

// A core that is thinner than a pixel, as a line of whole pixels.
typedef struct CoreLine {
    BladeSegment segment;
    Slope slope; // with `at_origin`: how many columns, or rows, a pixel lies beside it
    float at_origin;
    float light;
} CoreLine;

// What the choice of shortcuts needs to know of a lamp or a streak. Sizes are in pixels.
typedef struct LightExtent {
    BladeSegment segment;
    float softness;   // the width of its halo, or of its peak in the fog
    float core_width; // 0 without a core
    float reach;
    float edge_width, edge_extent; // a BladeEdge has detail so narrow, so far out; 0 without one
    bool is_lamp;
    bool is_smeared; // already as wide as a pixel
} LightExtent;

// depth = first + rise·level, or 1 over that; a level is 0 to 65535.
typedef struct DepthBuffer {
    Picture levels; // it has no pixels if there is none
    Slope x, y;     // texels from its centre
    float first, rise, open_level;
    bool is_inverse;
} DepthBuffer;

typedef struct SolidShape {
    SolidType type;
    Float3 centre; // a plane's unit normal, which faces the camera
    Float3 half;   // of a box; from a hilt's centre to its top
    float radius;  // a plane's distance from the camera
    float farthest;
    bool is_around_camera, is_holdout;
    Float3 albedo;
} SolidShape;

// A flat picture.
typedef struct Card {
    Float3 centre, normal;
    Float3 right, down;            // in texels a metre
    float height;                  // of its plane, along the normal
    float half_width, half_height; // in texels
    float radius, distance;        // of the ball around it
    int blade;
    Picture picture;
} Card;

typedef struct SabersState {
    Placement place;
    Float3 forward, per_x, per_y; // a pixel's ray
    float pixel_angle;
    float far, extinction;
    float shadows, penumbra;
    float smooth_alpha, backing;
    bool fills_window, dithers, is_linear;
    Float3 gaze, hilt_light; // of length 1
    DepthBuffer depth;
    const Lamp *lamps;
    const Streak *streaks;
    const CoreLine *lines;
    const LightExtent *extents;
    const SolidShape *shapes;
    const Card *cards;
    int lamp_count, streak_count, line_count, extent_count, shape_count, card_count;
} SabersState;

DECLARE_KERNEL(ShadeTile, shade_sabers);
