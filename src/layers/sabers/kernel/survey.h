// Decides, for each block of a tile, how much work its light needs.
#pragma once

#include "layers/sabers/kernel/light.h"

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
typedef struct Survey {
    float room[TILE_BLOCKS];        // the side of the largest square around it that can be smooth
    float finest[TILE_BLOCKS];      // the narrowest light in it
    float finest_lamp[TILE_BLOCKS]; // the same for fog alone
    float surface[TILE_BLOCKS];     // the one that fills it, or MIXED_SURFACES
    uint32_t dark;                  // blocks that hold no light and no solid
    // The streaks that are sharp in it. Only the first few are listed.
    int sharp_count[TILE_BLOCKS], sharp[TILE_BLOCKS][FEW_STREAKS];
} Survey;

INLINE void note_sharp(Survey *survey, uint32_t blocks, int streak) {
    FOR_EACH_BLOCK(block, blocks)
        if (survey->sharp_count[block]++ < FEW_STREAKS)
            survey->sharp[block][survey->sharp_count[block] - 1] = streak;
}

// Shapes are convex, so a face that holds all four corners fills the block, unless another
// shape pokes in between them. Then the centre's ray meets that shape grown by a block.
INLINE vf filling_surface(const SabersState *state, vpoint centre, vec v) {
    vf surface = V(0.0f), deepest = V(0.0f);
    vmask mixed = {0};
    for (int corner = 0; corner < 4; corner++) {
        const vpoint p = {centre.x + (corner & 1 ? 0.5f : -0.5f) * BLOCK,
                          centre.y + (corner & 2 ? 0.5f : -0.5f) * BLOCK};
        const Ray ray = trace_shapes(state, direction_at(state, p), V(state->far));
        surface = corner == 0 ? ray.surface : surface;
        mixed |= v_differ(ray.surface, surface);
        deepest = v_max(deepest, ray.depth);
    }
    for (int i = 0; i < state->shape_count; i++) {
        const Shape *shape = &state->shapes[i];
        if (shape->type == SOLID_PLANE || shape->is_around_camera)
            continue;
        const Passage passage =
            pass_shape(shape, v, BLOCK_RADIUS * state->pixel_angle * shape->farthest);
        mixed |= v_not(is_on_shape(surface, i)) &
                 v_lt(passage.enters.depth, v_min(passage.leaves.depth, deepest)) &
                 v_gt(passage.leaves.depth, 0.0f);
    }
    return v_select(mixed, MIXED_SURFACES, surface);
}

// The width of its core or its edge, at a distance where they show.
INLINE vf hard_width(const Detail *blade, vf away) {
    const vf core =
        v_select(v_lt(away, CORE_EXTENT * blade->core_width), blade->core_width, UNLIMITED);
    return blade->edge_extent > 0
               ? v_select(v_lt(away, blade->edge_extent), blade->edge_width, core)
               : core;
}

INLINE void survey_tile(const SabersState *state, TileJob job, Survey *survey) {
    survey->dark = 0;
    memset(survey->sharp_count, 0, sizeof survey->sharp_count);
    for (int i = 0; i < TILE_BLOCKS; i += LANES) {
        const vpoint centre = block_centres(&state->place, job, i);
        const vec v = direction_at(state, centre);
        // A depth buffer can have an edge anywhere.
        vf room = V(state->depth.levels.pixels ? 0 : UNLIMITED), finest = V(UNLIMITED),
           finest_lamp = V(UNLIMITED);
        vmask is_lit = {0};
        int streak = 0;
        for (const Detail *blade = state->details; blade < state->details + state->detail_count;
             blade++) {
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
            if (!blade->is_lamp)
                note_sharp(survey, v_lanes(v_lt(v_min(softness, core), SHARP_WIDTH)) << i,
                           streak++);
            else
                finest_lamp = v_min(finest_lamp, v_select(in_reach,
                                                          v_min(v_max(away, blade->softness),
                                                                FOG_FADE_WIDTH * blade->reach),
                                                          UNLIMITED));
            is_lit |= in_reach | v_lt(away, CORE_END * blade->core_width);
        }
        const vf surface = state->shape_count > 0 ? filling_surface(state, centre, v) : V(0.0f);
        v_store(survey->room + i, room);
        v_store(survey->finest + i, finest);
        v_store(survey->finest_lamp + i, finest_lamp);
        v_store(survey->surface + i, surface);
        survey->dark |= v_lanes(v_not(is_lit | v_differ(surface, V(0.0f)))) << i;
    }
}
