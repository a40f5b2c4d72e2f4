// The kernel's lamps and streaks, while they are gathered.
#pragma once

#include "draw/layers/sabers/glints.h"
#include "draw/layers/sabers/state.h"

// Widths and radii of 0 would divide by it.
#define THINNEST 1e-5
// Light at least so many pixels wide needs only one sample in each.
#define SMEARED_WIDTH 0.6

typedef struct Lights {
    const Rig *rig;
    const SabersState *state; // for its rays
    Buffer lamps, streaks, lines, extents;
} Lights;

static inline float inverse_square(double width) {
    return (float)(1 / (max_double(width, THINNEST) * max_double(width, THINNEST)));
}

// From its base to its tip. A `reach` of 0 is unlimited.
BladeSegment lights_segment(const Lights *lights, const Pose *pose, double reach);
// `light` is what each metre gives, over π.
void lights_add_lamp(Lights *lights, BladeSegment segment, double radius, Vec3 light);
// The extent's segment and reach are filled in.
void lights_add_streak(Lights *lights, const Streak *streak, LightExtent extent);
// Keeps a thin core unbroken where pixels are not the mean of their area.
void lights_add_core_line(Lights *lights, const Streak *streak, double core_width);
void lights_add_glint(Lights *lights, const Glint *glint);
// Moves them into the state. Returns false when out of memory.
bool lights_finish(Lights *lights, SabersState *state);
