// The light along one ray, and its colour on the screen.
#pragma once

#include "layers/sabers/kernel/edge.h"
#include "layers/sabers/kernel/fog.h"
#include "layers/sabers/kernel/shadow.h"

#define CORE_END 5.0f // in widths of a core: exp(-5²) is far below one level

// Where a segment and the ray up to `depth` come closest.
typedef struct Approach {
    vf distance2;
    vf s; // along the segment
} Approach;

INLINE Approach approach(const Segment *segment, vec v, vf depth) {
    const vf b0 = dot(vec_of(segment->m), v), c = dot(vec_of(segment->e), v);
    vf s = v_clamp((b0 * c - segment->m_dot_e) / v_max(1.0f - c * c, 1e-7f), 0.0f, segment->length);
    const vf t = v_clamp(b0 + c * s, 0.0f, depth);
    s = v_clamp(t * c - segment->m_dot_e, 0.0f, segment->length);
    const vec gap = moved(moved(vec_of(segment->m), vec_of(segment->e), s), v, -t);
    return (Approach){dot(gap, gap), s};
}

INLINE vf reach_fade(const Segment *segment, vf distance2) {
    const vf left = v_max(1.0f - distance2 * segment->inverse_reach2, 0.0f), left2 = left * left;
    return left2 * left2;
}

// The integral of max(0, n·p) / (|p|² + a²)^1.5 along the blade, in closed form. u runs along
// the blade's line from the foot of the perpendicular, and n·p = height + climb·u.
INLINE vf irradiance(const Lamp *lamp, const Ray *ray, vec normal) {
    const vec e = vec_of(lamp->segment.e),
              to_start = moved(vec_of(lamp->segment.m), ray->v, -ray->depth);
    const vf first = dot(to_start, e), last = first + lamp->segment.length;
    const vec to_foot = moved(to_start, e, -first);
    const vf h2 = dot(to_foot, to_foot) + lamp->radius2, height = dot(normal, to_foot),
             climb = dot(normal, e);
    const vmask sinks = v_lt(climb, -1e-9f);
    const vf horizon = v_clamp(-height / v_select(sinks, climb, v_max(climb, 1e-9f)), first, last);
    const vf u0 = v_select(sinks, first, horizon), u1 = v_select(sinks, horizon, last),
             lean = height / h2;
    return v_max((lean * u1 - climb) / v_sqrt(u1 * u1 + h2) -
                     (lean * u0 - climb) / v_sqrt(u0 * u0 + h2),
                 0.0f);
}

// What solids reflect of the lamps.
INLINE vec reflected_light(const SabersState *state, const Ray *ray, const Surface *surface) {
    vec lit = {0};
    for (const Lamp *lamp = state->lamps; lamp < state->lamps + state->lamp_count; lamp++) {
        vf received = v_select(surface->is_solid, irradiance(lamp, ray, surface->normal), 0.0f);
        if (state->shadows > 0 && v_any(v_gt(received, 0.0f)))
            received *= unshaded(state, lamp, ray, &surface->normal);
        lit = moved(lit, vec_of(lamp->lit), received);
    }
    if (state->extinction > 0)
        lit = scaled(lit, v_exp(-state->extinction * ray->depth));
    return (vec){lit.x * surface->albedo.x, lit.y * surface->albedo.y, lit.z * surface->albedo.z};
}

OUTLINE void add_reflected_light(const SabersState *state, const Ray *ray, vcolor *light) {
    const Surface surface = surface_at(state, ray);
    const vec lit = reflected_light(state, ray, &surface);
    *light = color_add(*light, (vcolor){lit.x, lit.y, lit.z, V(0.0f)});
}

// Light from fog and solids, with alpha 1 on a solid and 0 elsewhere.
OUTLINE void soft_light(const SabersState *state, const Ray *ray, vcolor *result) {
    const Surface surface = surface_at(state, ray);
    vec glow = surface.sheen;
    for (const Lamp *lamp = state->lamps; lamp < state->lamps + state->lamp_count; lamp++) {
        vf fade = V(1.0f);
        if (lamp->segment.inverse_reach2 > 0)
            fade =
                reach_fade(&lamp->segment, approach(&lamp->segment, ray->v, ray->depth).distance2);
        const vmask in_reach = v_gt(fade, 0.0f);
        if (v_any(in_reach) && lamp->fog.x + lamp->fog.y + lamp->fog.z > 0)
            glow =
                moved(glow, vec_of(lamp->fog),
                      v_select(in_reach, fade * fog_integral(lamp, ray, state->extinction), 0.0f));
    }
    const vec lit = v_any(surface.is_solid) && !state->omits_reflected
                        ? reflected_light(state, ray, &surface)
                        : (vec){0};
    *result = (vcolor){glow.x + lit.x, glow.y + lit.y, glow.z + lit.z, v_step(surface.is_solid)};
}

// Halos and cores.
INLINE vec sharp_light(const SabersState *state, const Ray *ray) {
    vec sum = {0};
    vf white = V(0.0f);
    for (const Streak *streak = state->streaks; streak < state->streaks + state->streak_count;
         streak++) {
        const Approach nearest = approach(&streak->segment, ray->v, ray->depth);
        const vf distance2 = nearest.distance2,
                 gain = streak->gain + streak->gain_per_metre * nearest.s;
        vf halo_widths2 = distance2 * streak->inverse_halo_width2,
           widths2 = distance2 * streak->inverse_core_width2;
        if (streak->edge && v_any(v_lt(v_min(halo_widths2, widths2), EDGE_END * EDGE_END))) {
            const vf inset = edge_inset(streak, ray->v, nearest.s);
            halo_widths2 = move_edge(halo_widths2, inset * streak->halo_share);
            widths2 = move_edge(widths2, inset * streak->core_share);
        }
        const vf spread = v_min(1.0f + halo_widths2, 1e16f);
        sum = moved(sum, vec_of(streak->halo),
                    gain * reach_fade(&streak->segment, distance2) / (spread * v_sqrt(spread)));
        const vmask in_core = v_lt(widths2, CORE_END * CORE_END);
        if (v_any(in_core))
            white += v_select(in_core, gain * streak->core * v_exp(-widths2), 0.0f);
    }
    return (vec){sum.x + white, sum.y + white, sum.z + white};
}

// sRGB-encode(1 - exp(-light)). The power is a polynomial in the square root, good to 0.04 levels.
INLINE vf tone(vf light) {
    static const float terms[] = {-0.0422319762f, 1.5752713f,  -1.89947868f, 3.89844615f,
                                  -5.00317257f,   3.41868781f, -0.947671022f};
    const vf linear = v_max(1.0f - v_exp(-light), 0.0f);
    return v_select(v_lt(linear, 0.0031308f), 12.92f * linear,
                    v_polynomial(v_sqrt(linear), terms, COUNT_OF(terms)));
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

// The layer's premultiplied colour, from the ray's soft light.
INLINE vcolor screen_color(const SabersState *state, const Ray *ray, vcolor soft) {
    const vec sharp = sharp_light(state, ray);
    const vf r = tone(soft.r + sharp.x), g = tone(soft.g + sharp.y), b = tone(soft.b + sharp.z);
    return (vcolor){r, g, b, v_max(glow_alpha(state, r, g, b), soft.a)};
}
