// Turns blades into the lamps and streaks of the kernel: one of each for a blade at rest, and as
// many as keep it smooth for one that a shutter or a trail smears.
#pragma once

#include "draw/layers/sabers/lights.h"

// Returns false when out of memory.
bool emit_blades(Lights *lights);
