// Finds light that the canvas or the rect cuts off.
#pragma once

#include "draw/layers/sabers/state.h"

// Adds an inspector to a finished shading. Returns false when out of memory.
bool watch_for_spill(const Sabers *sabers, const SabersState *state, const Stage *stage,
                     Shading *shading);
