// When a saber makes a sound: at presses of its button, swings and clashes.
#pragma once

#include "draw/layers/layer.h"

// The layer's hook.
bool sabers_add_cues(const Animated *layer, const Timeline *timeline, Buffer *cues);
