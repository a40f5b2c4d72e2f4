// A sabers layer, prepared for its kernel. The camera is at the origin, and light is linear and
// already multiplied by the exposure.
#pragma once

#include "layers/sabers/sabers.h"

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
} Streak;

// What the choice of shortcuts needs to know of a blade. Sizes are in pixels.
typedef struct Detail {
    Segment segment;
    float softness; // the width of its halo or its fog's peak, whichever is less
    float lamp_radius;
    float core_width; // 0 without a core
    float reach;
} Detail;

typedef struct Shape {
    SolidType type;
    Float3 centre; // a plane's unit normal, which faces the camera
    Float3 half;   // of a box
    float radius;  // a plane's distance from the camera
    float farthest;
    bool is_around_camera;
    Float3 albedo;
} Shape;

typedef struct SabersState {
    Placement place;
    Float3 forward, per_x, per_y; // a pixel's ray
    float pixel_angle;
    float far, extinction;
    bool fills_canvas;
    const Lamp *lamps;
    const Streak *streaks;
    const Detail *details;
    const Shape *shapes;
    int lamp_count, streak_count, detail_count, shape_count;
} SabersState;

DECLARE_KERNEL(ShadeTile, shade_sabers);
