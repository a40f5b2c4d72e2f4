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
    // A share may be what is left of 1, with the doubt of that. A far smaller one is meant as it
    // is.
    const double smallest_share = 1e-7;
    return (Inexact){value, operations * DBL_EPSILON * most(size, least(size / smallest_share, 1))};
}

int inexact_compare(Inexact a, Inexact b) {
    const double gap = a.value - b.value, doubt = a.doubt + b.doubt;
    return (gap > doubt) - (gap < -doubt);
}

double inexact_settle(Inexact number, double steps) {
    const double most_doubt = 0.125; // in steps; with more, one is as likely as the next
    const double doubt = number.doubt * steps;
    if (doubt == 0 || !(doubt < most_doubt))
        return number.value;
    const double nearest = round(2 * steps * number.value) / (2 * steps) + 0.0; // never -0
    return fabs(nearest - number.value) <= number.doubt ? nearest : number.value;
}
