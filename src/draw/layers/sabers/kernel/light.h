// Soft light: what the lamps give to the fog and to solids.
#pragma once

#include "draw/layers/sabers/kernel/approach.h"
#include "draw/layers/sabers/kernel/fog.h"
#include "draw/layers/sabers/kernel/shadow.h"

// The integral of max(0, n·p) / (|p|² + a²)^1.5 along the blade, in closed form. u runs along
// the blade's line from the foot of the perpendicular, and n·p = height + climb·u.
INLINE vf irradiance(const Lamp *lamp, const Ray *ray, vec normal) {
    const vec e = vec_of(lamp->segment.e),
              to_start = madd(vec_of(lamp->segment.m), ray->v, -ray->depth);
    const vf first = dot(to_start, e), last = first + lamp->segment.length;
    const vec to_foot = madd(to_start, e, -first);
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
            received *= light_visibility(state, lamp, ray, &surface->normal);
        lit = madd(lit, vec_of(lamp->lit), received);
    }
    if (state->extinction > 0)
        lit = scaled(lit, v_exp_negative(-state->extinction * ray->depth));
    return (vec){lit.x * surface->albedo.x, lit.y * surface->albedo.y, lit.z * surface->albedo.z};
}

// The alpha of `light` tells which rays end on a solid.
NOINLINE void add_reflected_light(const SabersState *state, const Ray *rays, int count,
                                  vcolor *restrict light) {
    FOR_EACH_VECTOR(i, count) {
        if (!v_any(v_gt(light[i].a, 0.0f)))
            continue;
        const Surface surface = surface_at(state, &rays[i]);
        light[i] = brightened(light[i], reflected_light(state, &rays[i], &surface));
    }
}

// Pairs of a lamp and a vector of rays, whose fog is worked out once there is a packet of them.
typedef struct Glows {
    LampView views[PACKET];
    vf fade[PACKET];
    vcolor *light[PACKET]; // to add it to
    int count;
} Glows;

INLINE void add_glows(Glows *glows, float extinction) {
    vf integrals[PACKET];
    fog_integrals(glows->views, glows->count, extinction, integrals);
    for (int i = 0; i < glows->count; i++) {
        const vf glow = v_select(v_gt(glows->fade[i], 0.0f), glows->fade[i] * integrals[i], 0.0f);
        *glows->light[i] =
            brightened(*glows->light[i], scaled(vec_of(glows->views[i].lamp->fog), glow));
    }
    glows->count = 0;
}

INLINE void add_fog(const SabersState *state, const Ray *rays, int count, vcolor *light) {
    Glows glows;
    glows.count = 0;
    for (const Lamp *lamp = state->lamps; lamp < state->lamps + state->lamp_count; lamp++) {
        const BladeSegment *blade = &lamp->segment;
        for (int i = 0; i < count && lamp->fog.x + lamp->fog.y + lamp->fog.z > 0; i++) {
            const vf fade =
                blade->inverse_reach2 > 0
                    ? reach_fade(blade, approach(blade, rays[i].v, rays[i].depth).distance2)
                    : V(1.0f);
            if (!v_any(v_gt(fade, 0.0f)))
                continue;
            glows.views[glows.count] = lamp_view(lamp, &rays[i]);
            glows.fade[glows.count] = fade;
            glows.light[glows.count++] = &light[i];
            if (glows.count == PACKET)
                add_glows(&glows, state->extinction);
        }
    }
    if (glows.count > 0)
        add_glows(&glows, state->extinction);
}

// A blade cannot light its own hilt, so hilts have a lamp beside the camera.
INLINE vec hilt_sheen(const SabersState *state, const SolidShape *hilt, const Ray *ray, vf face) {
    const vf facing = v_max(dot(normal_at(hilt, ray, face), vec_of(state->hilt_light)), 0.0f),
             facing2 = facing * facing, facing8 = facing2 * facing2 * facing2 * facing2;
    return scaled(vec_of(hilt->albedo),
                  v_select(v_lt(v_abs(v_abs(face - 2.0f) - 1.0f), 0.5f), 0.08f, 1.0f) *
                      (0.06f + 0.5f * facing2 + 2.5f * facing8 * facing8));
}

// What a ray's end looks like without any blade: alpha is 1 on a solid, and 0 elsewhere.
INLINE vcolor unlit_color(const SabersState *state, const Ray *ray) {
    vec sheen = {0};
    vmask is_solid = {0};
    for (int i = 0; i < state->shape_count; i++) {
        const SolidShape *shape = &state->shapes[i];
        const vmask is_hit = is_on_shape(ray->surface, i);
        if (!shape->is_holdout)
            is_solid |= is_hit;
        if (shape->type == SOLID_HILT && v_any(is_hit))
            sheen = vec_select(is_hit, hilt_sheen(state, shape, ray, face_of(ray, i)), sheen);
    }
    return (vcolor){sheen.x, sheen.y, sheen.z, v_step(is_solid)};
}

// All soft light but what solids reflect.
NOINLINE void fog_light(const SabersState *state, const Ray *rays, int count,
                        vcolor *restrict light) {
    FOR_EACH_VECTOR(i, count)
        light[i] = unlit_color(state, &rays[i]);
    add_fog(state, rays, count, light);
}

INLINE void lamp_light(const SabersState *state, const Ray *rays, int count, vcolor *light) {
    fog_light(state, rays, count, light);
    add_reflected_light(state, rays, count, light);
}
