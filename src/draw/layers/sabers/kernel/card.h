// Hilts that are pictures. Each is laid over the finished light, with what glows before it.
#pragma once

#include "draw/kernel/sampler_kernel.h"
#include "draw/layers/sabers/kernel/analysis.h"
#include "draw/layers/sabers/kernel/light.h"
#include "draw/layers/sabers/kernel/tone.h"

// Where a ray meets the card's plane; 0 if behind the camera.
INLINE vf card_depth(const Card *card, vec v) {
    const vf descent = dot(vec_of(card->normal), v);
    return v_clamp(card->height / v_select(v_lt(v_abs(descent), 1e-9f), 1e-9f, descent), 0.0f,
                   2 * (card->distance + card->radius));
}

// `at` is in texels from the picture's middle.
INLINE Tap card_tap(vf at, float half, int size) {
    const float last = (float)(size - 1);
    at = v_clamp(at + (half - 0.5f), 0.0f, last);
    const vu first = v_truncate(at);
    return (Tap){first, v_truncate(v_min(at + 1.0f, last)), at - v_from_words(first)};
}

// Returns the lanes whose ray meets the picture, at `depth`, before it ends.
INLINE vmask card_texel(const Card *card, const Ray *ray, vf depth, vcolor *texel) {
    const vec on = madd(scaled(ray->v, depth), vec_of(card->centre), V(-1.0f));
    const vf x = dot(on, vec_of(card->right)), y = dot(on, vec_of(card->down));
    const vmask shows = v_lt(v_abs(x), card->half_width) & v_lt(v_abs(y), card->half_height) &
                        v_gt(depth, 0.0f) & v_lt(depth, ray->depth);
    if (v_any(shows)) {
        const Tap across = card_tap(x, card->half_width, card->picture.width),
                  down = card_tap(y, card->half_height, card->picture.height);
        *texel = color_mix(sample_row(&card->picture, NULL, down.first, across),
                           sample_row(&card->picture, NULL, down.second, across), down.blend);
    }
    return shows;
}

// Adds one sample of the picture, under the light before it.
INLINE void add_card_sample(const SabersState *state, const Culling *culling, const Card *card,
                            const Ray *ray, const vcolor *soft, vcolor *sum) {
    const Ray front = {ray->v, card_depth(card, ray->v), V(0.0f)};
    vcolor texel = {0}, light = {0};
    const vmask shows = card_texel(card, ray, front.depth, &texel);
    if (!v_any(shows))
        return;
    add_colors(state, culling, &front, soft, 1, &light);
    const vcolor lit = {texel.r + light.r * (texel.a - texel.r),
                        texel.g + light.g * (texel.a - texel.g),
                        texel.b + light.b * (texel.a - texel.b), texel.a};
    *sum = color_select(shows, color_add(*sum, lit), *sum);
}

NOINLINE void lay_card(const SabersState *state, const Card *card, TileJob job,
                       const TileAnalysis *analysis, int block, Tile *tile) {
    const Culling culling = culling_of(state, job, analysis, 1U << block);
    const int root = state->place.antialias ? 4 : 0, count = root * root + 1;
    vpoint centres[PACKET];
    Ray rays[PACKET];
    vcolor soft[PACKET], sums[PACKET] = {0};
    for (int i = 0; i < PACKET; i++) {
        centres[i] = pixel_centres(&state->place, job, block, i * LANES);
        const vec v = direction_at(state, centres[i]);
        rays[i] = (Ray){v, card_depth(card, v), V(0.0f)};
    }
    lamp_light(state, rays, PACKET, soft);
    for (int k = 0; k < count; k++) {
        trace(state, &culling, centres, subsample(k, root), PACKET, rays);
        for (int i = 0; i < PACKET; i++)
            add_card_sample(state, &culling, card, &rays[i], &soft[i], &sums[i]);
    }
    for (int i = 0; i < PACKET; i++)
        store_pixels(tile, block, i * LANES,
                     color_over(color_scale(sums[i], V(1.0f / (float)count)),
                                load_pixels(tile, block, i * LANES)));
}

// The blocks that the ball around a card may show in.
INLINE uint32_t card_blocks(const SabersState *state, const Card *card, TileJob job) {
    const float reach =
        card->radius + BLOCK_RADIUS * state->pixel_angle * (card->distance + card->radius);
    uint32_t blocks = 0;
    for (int i = 0; i < TILE_BLOCKS; i += LANES) {
        const vec v = direction_at(state, block_centres(&state->place, job, i)),
                  aside = madd(vec_of(card->centre), v, -dot(vec_of(card->centre), v));
        blocks |= v_lanes(v_lt(dot(aside, aside), reach * reach)) << i;
    }
    return job.exhaustive ? ALL_BLOCKS : blocks;
}
