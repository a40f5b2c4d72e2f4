// The brief lights that are not blades: flashes at ignition, and the flares and sparks of clashes.
// Each frame works them out anew, from the motion up to its moment.
#pragma once

#include "draw/layers/sabers/rig.h"

// A short line of light, or a point.
typedef struct Glint {
    Vec3 from, to;
    Vec3 color;        // linear
    double halo, core; // their brightness at `from`; it runs out towards `to`
    double width;      // of the core
    double reach;
    double lamp; // the light that it gives to fog and solids, in all
} Glint;

// Returns false when out of memory.
bool add_glints(const Rig *rig, Buffer *glints);
