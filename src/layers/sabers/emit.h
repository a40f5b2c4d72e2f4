// Turns blades into the lamps and streaks of the kernel: one of each for a blade at rest, and as
// many as keep it smooth for one that a shutter or a trail smears.
#pragma once

#include "layers/sabers/state.h"
#include "layers/sabers/view.h"

// Fills in the lamps, streaks and details. Returns false when out of memory.
bool emit_blades(const Sabers *sabers, const View *view, const Stage *stage, SabersState *state);

static inline Float3 to_floats(Vec3 v) {
    return (Float3){(float)v.x, (float)v.y, (float)v.z};
}
Vec3 linear_color(Color color);
