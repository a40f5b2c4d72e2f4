// camera.fit: finds once, for the whole clip, the part of the view that the blades ever light.
#pragma once

#include "draw/layers/sabers/fields.h"

bool fit_window(const Animated *layer, const Timeline *timeline, Extent *window, arc_error *error);
