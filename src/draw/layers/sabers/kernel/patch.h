// Away from blades and edges the picture is smooth. There a square is shaded at 4×4 Chebyshev
// nodes only, and its pixels come from the bicubic through them.
#pragma once

#include "draw/layers/sabers/kernel/bicubic.h"
#include "draw/layers/sabers/kernel/light.h"
#include "draw/layers/sabers/kernel/tone.h"

// The nodes of a few squares make a packet.
enum { PATCH_VECTORS = PATCH_TERMS / LANES, PACKET_SQUARES = PACKET / PATCH_VECTORS };

typedef struct Square {
    int corner; // its first block
    int side;   // in pixels
} Square;

INLINE uint32_t square_blocks(Square square) {
    return blocks_in((Box){0, 0, square.side, square.side}, 0, 0) << square.corner;
}

// Of each square in turn.
typedef struct Nodes {
    Ray rays[PACKET];
    vcolor soft[PACKET];
    int count; // of vectors
} Nodes;

// For a packet of squares. The soft light still lacks what solids reflect.
NOINLINE void sample_nodes(const SabersState *state, const Culling *culling, TileJob job,
                           uint32_t corners, int side, Nodes *nodes) {
    static const float node_x[] = ACROSS(-OUTER, -INNER, INNER, OUTER),
                       node_y[] = DOWN(-OUTER, -INNER, INNER, OUTER);
    const float half = 0.5f * (float)side;
    vpoint points[PACKET];
    nodes->count = 0;
    FOR_EACH_BLOCK(corner, corners) {
        const Slope centre = {(float)(job.x + block_x(corner)) + half - state->place.origin_x,
                              (float)(job.y + block_y(corner)) + half - state->place.origin_y};
        for (int i = 0; i < PATCH_TERMS; i += LANES)
            points[nodes->count++] =
                shifted((vpoint){v_load(node_x + i) * half, v_load(node_y + i) * half}, centre);
    }
    trace(state, culling, points, (Slope){0}, nodes->count, nodes->rays);
    fog_light(state, nodes->rays, nodes->count, nodes->soft);
}

typedef enum PatchKind { PATCH_OF_COLOR, PATCH_OF_LIGHT } PatchKind;

// Returns false if the square is not smooth enough after all. A colour must be good to a part of
// a level, and light to a share of itself that the tone curve turns into as little.
NOINLINE bool fit_patch(const SabersState *state, const vcolor at_nodes[PATCH_VECTORS],
                        float min_alpha, PatchKind kind, Bicubic *patch) {
    float values[3][PATCH_TERMS];
    for (int i = 0; i < PATCH_VECTORS; i++) {
        v_store(values[0] + i * LANES, at_nodes[i].r);
        v_store(values[1] + i * LANES, at_nodes[i].g);
        v_store(values[2] + i * LANES, at_nodes[i].b);
    }
    patch->min_alpha = min_alpha;
    for (int c = 0; c < 3; c++)
        fit_terms(values[c], patch->terms[c]);
    for (int c = 0; c < 3; c++) {
        const float tolerance =
            kind == PATCH_OF_LIGHT ? 0.01f * patch->terms[c][0] + 1e-5f : 0.4f / 255;
        if (!has_converged(patch->terms[c], tolerance / alpha_steepness(state)))
            return false;
    }
    return true;
}

INLINE float first_lane(vf x) {
    float lanes[LANES];
    v_store(lanes, x);
    return lanes[0];
}

// In a plain patch no channel needs clamping, and alpha is the largest of them.
INLINE vcolor strip_color(const SabersState *state, const PatchColumns *strip, Chebyshev y,
                          bool is_plain) {
    vf rgb[3];
    for (int c = 0; c < 3; c++)
        rgb[c] = is_plain ? strip_channel(strip, c, y) : v_saturate(strip_channel(strip, c, y));
    return (vcolor){rgb[0], rgb[1], rgb[2],
                    is_plain ? v_max(v_max(rgb[0], rgb[1]), rgb[2])
                             : glow_alpha(state, rgb[0], rgb[1], rgb[2])};
}

INLINE void paint_strips(const SabersState *state, const Bicubic *patch, Square square,
                         bool is_plain, Tile *restrict tile) {
    const int blocks = square.side / BLOCK;
    Chebyshev ys[TILE_ACROSS * STRIP_VECTORS];
    for (int i = 0; i < blocks * STRIP_VECTORS; i++)
        ys[i] = chebyshev(grid_point(i * STRIPS * LANES, 3).y, square.side);
    for (int column = 0; column < blocks; column++) {
        for (int first = 0; first < BLOCK; first += LANES) {
            const PatchColumns strip =
                strip_at(patch, grid_point(first, 3).x + (float)(column * BLOCK), square.side);
            for (int row = 0; row < blocks; row++) {
                for (int i = 0; i < STRIP_VECTORS; i++) {
                    vcolor color =
                        strip_color(state, &strip, ys[row * STRIP_VECTORS + i], is_plain);
                    color.a = v_max(color.a, patch->min_alpha);
                    store_pixels(tile, square.corner + row * TILE_ACROSS + column,
                                 first + i * STRIPS * LANES, color);
                }
            }
        }
    }
}

NOINLINE void paint_patch(const SabersState *state, const Bicubic *patch, Square square,
                          Tile *tile) {
    if (alpha_steepness(state) == 1 && !needs_clamping(patch))
        paint_strips(state, patch, square, true, tile);
    else
        paint_strips(state, patch, square, false, tile);
}

// The light of a patch that is one block.
INLINE void spread_patch(const Bicubic *patch, vcolor *restrict light) {
    for (int first = 0; first < STRIPS; first++) {
        const PatchColumns strip = strip_at(patch, grid_point(first * LANES, 3).x, BLOCK);
        for (int i = first; i < PACKET; i += STRIPS) {
            const Chebyshev y = chebyshev(grid_point(i * LANES, 3).y, BLOCK);
            light[i] = (vcolor){v_max(strip_channel(&strip, 0, y), 0.0f),
                                v_max(strip_channel(&strip, 1, y), 0.0f),
                                v_max(strip_channel(&strip, 2, y), 0.0f), V(patch->min_alpha)};
        }
    }
}
