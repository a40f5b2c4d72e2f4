// From light to its colour on the screen.
#pragma once

#include "draw/kernel/transfer.h"
#include "draw/layers/sabers/kernel/streak.h"

// 1 - exp(-light). Away from the blades light is faint, and then the power takes half the steps.
INLINE vec expose(vec light) {
    const vec x = {-v_max(0.0f, light.x), -v_max(0.0f, light.y), -v_max(0.0f, light.z)};
    const vmask is_faint = v_gt(x.x + x.y + x.z, -EXP_NEAR_ZERO);
    if (!v_any(v_not(is_faint)))
        return (vec){1.0f - v_exp_near_zero(x.x), 1.0f - v_exp_near_zero(x.y),
                     1.0f - v_exp_near_zero(x.z)};
    return (vec){1.0f - v_exp_negative(x.x), 1.0f - v_exp_negative(x.y),
                 1.0f - v_exp_negative(x.z)};
}

// How much steeper than a channel glow_alpha can be.
INLINE float alpha_steepness(const SabersState *state) {
    return (1 + state->smooth_alpha) * (1 + state->backing);
}

// Never less than a channel, so the colour over black stays the same.
INLINE vf glow_alpha(const SabersState *state, vf r, vf g, vf b) {
    vf alpha = v_max(v_max(r, g), b);
    if (state->smooth_alpha > 0) {
        // 1 - (1 - r²)(1 - g²)(1 - b²), in a form that keeps small numbers
        const vf two = r * r + g * g * (1.0f - r * r), all = two + b * b * (1.0f - two);
        alpha += state->smooth_alpha * v_max(v_sqrt(all) - alpha, 0.0f);
    }
    if (state->backing > 0) // by a smoothstep, or else faint light would become a grey haze
        alpha += state->backing * v_max(1.0f - alpha, 0.0f) * alpha * alpha * (3.0f - 2.0f * alpha);
    return alpha;
}

// For a scene that blends light. Over black it looks as it does in sRGB, and over white its
// brightest channel does: so a glow covers no more than its light, and a solid's edge keeps its
// place.
INLINE vcolor as_light(vcolor color) {
    const vf r = srgb_decode(color.r), g = srgb_decode(color.g), b = srgb_decode(color.b),
             brightest = v_max(v_max(r, g), b),
             on_white = srgb_decode(
                 v_min(v_max(v_max(color.r, color.g), color.b) + (1.0f - color.a), 1.0f));
    return (vcolor){r, g, b, v_select(v_lt(color.a, 1.0f), brightest + (1.0f - on_white), 1.0f)};
}

// Adds the layer's premultiplied colours to `sums`, given the rays' soft light.
NOINLINE void add_colors(const SabersState *state, const Culling *culling, const Ray *rays,
                         const vcolor *soft, int count, vcolor *restrict sums) {
    Sharp sharp[PACKET];
    sharp_light(state, culling, rays, count, sharp);
    vec linear[PACKET];
    FOR_EACH_VECTOR(i, count) {
        const vcolor light = brightened(soft[i], sharp_total(sharp[i]));
        linear[i] = expose((vec){light.r, light.g, light.b});
    }
    FOR_EACH_VECTOR(i, count) {
        const vf r = srgb_encode(linear[i].x), g = srgb_encode(linear[i].y),
                 b = srgb_encode(linear[i].z);
        sums[i] =
            color_add(sums[i], (vcolor){r, g, b, v_max(glow_alpha(state, r, g, b), soft[i].a)});
    }
}
