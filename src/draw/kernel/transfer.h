// sRGB's curve, for vectors from 0 to 1. tests/unit/math_test.c measures both ways.
#pragma once

#include "base/simd/vmath.h"

// The power is a polynomial in the square root, good to 0.04 levels.
INLINE vf srgb_encode(vf linear) {
    static const float terms[] = {-0.0422319762f, 1.5752713f,  -1.89947868f, 3.89844615f,
                                  -5.00317257f,   3.41868781f, -0.947671022f};
    return v_select(v_lt(linear, 0.0031308f), 12.92f * linear,
                    v_polynomial(v_sqrt(linear), terms, COUNT_OF(terms)));
}

// The power is a polynomial that is 1 at 1, so that white stays white.
INLINE vf srgb_decode(vf level) {
    static const float terms[] = {0.999137936f, 0.964148137f,  0.474043131f, -0.353615892f,
                                  0.374096531f, -0.264585839f, 0.0820886597f};
    return v_select(v_lt(level, 0.04045f), level * (1 / 12.92f),
                    1.0f + (level - 1.0f) * v_polynomial(level, terms, COUNT_OF(terms)));
}
