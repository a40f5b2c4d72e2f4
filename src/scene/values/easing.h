// Godot's tween curves, and CSS's cubic-bezier().
#pragma once

#include "base/common.h"

typedef enum EaseMode {
    EASE_IN,
    EASE_OUT,
    EASE_IN_OUT,
    EASE_OUT_IN,
    EASE_HOLD,
    EASE_BEZIER
} EaseMode;

// A zeroed Ease is linear.
typedef struct Ease {
    int curve;
    EaseMode mode;
    double x1, y1, x2, y2;
} Ease;

enum { EASE_NAME_SIZE = 24 };

// Writes the index'th name, or returns false past the last.
bool ease_name(int index, char name[EASE_NAME_SIZE]);
bool ease_parse(const char *text, Ease *ease);
// Exactly 0 for t <= 0 and 1 for t >= 1.
double ease_at(const Ease *ease, double t);
// How far rounding may move that, given how far it may have moved t.
double ease_error_bound(const Ease *ease, double error_of_t);
