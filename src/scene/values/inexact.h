// Numbers that know how far rounding may have moved them. 100 * (1 - 0.99) is 1.0000000000000009 in
// doubles, so whatever steps at 1 must ask whether 1 is within that error. No fixed tolerance would
// do: the error grows with the numbers that went into a result, however small that is itself.
#pragma once

#include "base/common.h"

#include <float.h>
#include <math.h>

typedef struct Inexact {
    double value, error_bound;
} Inexact;

// Of the functions of base/exact.h and of the eases, in a result of about 1.
#define FUNCTION_ERROR_BOUND 2e-14

static inline bool is_exact_whole(double number) {
    return fabs(number) < 0x1p53 && number == (double)(int64_t)number;
}

// The result of one operation, whose arguments' errors can move it by `inherited`.
static inline Inexact inexact_result(double value, double inherited) {
    const bool is_exact = inherited == 0 && is_exact_whole(value);
    return (Inexact){value, is_exact ? 0 : inherited + DBL_EPSILON * fabs(value)};
}

// A number from a scene, a table or a game, where it may have been worked out, or been a float.
Inexact inexact_given(double value);
// -1, 0 or 1, as `a` is less than, within rounding error of, or more than `b`.
int inexact_compare(Inexact a, Inexact b);
// The whole or half step that it is within rounding error of, or else its own value. A unit has
// `steps`.
double inexact_snap(Inexact number, double steps);
