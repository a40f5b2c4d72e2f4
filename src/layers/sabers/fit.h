// camera.fit: finds once, for the whole clip, the part of the view that the blades ever light.
#pragma once

#include "layers/layer.h"

bool sabers_fit(const Animated *layer, const Timeline *timeline, Layer *stored, Layer *scratch,
                Arena *arena, arc_error *error);
