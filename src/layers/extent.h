// Where a layer shows, as opposed to its bounds, where it may.
#pragma once

#include "layers/layer.h"

// The box around the pixels `within` that are not transparent at this opacity.
Box shading_extent(const Shading *shading, float opacity, Box within);
