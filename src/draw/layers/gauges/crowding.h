// Decides which parts of a gauge are too fine for one distance a pixel.
#pragma once

#include "draw/layers/gauges/bands_state.h"

// Fills in each band's `is_dense`, `gaps_widen` and `crowding`.
void find_crowding(BandsState *gauge);
bool is_crowded(const BandsState *gauge);
float crowding_tolerance(const BandsState *gauge);
