// The bicubic through 4×4 Chebyshev nodes: fitting it, judging it, and its value at pixels.
#pragma once

#include "draw/layers/sabers/kernel/packet.h"

enum { NODES = 4, PATCH_TERMS = NODES * NODES };

typedef struct Bicubic {
    float terms[3][PATCH_TERMS]; // of T_i(x)·T_j(y) at 4j + i, for each channel
    float min_alpha;
} Bicubic;

// cos(π/8), cos(3π/8) and cos(π/4). The nodes are -OUTER, -INNER, INNER and OUTER.
#define OUTER 0.923879533f
#define INNER 0.382683432f
#define HALFWAY 0.707106781f
#define ACROSS(a, b, c, d)                                                                         \
    { a, b, c, d, a, b, c, d, a, b, c, d, a, b, c, d }
#define DOWN(a, b, c, d)                                                                           \
    { a, a, a, a, b, b, b, b, c, c, c, c, d, d, d, d }
// What the value at each node adds to the four terms.
#define NODE_WEIGHTS(SPREAD)                                                                       \
    {                                                                                              \
        SPREAD(0.25f, -OUTER / 2, HALFWAY / 2, -INNER / 2),                                        \
            SPREAD(0.25f, -INNER / 2, -HALFWAY / 2, OUTER / 2),                                    \
            SPREAD(0.25f, INNER / 2, -HALFWAY / 2, -OUTER / 2),                                    \
            SPREAD(0.25f, OUTER / 2, HALFWAY / 2, INNER / 2)                                       \
    }

INLINE void fit_terms(const float values[PATCH_TERMS], float terms[PATCH_TERMS]) {
    static const float across[NODES][PATCH_TERMS] = NODE_WEIGHTS(ACROSS),
                       down[NODES][PATCH_TERMS] = NODE_WEIGHTS(DOWN);
    for (int i = 0; i < PATCH_TERMS; i += LANES) {
        vf sum = V(0.0f);
        for (int row = 0; row < NODES; row++) {
            vf in_row = V(0.0f);
            for (int column = 0; column < NODES; column++)
                in_row += values[NODES * row + column] * v_load(across[column] + i);
            sum += in_row * v_load(down[row] + i);
        }
        v_store(terms + i, sum);
    }
}

// The terms that a bicubic lacks are smaller than its last ones. The quadratic ones count a
// little too, since symmetry can make the cubic ones vanish.
INLINE bool has_converged(const float terms[PATCH_TERMS], float tolerance) {
    float last = fabsf(terms[15]);
    for (int i = 0; i < NODES - 1; i++)
        last += fabsf(terms[NODES * i + 3]) + fabsf(terms[12 + i]);
    return last + 0.05f * (fabsf(terms[2]) + fabsf(terms[8])) < tolerance;
}

typedef struct Chebyshev {
    vf t1, t2, t3;
} Chebyshev;

// At the centre of the given pixel of a square.
INLINE Chebyshev chebyshev(vf pixel, int side) {
    const vf t = (pixel + 0.5f) * (2.0f / (float)side) - 1.0f, t2 = 2.0f * t * t - 1.0f;
    return (Chebyshev){t, t2, 2.0f * t * t2 - t};
}

INLINE vf cubic(Chebyshev at, vf a, vf b, vf c, vf d) {
    return (a + b * at.t1) + (c * at.t2 + d * at.t3);
}

INLINE vf patch_row(const Bicubic *patch, int channel, int row, Chebyshev x) {
    const float *terms = &patch->terms[channel][NODES * row];
    return cubic(x, V(terms[0]), V(terms[1]), V(terms[2]), V(terms[3]));
}

// A block has so many vectors side by side, and so many on top of each other.
enum { STRIPS = LANES < BLOCK ? BLOCK / LANES : 1, STRIP_VECTORS = PACKET / STRIPS };

// Lanes keep their columns on the way down a patch, so the cubics in x are worked out once.
typedef struct PatchColumns {
    vf rows[3][NODES];
} PatchColumns;

INLINE PatchColumns strip_at(const Bicubic *patch, vf column, int side) {
    const Chebyshev x = chebyshev(column, side);
    PatchColumns strip;
    for (int c = 0; c < 3; c++)
        for (int j = 0; j < NODES; j++)
            strip.rows[c][j] = patch_row(patch, c, j, x);
    return strip;
}

INLINE vf strip_channel(const PatchColumns *strip, int channel, Chebyshev y) {
    const vf *rows = strip->rows[channel];
    return cubic(y, rows[0], rows[1], rows[2], rows[3]);
}

// No Chebyshev polynomial is larger than 1, so a channel stays near its first term.
INLINE bool needs_clamping(const Bicubic *patch) {
    const float rounding = 1e-5f; // more than it can add to a sum of terms below 1
    for (int c = 0; c < 3; c++) {
        float swing = rounding;
        for (int i = 1; i < PATCH_TERMS; i++)
            swing += fabsf(patch->terms[c][i]);
        if (!(patch->terms[c][0] > swing && patch->terms[c][0] < 1 - swing))
            return true;
    }
    return false;
}
