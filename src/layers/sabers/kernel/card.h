// Hilts that are pictures. Each is laid over the finished light, with what glows before it.
#pragma once

#include "layers/sabers/kernel/survey.h"
#include "layers/sampler_kernel.h"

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

// One sample of the picture, under the light before it.
INLINE vcolor card_sample(const SabersState *state, const Card *card, vpoint p, vcolor soft) {
    const Ray ray = trace(state, p), front = {ray.v, card_depth(card, ray.v), V(0.0f)};
    const vec on = moved(scaled(ray.v, front.depth), vec_of(card->centre), V(-1.0f));
    const vf x = dot(on, vec_of(card->right)), y = dot(on, vec_of(card->down));
    const vmask shows = v_lt(v_abs(x), card->half_width) & v_lt(v_abs(y), card->half_height) &
                        v_gt(front.depth, 0.0f) & v_lt(front.depth, ray.depth);
    const vcolor none = color_of((Paint){0});
    if (!v_any(shows))
        return none;
    const Tap across = card_tap(x, card->half_width, card->picture.width),
              down = card_tap(y, card->half_height, card->picture.height);
    const vcolor texel = color_mix(sample_row(&card->picture, down.first, across),
                                   sample_row(&card->picture, down.second, across), down.blend),
                 light = screen_color(state, &front, soft);
    return color_select(shows,
                        (vcolor){texel.r + light.r * (texel.a - texel.r),
                                 texel.g + light.g * (texel.a - texel.g),
                                 texel.b + light.b * (texel.a - texel.b), texel.a},
                        none);
}

OUTLINE void lay_card(const SabersState *state, const Card *card, TileJob job, int block,
                      Tile *tile) {
    const int root = state->place.antialias ? 4 : 0, count = root * root + 1;
    for (int i = 0; i < BLOCK_PIXELS; i += LANES) {
        const vpoint p = pixel_centres(&state->place, job, block, i);
        const vec v = direction_at(state, p);
        vcolor soft, sum = color_of((Paint){0});
        soft_light(state, &(Ray){v, card_depth(card, v), V(0.0f)}, &soft);
        for (int k = 0; k < count; k++) {
            const Slope shift = subsample(k, root);
            sum = color_add(sum,
                            card_sample(state, card, (vpoint){p.x + shift.x, p.y + shift.y}, soft));
        }
        store_pixels(
            tile, block, i,
            color_over(color_scale(sum, V(1.0f / (float)count)), load_pixels(tile, block, i)));
    }
}

// The blocks that the ball around a card may show in.
INLINE uint32_t card_blocks(const SabersState *state, const Card *card, TileJob job) {
    const float reach =
        card->radius + BLOCK_RADIUS * state->pixel_angle * (card->distance + card->radius);
    uint32_t blocks = 0;
    for (int i = 0; i < TILE_BLOCKS; i += LANES) {
        const vec v = direction_at(state, block_centres(&state->place, job, i)),
                  aside = moved(vec_of(card->centre), v, -dot(vec_of(card->centre), v));
        blocks |= v_lanes(v_lt(dot(aside, aside), reach * reach)) << i;
    }
    return job.exhaustive ? ALL_BLOCKS : blocks;
}
