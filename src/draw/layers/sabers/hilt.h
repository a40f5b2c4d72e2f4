// A blade's hilt: a cylinder, or a picture on a card.
#pragma once

#include "draw/layers/sabers/rig.h"
#include "draw/layers/sabers/state.h"

static inline bool has_hilt(const Blade *blade) {
    return blade->hilt > 1e-6;
}
// From its axis to its side.
double hilt_half_width(const Blade *blade);
SolidShape hilt_shape(const Rig *rig, int blade);
// The hilts that are pictures, the farthest first. Returns false when out of memory.
bool add_cards(const Rig *rig, SabersState *state);
