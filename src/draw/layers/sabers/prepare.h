// Sets up a sabers layer for a frame: its camera, solids and blades, as the kernel wants them.
#pragma once

#include "draw/layers/layer.h"

bool sabers_prepare(const Layer *layer, const LayerContext *context, Shading *shading);
