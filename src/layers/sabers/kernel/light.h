// The light along one ray, and its colour on the screen.
#pragma once

#include "layers/sabers/kernel/fog.h"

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

// Light from fog and solids, with alpha 1 on a solid and 0 elsewhere.
OUTLINE void soft_light(const SabersState *state, const Ray *ray, vcolor *result) {
    const Surface surface = surface_at(state, ray);
    vec glow = surface.sheen, lit = {0};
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
        if (v_any(surface.is_solid))
            lit = moved(lit, vec_of(lamp->lit),
                        v_select(surface.is_solid, irradiance(lamp, ray, surface.normal), 0.0f));
    }
    if (state->extinction > 0)
        lit = scaled(lit, v_exp(-state->extinction * ray->depth));
    *result = (vcolor){glow.x + lit.x * surface.albedo.x, glow.y + lit.y * surface.albedo.y,
                       glow.z + lit.z * surface.albedo.z, v_step(surface.is_solid)};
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
        const vf spread = v_min(1.0f + distance2 * streak->inverse_halo_width2, 1e16f);
        sum = moved(sum, vec_of(streak->halo),
                    gain * reach_fade(&streak->segment, distance2) / (spread * v_sqrt(spread)));
        const vf widths2 = distance2 * streak->inverse_core_width2;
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

INLINE vf brightest(vf r, vf g, vf b) {
    return v_max(v_max(r, g), b);
}

// The layer's premultiplied colour, from the ray's soft light.
INLINE vcolor screen_color(const SabersState *state, const Ray *ray, vcolor soft) {
    const vec sharp = sharp_light(state, ray);
    const vf r = tone(soft.r + sharp.x), g = tone(soft.g + sharp.y), b = tone(soft.b + sharp.z);
    return (vcolor){r, g, b, v_max(brightest(r, g, b), soft.a)};
}
