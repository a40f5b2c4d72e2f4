// Where a blade is, and how far it is lit.
#pragma once

#include "layers/sabers/view.h"

typedef struct Pose {
    Vec3 base, tip;
    Vec3 direction; // of length 1, even when the blade is off
} Pose;

Pose blade_pose(const Blade *blade, const View *view, double time);

// These are the layer's hooks.
double sabers_last_motion(const Layer *final, double last_key, bool loops);
bool sabers_add_cues(const Animated *layer, const Timeline *timeline, Buffer *cues);
