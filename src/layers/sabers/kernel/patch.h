// Away from blades and edges the picture is smooth. There a square is shaded at 4×4 Chebyshev
// nodes only, and its pixels come from the bicubic through them.
#pragma once

#include "layers/sabers/kernel/light.h"

enum { NODES = 4, PATCH_TERMS = NODES * NODES };

typedef struct Square {
    int x, y, side; // in the tile
} Square;

typedef struct Patch {
    float terms[3][PATCH_TERMS]; // of T_i(x)·T_j(y) at 4j + i, for each channel
    float least_alpha;
} Patch;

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

// The finished colour at the nodes of a square; or, given `apart`, all light but its streaks'.
OUTLINE void sample_nodes(const SabersState *state, TileJob job, Square square,
                          const SabersState *apart, Patch *patch) {
    static const float node_x[] = ACROSS(-OUTER, -INNER, INNER, OUTER),
                       node_y[] = DOWN(-OUTER, -INNER, INNER, OUTER);
    const float half = 0.5f * (float)square.side;
    float values[4][PATCH_TERMS];
    for (int i = 0; i < PATCH_TERMS; i += LANES) {
        const Ray ray =
            trace(state, (vpoint){v_load(node_x + i) * half +
                                      ((float)(job.x + square.x) + half - state->place.origin_x),
                                  v_load(node_y + i) * half +
                                      ((float)(job.y + square.y) + half - state->place.origin_y)});
        vcolor soft;
        soft_light(state, &ray, &soft);
        vcolor color = apart ? soft : screen_color(state, &ray, soft);
        if (apart && apart->streak_count < state->streak_count) {
            const vec rest = moved(sharp_light(state, &ray), sharp_light(apart, &ray), V(-1.0f));
            color = color_add(soft, (vcolor){rest.x, rest.y, rest.z, V(0.0f)});
        }
        v_store(values[0] + i, color.r);
        v_store(values[1] + i, color.g);
        v_store(values[2] + i, color.b);
        v_store(values[3] + i, soft.a);
    }
    patch->least_alpha = values[3][0];
    for (int c = 0; c < 3; c++)
        fit_terms(values[c], patch->terms[c]);
}

// Returns false if the square is not smooth enough after all. A colour must be good to a part of
// a level, and light to a share of itself that the tone curve turns into as little.
INLINE bool fit_patch(const SabersState *state, TileJob job, Square square,
                      const SabersState *apart, Patch *patch) {
    sample_nodes(state, job, square, apart, patch);
    for (int c = 0; c < 3; c++) {
        const float tolerance = apart ? 0.01f * patch->terms[c][0] + 1e-5f : 0.4f / 255;
        if (!has_converged(patch->terms[c], tolerance / alpha_steepness(state)))
            return false;
    }
    return true;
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

INLINE vf patch_row(const Patch *patch, int channel, int row, Chebyshev x) {
    const float *terms = &patch->terms[channel][NODES * row];
    return cubic(x, V(terms[0]), V(terms[1]), V(terms[2]), V(terms[3]));
}

// Lanes keep their columns on the way down a square, so the cubics in x are worked out once.
INLINE void paint_patch(const SabersState *state, const Patch *patch, Square square, Tile *tile) {
    enum { STEP = LANES > BLOCK ? LANES : BLOCK };
    for (int left = 0; left < square.side; left += BLOCK) {
        for (int first = 0; first < STEP; first += LANES) {
            const Chebyshev x = chebyshev(grid_point(first, 3).x + (float)left, square.side);
            vf rows[3][NODES];
            for (int c = 0; c < 3; c++)
                for (int j = 0; j < NODES; j++)
                    rows[c][j] = patch_row(patch, c, j, x);
            for (int i = first; i < square.side * BLOCK; i += STEP) {
                const Chebyshev y = chebyshev(grid_point(i, 3).y, square.side);
                vf channels[3];
                for (int c = 0; c < 3; c++)
                    channels[c] =
                        v_saturate(cubic(y, rows[c][0], rows[c][1], rows[c][2], rows[c][3]));
                const int block =
                    (square.y / BLOCK + i / BLOCK_PIXELS) * TILE_ACROSS + (square.x + left) / BLOCK;
                store_pixels(
                    tile, block, i % BLOCK_PIXELS,
                    (vcolor){channels[0], channels[1], channels[2],
                             v_max(glow_alpha(state, channels[0], channels[1], channels[2]),
                                   patch->least_alpha)});
            }
        }
    }
}

// One vector of a patch that is one block.
INLINE vcolor patch_at(const Patch *patch, int i) {
    const Chebyshev x = chebyshev(grid_point(i, 3).x, BLOCK),
                    y = chebyshev(grid_point(i, 3).y, BLOCK);
    vf channels[3];
    for (int c = 0; c < 3; c++)
        channels[c] = v_max(cubic(y, patch_row(patch, c, 0, x), patch_row(patch, c, 1, x),
                                  patch_row(patch, c, 2, x), patch_row(patch, c, 3, x)),
                            0.0f);
    return (vcolor){channels[0], channels[1], channels[2], V(patch->least_alpha)};
}
