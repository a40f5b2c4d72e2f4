// The presses of a button that reverses a motion between two stops, as of a blade that ignites.
#pragma once

#include "base/arena.h"

typedef struct Toggles {
    const double *times; // ascending
    int count;
    const struct Checkpoint *checkpoints;
} Toggles;

// Keeps `times`. Returns false when out of memory.
bool toggles_make(Arena *arena, const double *times, int count, Toggles *toggles);

// How many presses come before `time`.
int toggles_before(const Toggles *toggles, double time);
// Where the motion is at `time`, from 0 to `length`. Until the first press it rests at one stop.
// The cost hardly grows with the number of presses, whatever the length and the speed.
double toggles_travel(const Toggles *toggles, bool starts_out, double length, double speed,
                      double time);
