// What a sabers layer works out and checks once, when it is loaded.
#pragma once

#include "draw/layers/layer.h"

// These are the layer's hooks.
bool sabers_settle(const Animated *layer, const Timeline *timeline, Layer *stored, Layer *scratch,
                   Arena *arena, arc_error *error);
Extent *sabers_shared_extent(Layer *stored);
