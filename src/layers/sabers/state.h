// A sabers layer, prepared for its kernel. The camera is at the origin, and light is linear and
// already multiplied by the exposure.
#pragma once

#include "layers/sabers/fields.h"

#define UNLIMITED 1e9f

typedef struct Float3 {
    float x, y, z;
} Float3;

// m + s·e, for s from 0 to `length`.
typedef struct Segment {
    Float3 m, e;
    float length, m_dot_e;
    float pixel;          // the most that one pixel spans anywhere on it, in metres
    float inverse_reach2; // 0 if the reach is unlimited
} Segment;

// The soft, costly part of a blade's light: on fog and on solids.
typedef struct Lamp {
    Segment segment;
    float radius2;
    Float3 fog, lit; // colours
} Lamp;

// The sharp, cheap part: halo and core.
typedef struct Streak {
    Segment segment;
    Float3 halo;
    float core;
    float inverse_halo_width2, inverse_core_width2;
    float gain, gain_per_metre;
} Streak;

// What the choice of shortcuts needs to know of a lamp or a streak. Sizes are in pixels.
typedef struct Detail {
    Segment segment;
    float softness;   // the width of its halo, or of its peak in the fog
    float core_width; // 0 without a core
    float reach;
    bool is_lamp;
    bool is_smeared; // already as wide as a pixel
} Detail;

// depth = first + rise·level, or 1 over that; a level is 0 to 65535.
typedef struct DepthBuffer {
    Picture levels; // it has no pixels if there is none
    Slope x, y;     // texels from its centre
    float first, rise, open_level;
    bool is_inverse;
} DepthBuffer;

typedef struct Shape {
    SolidType type;
    Float3 centre; // a plane's unit normal, which faces the camera
    Float3 half;   // of a box; from a hilt's centre to its top
    float radius;  // a plane's distance from the camera
    float farthest;
    bool is_around_camera, is_holdout;
    Float3 albedo;
} Shape;

typedef struct SabersState {
    Placement place;
    Float3 forward, per_x, per_y; // a pixel's ray
    float pixel_angle;
    float far, extinction;
    bool fills_window, dithers;
    Float3 gaze, hilt_light; // of length 1
    DepthBuffer depth;
    const Lamp *lamps;
    const Streak *streaks;
    const Detail *details;
    const Shape *shapes;
    int lamp_count, streak_count, detail_count, shape_count;
} SabersState;

DECLARE_KERNEL(ShadeTile, shade_sabers);
