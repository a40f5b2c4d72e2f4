// Decides, for each block of a tile, how much work its light needs.
#pragma once

#include "draw/layers/sabers/kernel/streak.h"

#define BLOCK_RADIUS (0.7072f * BLOCK) // half its diagonal, rounded up
#define MIXED_SURFACES (-1.0f)

// A core of the usual brightness has ended this many widths out, and needs no care beyond.
#define CORE_EXTENT 3.6f
// Light fades to nothing at its reach, so however soft it is, it has detail of this share of the
// reach. Fog is held to less, since its width decides whether a pixel's samples may share it.
#define FADE_WIDTH 0.5f
#define FOG_FADE_WIDTH 0.25f
// The side of the largest square worth trying as a patch, in widths of the light in it.
#define PATCH_PER_SOFTNESS 1.5f
// A streak narrower than this, in pixels, is kept out of a block's patch and shaded at each pixel.
#define SHARP_WIDTH (3.0f * BLOCK)

// A block with more sharp streaks than this shades all streaks at each pixel.
enum { FEW_STREAKS = 6 };

// Sizes are in pixels.
typedef struct TileAnalysis {
    float room[TILE_BLOCKS];        // the side of the largest square around it that can be smooth
    float finest[TILE_BLOCKS];      // the narrowest light in it
    float finest_lamp[TILE_BLOCKS]; // the same for fog alone
    float surface[TILE_BLOCKS];     // the one that fills it, or MIXED_SURFACES
    uint32_t dark;                  // blocks that hold no light and no solid
    // The streaks that are sharp in it. Only the first few are listed.
    int sharp_count[TILE_BLOCKS], sharp[TILE_BLOCKS][FEW_STREAKS];
    Presence presence;
} TileAnalysis;

INLINE void note_sharp(TileAnalysis *analysis, uint32_t blocks, int streak) {
    FOR_EACH_BLOCK(block, blocks)
        if (analysis->sharp_count[block]++ < FEW_STREAKS)
            analysis->sharp[block][analysis->sharp_count[block] - 1] = streak;
}

INLINE Culling culling_of(const SabersState *state, TileJob job, const TileAnalysis *analysis,
                          uint32_t blocks) {
    return (Culling){job.exhaustive ? NULL : &analysis->presence, blocks, NULL,
                     state->streak_count};
}

// In radians: more than rounding can add to the angle between a ray and a shape or a segment.
#define ROUNDING_ANGLE 2e-3f

// `first` is the block in the first lane. An analysis starts at block 0.
INLINE void note_presence(uint16_t *blocks, int index, vmask is_absent, int first) {
    if (index < MAX_LOCATED)
        blocks[index] =
            (uint16_t)((first > 0 ? blocks[index] : 0U) | v_lanes(v_not(is_absent)) << first);
}

// Whether every ray of the block around `v` passes by the ball around a shape.
INLINE vmask misses_shape(const SabersState *state, const SolidShape *shape, vec v) {
    if (shape->type == SOLID_PLANE)
        return (vmask){0};
    const float reach = bounding_radius(shape) +
                        (BLOCK_RADIUS * state->pixel_angle + ROUNDING_ANGLE) * shape->farthest;
    const vec aside = madd(vec_of(shape->centre), v, -dot(vec_of(shape->centre), v));
    return v_gt(dot(aside, aside), reach * reach);
}

// Whether a block that is so many pixels away lies beyond a streak's halo and core.
INLINE vmask misses_streak(const SabersState *state, const LightExtent *streak, vf away) {
    if (streak->segment.inverse_reach2 == 0)
        return (vmask){0};
    return v_gt(away - ROUNDING_ANGLE / state->pixel_angle,
                v_max(streak->reach, CORE_END * streak->core_width));
}

// Shapes are convex, so a face that holds all four corners fills the block, unless another
// shape pokes in between them. Then the centre's ray meets that shape grown by a block.
INLINE vf filling_surface(const SabersState *state, const Culling *culling, vpoint centre, vec v) {
    vf deepest = V(0.0f);
    vmask mixed = {0};
    Ray corners[4];
    for (int i = 0; i < 4; i++) {
        const Slope shift = {(i & 1 ? 0.5f : -0.5f) * BLOCK, (i & 2 ? 0.5f : -0.5f) * BLOCK};
        corners[i] = (Ray){direction_at(state, shifted(centre, shift)), V(state->far), V(0.0f)};
    }
    end_at_shapes(state, culling, corners, 4);
    const vf surface = corners[0].surface;
    for (int i = 0; i < 4; i++) {
        mixed |= v_differ(corners[i].surface, surface);
        deepest = v_max(deepest, corners[i].depth);
    }
    for (int i = 0; i < state->shape_count; i++) {
        const SolidShape *shape = &state->shapes[i];
        if (shape->type == SOLID_PLANE || shape->is_around_camera)
            continue;
        const RayInterval interval =
            intersect_shape(shape, v, BLOCK_RADIUS * state->pixel_angle * shape->farthest);
        mixed |= v_not(is_on_shape(surface, i)) &
                 v_lt(interval.enters.depth, v_min(interval.leaves.depth, deepest)) &
                 v_gt(interval.leaves.depth, 0.0f);
    }
    return v_select(mixed, MIXED_SURFACES, surface);
}

// The width of its core or its edge, at a distance where they show.
INLINE vf hard_width(const LightExtent *blade, vf away) {
    const vf core =
        v_select(v_lt(away, CORE_EXTENT * blade->core_width), blade->core_width, UNLIMITED);
    return blade->edge_extent > 0
               ? v_select(v_lt(away, blade->edge_extent), blade->edge_width, core)
               : core;
}

NOINLINE void analyse_tile(const SabersState *state, TileJob job, TileAnalysis *analysis) {
    analysis->dark = 0;
    memset(analysis->sharp_count, 0, sizeof analysis->sharp_count);
    for (int i = 0; i < TILE_BLOCKS; i += LANES) {
        const vpoint centre = block_centres(&state->place, job, i);
        const vec v = direction_at(state, centre);
        // A depth buffer can have an edge anywhere.
        vf room = V(state->depth.levels.pixels ? 0 : UNLIMITED), finest = V(UNLIMITED),
           finest_lamp = V(UNLIMITED);
        vmask is_lit = {0};
        int streak = 0;
        for (const LightExtent *blade = state->extents;
             blade < state->extents + state->extent_count; blade++) {
            const vf away = v_max(v_sqrt(approach(&blade->segment, v, V(NO_HIT)).distance2) /
                                          blade->segment.pixel -
                                      BLOCK_RADIUS,
                                  0.0f);
            const vmask in_reach = v_lt(away, blade->reach);
            const vf softness = v_select(
                in_reach, v_min(v_hypot(away, V(blade->softness)), FADE_WIDTH * blade->reach),
                UNLIMITED);
            const vf core = hard_width(blade, away);
            room = v_min(room, v_min(PATCH_PER_SOFTNESS * softness, core));
            if (!blade->is_smeared)
                finest = v_min(finest, v_min(softness, core));
            if (!blade->is_lamp) {
                note_sharp(analysis, v_lanes(v_lt(v_min(softness, core), SHARP_WIDTH)) << i,
                           streak);
                note_presence(analysis->presence.streaks, streak++,
                              misses_streak(state, blade, away), i);
            } else {
                finest_lamp = v_min(finest_lamp, v_select(in_reach,
                                                          v_min(v_max(away, blade->softness),
                                                                FOG_FADE_WIDTH * blade->reach),
                                                          UNLIMITED));
            }
            is_lit |= in_reach | v_lt(away, CORE_END * blade->core_width);
        }
        for (int k = 0; k < state->shape_count; k++)
            note_presence(analysis->presence.shapes, k, misses_shape(state, &state->shapes[k], v),
                          i);
        const Culling culling = culling_of(state, job, analysis, ((1U << LANES) - 1) << i);
        const vf surface =
            state->shape_count > 0 ? filling_surface(state, &culling, centre, v) : V(0.0f);
        v_store(analysis->room + i, room);
        v_store(analysis->finest + i, finest);
        v_store(analysis->finest_lamp + i, finest_lamp);
        v_store(analysis->surface + i, surface);
        analysis->dark |= v_lanes(v_not(is_lit | v_differ(surface, V(0.0f)))) << i;
    }
}
