#include "scene/values/inexact.h"

// Nobody types a float that needs more than ten binary places, as 0.07f does.
static bool was_float(double value) {
    return fabs(value) < 0x1p24 && (double)(float)value == value && !is_exact_whole(value * 0x1p10);
}

Inexact inexact_given(double value) {
    const double operations = 4; // that may have led to it
    const double size = fabs(value);
    if (is_exact_whole(value))
        return (Inexact){value, 0};
    if (was_float(value))
        return (Inexact){value, (double)FLT_EPSILON * size};
    // A share may be what is left of 1, with the error bound of that. A far smaller one is meant as
    // it is.
    const double smallest_share = 1e-7;
    return (Inexact){value, operations * DBL_EPSILON *
                                max_double(size, min_double(size / smallest_share, 1))};
}

int inexact_compare(Inexact a, Inexact b) {
    const double gap = a.value - b.value, error_bound = a.error_bound + b.error_bound;
    return (gap > error_bound) - (gap < -error_bound);
}

double inexact_snap(Inexact number, double steps) {
    const double largest_error_bound = 0.125; // in steps; with more, one is as likely as the next
    const double error_bound = number.error_bound * steps;
    if (error_bound == 0 || !(error_bound < largest_error_bound))
        return number.value;
    const double nearest = round(2 * steps * number.value) / (2 * steps) + 0.0; // never -0
    return fabs(nearest - number.value) <= number.error_bound ? nearest : number.value;
}
