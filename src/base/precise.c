#include "base/precise.h"

#include "base/common.h"
#include "base/exact.h"

#include <math.h>

// The sum of two doubles, of which the second is below the last digit of the first (Dekker, 1971).
typedef struct Wide {
    double high, low;
} Wide;

static const Wide ONE = {1, 0}, LN2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
static const double HALF_PI[] = {0x1.921fb54442d18p0, 0x1.1a62633145c07p-54,
                                 -0x1.f1976b7ed8fbcp-110};
// Enough for 25 digits, in the ranges that the arguments are reduced to.
enum { SERIES_TERMS = 20 };

static Wide wide(double x) {
    return (Wide){x, 0};
}

static Wide whole_sum(double a, double b) {
    const double sum = a + b, from_b = sum - a;
    return (Wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

// Into two numbers of 26 bits, whose products are exact.
static Wide halves(double x) {
    const double spread = x * (0x1p27 + 1), high = spread - (spread - x);
    return (Wide){high, x - high};
}

static Wide whole_product(double a, double b) {
    const Wide x = halves(a), y = halves(b);
    const double product = a * b;
    return (Wide){product,
                  ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low};
}

static Wide plus(Wide a, Wide b) {
    const Wide highs = whole_sum(a.high, b.high), lows = whole_sum(a.low, b.low),
               sum = whole_sum(highs.high, highs.low + lows.high);
    return whole_sum(sum.high, sum.low + lows.low);
}

static Wide minus(Wide a, Wide b) {
    return plus(a, (Wide){-b.high, -b.low});
}

static Wide times(Wide a, Wide b) {
    const Wide product = whole_product(a.high, b.high);
    return whole_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static Wide over(Wide a, Wide b) {
    const double guess = a.high / b.high;
    return whole_sum(guess, minus(a, times(b, wide(guess))).high / b.high);
}

static Wide root(Wide x) {
    const double guess = sqrt(x.high);
    return guess > 0 ? whole_sum(guess, minus(x, whole_product(guess, guess)).high / (2 * guess))
                     : wide(guess);
}

// ---- Angles ----

// sin(x + quarters · π/2)
static Wide shifted_sin(double x, int quarters) {
    const double largest = 0x1p52;
    x = fabs(x) < largest ? x : x - x; // NOLINT(misc-redundant-expression): NaN if it is infinite
    if (isnan(x))
        return wide(x);
    const double turned = floor(x / HALF_PI[0] + 0.5);
    Wide rest = wide(x);
    for (int i = 0; i < COUNT_OF(HALF_PI); i++)
        rest = minus(rest, whole_product(turned, HALF_PI[i]));
    const int quadrant = ((int)(turned - 4 * floor(turned / 4)) + quarters) % 4,
              is_sine = quadrant % 2 == 0;
    const Wide square = times(rest, rest);
    Wide sum = ONE;
    for (int n = SERIES_TERMS + 2 + is_sine; n > is_sine; n -= 2)
        sum = minus(ONE, over(times(sum, square), wide(n * (n - 1))));
    sum = is_sine ? times(sum, rest) : sum;
    return quadrant < 2 ? sum : minus(wide(0), sum);
}

double precise_sin(double x) {
    return x == 0 ? x : shifted_sin(x, 0).high;
}

double precise_cos(double x) {
    return shifted_sin(x, 1).high;
}

double precise_tan(double x) {
    return x == 0 ? x : over(shifted_sin(x, 0), shifted_sin(x, 1)).high;
}

// A rough angle, and then the small one that is left after turning back by that.
static double angle_of(Wide y, Wide x) {
    if (isnan(x.high) || isnan(y.high))
        return (double)NAN;
    if (y.high == 0)
        return copysign(signbit(x.high) ? PI : 0, y.high);
    const double rough = 2 * PI * exact_atan2(y.high, x.high);
    const Wide sine = shifted_sin(rough, 0), cosine = shifted_sin(rough, 1);
    return rough + minus(times(y, cosine), times(x, sine)).high /
                       (x.high * cosine.high + y.high * sine.high);
}

double precise_atan2(double y, double x) {
    const double far = 1e150; // as good as infinite, and its products are still finite
    return isnan(x) || isnan(y) ? x + y
                                : angle_of(wide(clamp(y, -far, far)), wide(clamp(x, -far, far)));
}

// The other side of a right triangle whose longest is 1.
static Wide other_side(double x) {
    return root(minus(ONE, whole_product(x, x)));
}

double precise_asin(double x) {
    return angle_of(wide(x), other_side(x));
}

double precise_acos(double x) {
    return angle_of(other_side(x), wide(x));
}

// ---- Powers ----

static double exponential(Wide x) {
    const double largest = 750; // beyond which the result is infinite, or 0
    if (!(fabs(x.high) < largest))
        return x.high < 0 ? 0 : x.high * HUGE_VAL;
    const double doublings = floor(x.high / LN2.high + 0.5);
    const Wide rest = minus(x, times(LN2, wide(doublings)));
    Wide sum = ONE;
    for (int n = SERIES_TERMS; n > 0; n--)
        sum = plus(ONE, over(times(sum, rest), wide(n)));
    return ldexp(sum.high, (int)doublings);
}

static bool has_finite_log(double x) {
    return x > 0 && isfinite(x);
}

// By the series of 2 atanh((m - 1) / (m + 1)), for a mantissa m around 1.
static Wide logarithm(double x) {
    if (!has_finite_log(x))
        return wide(x == 0 ? -HUGE_VAL : x > 0 ? x : (double)NAN);
    int doublings = 0;
    double mantissa = frexp(x, &doublings);
    if (mantissa * mantissa < 0.5) {
        mantissa *= 2;
        doublings--;
    }
    const Wide ratio = over(wide(mantissa - 1), whole_sum(mantissa, 1)),
               square = times(ratio, ratio);
    Wide sum = {0, 0};
    for (int n = 2 * SERIES_TERMS - 1; n > 0; n -= 2)
        sum = plus(over(wide(2), wide(n)), times(sum, square));
    return plus(times(LN2, wide(doublings)), times(sum, ratio));
}

double precise_exp(double x) {
    return exponential(wide(x));
}

double precise_log(double x) {
    return logarithm(x).high;
}

double precise_log2(double x) {
    return (has_finite_log(x) ? over(logarithm(x), LN2) : logarithm(x)).high;
}

double precise_pow(double base, double exponent) {
    if (exponent == 0 || base == 1)
        return 1;
    if (base < 0 && exponent != floor(exponent))
        return (double)NAN;
    const Wide log = logarithm(fabs(base));
    const double rough = log.high * exponent,
                 size = exponential(fabs(rough) < 1e3 && fabs(exponent) < 1e100
                                        ? times(log, wide(exponent))
                                        : wide(rough));
    return signbit(base) && exponent - 2 * floor(exponent / 2) == 1 ? -size : size;
}
