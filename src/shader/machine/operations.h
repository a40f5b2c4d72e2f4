// The arithmetic of shaders. Every operation is defined for every input, and gives the same bits on
// every instruction set, except in a NaN, whose bits nothing lets a shader see.
#pragma once

#include "base/simd/vmath.h"
#include "shader/machine/program.h"

#define SIGN_BIT 0x80000000U
#define QUIET_NAN 0x7fc00000U

INLINE vu bits_select(vu condition, vu yes, vu no) {
    return (yes & condition) | (no & ~condition);
}

INLINE vf select_float(vu condition, vf yes, vf no) {
    return v_from_bits(bits_select(condition, v_to_bits(yes), v_to_bits(no)));
}

INLINE vu is_nan(vf x) {
    return ~V_HOLDS(x <= V(INFINITY));
}

// As on a GPU, a NaN gives way to the other number.
INLINE vf gpu_min(vf a, vf b) {
    return select_float(is_nan(b), a, v_min(a, b));
}
INLINE vf gpu_max(vf a, vf b) {
    return select_float(is_nan(b), a, v_max(a, b));
}

// sin(x + π·half_turns). Hashes take sines of large numbers and magnify their last bit, so this
// works in double precision.
INLINE vf shifted_sin(vf x, double half_turns) {
    static const double terms[] = {-1 / 6.0,     1 / 120.0,       -1 / 5040.0,
                                   1 / 362880.0, -1 / 39916800.0, 1 / 6227020800.0};
    const double pi_high = 3.14159262180328369140625,
                 pi_low = 3.178650954705639338e-8; // 26 bits, and the rest
    const double rounder = 0x1.8p52;               // adding it leaves no room for a fraction
    const vd wide = CONVERT(x, vd),
             whole = (wide * (1 / (pi_high + pi_low)) + half_turns + rounder) - rounder;
    const vd turns = whole - half_turns, rest = (wide - turns * pi_high) - turns * pi_low;
    const vd odd = whole - 2.0 * ((whole * 0.5 + rounder) - rounder);
    const vd square = rest * rest;
    vd sum = square * terms[COUNT_OF(terms) - 1];
#pragma GCC unroll 8
    for (int i = COUNT_OF(terms) - 2; i >= 0; i--)
        sum = (sum + terms[i]) * square;
    // The clamp is for an x too large to reduce, and the last term lets a NaN through.
    return v_clamp(CONVERT((rest + rest * sum) * (1.0 - 2.0 * odd * odd), vf), -1.0f, 1.0f) +
           (x - x); // NOLINT(misc-redundant-expression)
}

// Results below the least normal number are 0, since denormals are slow.
INLINE vf gpu_exp2(vf x) {
    static const float terms[] = {1.0f,           0.693147182f,   0.240226507f,   0.0555032715f,
                                  0.00961805694f, 0.00134004257f, 0.000154614449f};
    const vf inside = v_clamp(x, -125.0f, 128.0f), whole = v_round(inside);
    const vf half = v_from_bits((v_truncate(whole) + 126U) << 23); // 2^128 is too large by itself
    const vf result = v_polynomial(inside - whole, terms, COUNT_OF(terms)) * 2.0f * half;
    return select_float(V_HOLDS(x >= V(-125.0f)), result, select_float(is_nan(x), x, V(0.0f)));
}

INLINE vf gpu_log2(vf x) {
    static const float terms[] = {2.88539008f, 0.961796694f, 0.577078016f, 0.412198583f, 0.334f};
    const uint32_t root_half = 0x3f3504f3U, one = 0x3f800000U;
    const vu bits = (v_to_bits(x) & ~SIGN_BIT) + (one - root_half);
    const vf mantissa = v_from_bits((bits & 0x7fffffU) + root_half),
             s = (mantissa - 1.0f) / (mantissa + 1.0f);
    const vf result =
        (v_from_words(bits >> 23) - 127.0f) + s * v_polynomial(s * s, terms, COUNT_OF(terms));
    const vf not_above_0 = select_float(V_HOLDS(x >= V(0.0f)), V(-INFINITY), V(NAN));
    return select_float(V_HOLDS(x >= V(0x1p-126f)),
                        select_float(V_HOLDS(x < V(INFINITY)), result, x), not_above_0);
}

INLINE vf gpu_atan2(vf y, vf x) {
    const vf size = v_atan2_upper(v_min(v_abs(y), 0x1p126f), v_clamp(x, -0x1p126f, 0x1p126f));
    return select_float(is_nan(y) | is_nan(x), V(NAN),
                        v_from_bits(v_to_bits(size) | (v_to_bits(y) & SIGN_BIT)));
}

// These saturate, and give 0 for a NaN.
INLINE vu to_int(vf x) {
    return v_truncate(v_clamp(x, -0x1p31f, 0x1.fffffep30f)) & ~is_nan(x);
}
// A negative number wraps round, as on x86, which hashes rely on.
INLINE vu to_uint(vf x) {
    const vu is_large = V_HOLDS(x >= V(0x1p31f));
    return to_int(x - select_float(is_large, V(0x1p31f), V(0.0f))) + (is_large & SIGN_BIT);
}

// Rounds to the nearest, and to even.
static inline uint32_t to_half(uint32_t bits) {
    const uint32_t sign = bits >> 16 & 0x8000U, size = bits & ~SIGN_BIT;
    const uint32_t infinity = 0x7f800000U, too_large = 0x477ff000U, min_normal = 0x38800000U,
                   rebias = 0x38000000U;
    if (size >= too_large)
        return size > infinity ? 0x7e00U : sign | 0x7c00U;
    if (size >= min_normal)
        return sign | (size - rebias + 0xfffU + (size >> 13 & 1)) >> 13;
    float small = 0;
    memcpy(&small, &size, sizeof small);
    return sign | (uint32_t)((small * 0x1p24f + 0x1p23f) - 0x1p23f);
}

INLINE vu from_half(vu half) {
    const vu size = (half & 0x7fffU) << 13;
    const vu finite = v_to_bits(v_from_bits(size) * 0x1p112f);
    return bits_select(V_HOLDS((half & 0x7c00U) == 0x7c00U), size | 0x7f800000U, finite) |
           (half & 0x8000U) << 16;
}

// What no instruction set does on vectors.
static inline uint32_t operate_on_lane(Opcode opcode, uint32_t a, uint32_t b) {
    switch (opcode) {
    case OP_INT_DIVIDE:
        return b == 0 ? 0 : b == UINT32_MAX ? 0 - a : (uint32_t)((int32_t)a / (int32_t)b);
    case OP_UINT_DIVIDE:
        return b == 0 ? UINT32_MAX : a / b;
    case OP_COUNT_BITS:
        return (uint32_t)__builtin_popcount(a);
    default:
        return to_half(a);
    }
}

INLINE vu operate_on_integers(Opcode opcode, vu a, vu b, vu c) {
    switch (opcode) {
    case OP_COPY:
        return a;
    case OP_SELECT:
        return bits_select(a, b, c);
    case OP_AND:
        return a & b;
    case OP_OR:
        return a | b;
    case OP_XOR:
        return a ^ b;
    case OP_INT_ADD:
        return a + b;
    case OP_INT_SUBTRACT:
        return a - b;
    case OP_INT_MULTIPLY:
        return a * b;
    case OP_SHIFT_LEFT:
        return a << (b & 31U);
    case OP_SHIFT_RIGHT:
        return a >> (b & 31U);
    case OP_SHIFT_SIGNED:
        return (vu)((vi)a >> (vi)(b & 31U));
    case OP_INT_LESS:
        return V_HOLDS((vi)a < (vi)b);
    case OP_UINT_LESS:
        return V_HOLDS(a < b);
    case OP_INT_EQUAL:
        return V_HOLDS(a == b);
    case OP_FROM_INT:
        return v_to_bits(v_from_words(a));
    case OP_FROM_UINT:
        return v_to_bits(v_from_words(a >> 16) * 0x1p16f + v_from_words(a & 0xffffU));
    case OP_FROM_HALF:
        return from_half(a);
    default:
        break;
    }
    uint32_t first[LANES], second[LANES];
    v_store_words(first, a);
    v_store_words(second, b);
    for (int i = 0; i < LANES; i++)
        first[i] = operate_on_lane(opcode, first[i], second[i]);
    return v_load_words(first);
}

INLINE vu operate(Opcode opcode, vu a_bits, vu b_bits, vu c_bits) {
    const vf a = v_from_bits(a_bits), b = v_from_bits(b_bits), c = v_from_bits(c_bits);
    switch (opcode) {
    case OP_ADD:
        return v_to_bits(a + b);
    case OP_SUBTRACT:
        return v_to_bits(a - b);
    case OP_MULTIPLY:
        return v_to_bits(a * b);
    case OP_DIVIDE:
        return v_to_bits(a / b);
    case OP_MULTIPLY_ADD:
        return v_to_bits(a * b + c); // rounded twice
    case OP_MIN:
        return v_to_bits(gpu_min(a, b));
    case OP_MAX:
        return v_to_bits(gpu_max(a, b));
    case OP_CLAMP:
        return v_to_bits(gpu_min(gpu_max(a, b), c));
    case OP_MIX:
        return v_to_bits(a * (1.0f - c) + b * c);
    case OP_SMOOTHSTEP:
        return v_to_bits(v_saturate(a) * v_saturate(a) * (3.0f - 2.0f * v_saturate(a)));
    case OP_FLOOR:
        return v_to_bits(v_floor_any(a));
    case OP_FRACT:
        return v_to_bits(v_min(0x1.fffffep-1f, a - v_floor_any(a)));
    case OP_ROUND:
        return v_to_bits(v_round_any(a));
    case OP_SQRT:
        return v_to_bits(v_sqrt(a));
    case OP_SIN:
        return v_to_bits(shifted_sin(a, 0));
    case OP_COS:
        return v_to_bits(shifted_sin(a, 0.5));
    case OP_EXP2:
        return v_to_bits(gpu_exp2(a));
    case OP_LOG2:
        return v_to_bits(gpu_log2(a));
    case OP_ATAN2:
        return v_to_bits(gpu_atan2(a, b));
    case OP_LESS:
        return V_HOLDS(a < b);
    case OP_LESS_EQUAL:
        return V_HOLDS(a <= b);
    case OP_EQUAL:
        return V_HOLDS(a == b);
    case OP_TO_INT:
        return to_int(a);
    case OP_TO_UINT:
        return to_uint(a);
    case OP_BITS_OF:
        return (a_bits & ~is_nan(a)) | (is_nan(a) & QUIET_NAN);
    default:
        return operate_on_integers(opcode, a_bits, b_bits, c_bits);
    }
}
