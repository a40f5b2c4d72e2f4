// Elementary functions on vectors. tests/unit/math_test.c measures each against double.
#pragma once

#include "base/simd/simd.h"

#define PI_F 3.14159265f

// For |x| < 2^22. Adding 1.5 * 2^23 leaves no room for a fraction.
INLINE vf v_round(vf x) {
    return (x + 12582912.0f) - 12582912.0f;
}

INLINE vf v_floor(vf x) {
    const vf nearest = v_round(x);
    return nearest - v_step(v_gt(nearest, x));
}

INLINE vf v_hypot(vf x, vf y) {
    return v_sqrt(x * x + y * y);
}

// terms[0] + terms[1] x + ...
INLINE vf v_polynomial(vf x, const float *terms, int count) {
    vf sum = V(terms[count - 1]);
#pragma GCC unroll 16
    for (int i = count - 2; i >= 0; i--)
        sum = sum * x + terms[i];
    return sum;
}

// Up to this |x|, just under ln(2) / 2, v_exp_near_zero gives the same bits as v_exp.
#define EXP_NEAR_ZERO 0.34f

INLINE vf v_exp_near_zero(vf x) {
    static const float terms[] = {1.0f,         0.999999707f,  0.499991493f,
                                  0.166676365f, 0.0418979651f, 0.00829030823f};
    return v_polynomial(x, terms, COUNT_OF(terms));
}

// The floor keeps products clear of denormals, which are slow.
#define EXP_FLOOR (-30.0f)

// For x from EXP_FLOOR to 80.
INLINE vf v_exp_unclamped(vf x) {
    const vf shifted = x * 1.44269504f + 12582912.0f, power = shifted - 12582912.0f;
    const vf rest = (x - power * 0.693359375f) + power * 2.12194440e-4f;
    return v_from_bits(v_to_bits(v_exp_near_zero(rest)) + (v_to_bits(shifted) << 23));
}

INLINE vf v_exp(vf x) {
    return v_exp_unclamped(v_clamp(x, EXP_FLOOR, 80.0f));
}

// For x <= 0.
INLINE vf v_exp_negative(vf x) {
    return v_exp_unclamped(v_max(x, EXP_FLOOR));
}

// For normal x > 0.
INLINE vf v_log(vf x) {
    static const float terms[] = {2.0f, 0.666555924f, 0.412033068f};
    const uint32_t root_half = 0x3f3504f3U, one = 0x3f800000U;
    const vu bits = v_to_bits(x) + (one - root_half);
    const vf power = v_from_words(bits >> 23) - 127.0f;
    const vf mantissa = v_from_bits((bits & 0x7fffffU) + root_half);
    const vf s = (mantissa - 1.0f) / (mantissa + 1.0f);
    return power * 0.693147181f + s * v_polynomial(s * s, terms, COUNT_OF(terms));
}

INLINE vf v_asinh(vf x) {
    const vf size = v_log(v_abs(x) + v_sqrt(x * x + 1.0f));
    return v_select(v_lt(x, 0.0f), -size, size);
}

// Radians from 0 to pi, for y >= 0.
INLINE vf v_atan2_upper(vf y, vf x) {
    static const float terms[] = {1.0f,          -0.333288419f,  0.199028465f,  -0.135675139f,
                                  0.0853025555f, -0.0382181074f, 0.00824946326f};
    const vf across = v_abs(x);
    const vf slope = v_min(across, y) / v_max(v_max(across, y), 1e-30f);
    vf angle = slope * v_polynomial(slope * slope, terms, COUNT_OF(terms));
    angle = v_select(v_gt(y, across), PI_F / 2 - angle, angle);
    return v_select(v_lt(x, 0.0f), PI_F - angle, angle);
}

INLINE vf v_atan2(vf y, vf x) {
    const vf angle = v_atan2_upper(v_abs(y), x);
    return v_select(v_lt(y, 0.0f), -angle, angle);
}

// For |x| <= pi/2.
INLINE vf v_sin(vf x) {
    static const float terms[] = {1.0f, -0.166666605f, 0.00833308817f, -0.000198111127f,
                                  2.60893253e-06f};
    return x * v_polynomial(x * x, terms, COUNT_OF(terms));
}
