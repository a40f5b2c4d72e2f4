// Finds light that the canvas or the rect cuts off.
#pragma once

#include "draw/layers/sabers/state.h"

// Adds an inspector to a finished shading. Returns false when out of memory.
bool add_spill_inspector(const Sabers *sabers, const SabersState *state,
                         const LayerContext *context, Shading *shading);
