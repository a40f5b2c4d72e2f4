#include "base/exact.h"

#include "base/common.h"

#include <math.h>

static const double LN2 = 0.69314718055994530942;

// The Taylor series of sin(x)/x (first = 1) or cos(x) (first = 0), for |x| <= pi/4.
static double circular_series(double x, int first) {
    double sum = 1;
    for (int n = 16 + first; n > first; n -= 2)
        sum = 1 - sum * x * x / (n * (n - 1));
    return sum;
}

static double sin_after_quarters(double turns, int quarters) {
    const double within = 4 * (turns - floor(turns));
    const double nearest = floor(within + 0.5);
    const double x = (within - nearest) * (PI / 2);
    const int quadrant = ((int)nearest + quarters) % 4;
    // Most angles are whole quarters, and need no series.
    const double value = x == 0         ? quadrant % 2
                         : quadrant % 2 ? circular_series(x, 0)
                                        : x * circular_series(x, 1);
    return quadrant < 2 ? value : 0 - value;
}

double exact_sin(double turns) {
    return sin_after_quarters(turns, 0);
}
double exact_cos(double turns) {
    return sin_after_quarters(turns, 1);
}

// x + sign x^3/3 + x^5/5 + ...: atan (sign -1) or atanh (sign 1), for |x| <= 1/3.
static double odd_series(double x, double sign) {
    double sum = 0;
    for (int n = 31; n > 0; n -= 2)
        sum = 1.0 / n + sign * sum * x * x;
    return x * sum;
}

double exact_atan2(double y, double x) {
    if (x == 0 && y == 0)
        return 0;
    double slope = min_double(fabs(x), fabs(y)) / max_double(fabs(x), fabs(y));
    for (int i = 0; i < 2; i++) // halves the angle
        slope /= 1 + sqrt(1 + slope * slope);
    double turns = odd_series(slope, -1) * (2 / PI);
    turns = fabs(y) > fabs(x) ? 0.25 - turns : turns;
    turns = x < 0 ? 0.5 - turns : turns;
    return y < 0 ? -turns : turns;
}

double exact_exp2(double x) {
    x = clamp(x, -1000, 1000);
    const double whole = floor(x + 0.5), rest = (x - whole) * LN2;
    double sum = 1;
    for (int n = 14; n > 0; n--)
        sum = 1 + sum * rest / n;
    return ldexp(sum, (int)whole);
}

double exact_log2(double x) {
    int power = 0;
    const double mantissa = 2 * frexp(x, &power);
    return power - 1 + 2 * odd_series((mantissa - 1) / (mantissa + 1), 1) / LN2;
}

double exact_pow(double base, double exponent) {
    return base <= 0 ? 0 : exact_exp2(exponent * exact_log2(base));
}
