// Godot's Range: a value between two limits.
#pragma once

#include "draw/layers/godot/model/nodes.h"

typedef struct Range {
    Control control;
    double min_value, max_value, step, page, value, ratio;
    int exp_edit, rounded, allow_greater, allow_lesser;
} Range;

extern const GodotClass RANGE_CLASS;

// Where the value lies from 0 to 1, or beyond if the range allows that.
double range_share(const Range *range);
// From 0 to 1.
double range_ratio(const Range *range);
void range_set_ratio(Range *range, double ratio);
