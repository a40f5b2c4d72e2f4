// The shadows that solids cast on each other. A blade counts as a row of balls of light, each of
// which a solid hides by how far its outline, seen from the lit point, reaches over the ball.
#pragma once

#include "draw/layers/sabers/kernel/trace.h"

enum { LIGHT_SAMPLES = 12 };

// The balls' centres, from the lit point.
typedef struct LightSamples {
    vec first, step;
} LightSamples;

INLINE vec light_sample_at(const LightSamples *samples, int i) {
    return madd(samples->first, samples->step, V((float)i));
}

// These give, for each ball, how far it lies outside the solid's outline; negative if within.
INLINE void clear_of_sphere(const SolidShape *sphere, vec point, const LightSamples *samples,
                            vf *clearance) {
    const vec centre = madd(vec_of(sphere->centre), point, V(-1.0f));
    for (int i = 0; i < LIGHT_SAMPLES; i++) {
        const vec ball = light_sample_at(samples, i);
        const vf share = v_clamp(dot(centre, ball) / v_max(dot(ball, ball), 1e-12f), 1e-3f, 1.0f);
        const vec aside = madd(centre, ball, -share);
        clearance[i] = (v_sqrt(dot(aside, aside)) - sphere->radius) / share;
    }
}

// A ball that only grazes it keeps all its light, or else a low blade would dim the whole room.
INLINE void clear_of_plane(const SolidShape *plane, vec point, const LightSamples *samples,
                           float radius, vf *clearance) {
    for (int i = 0; i < LIGHT_SAMPLES; i++)
        clearance[i] =
            dot(vec_of(plane->centre), madd(point, light_sample_at(samples, i), V(1.0f))) +
            (plane->radius + radius);
}

// Heights over a plane: of the lit point, of the first ball, and what each next ball adds.
typedef struct Heights {
    vf point, first, step;
} Heights;

// The two faces across one axis. The first is the nearer to the point.
INLINE void face_heights(vf point, vf first, vf step, float half, Heights *faces) {
    const vf sign = v_select(v_lt(point, 0.0f), -1.0f, 1.0f);
    faces[0] = (Heights){sign * point - half, sign * (point + first) - half, sign * step};
    faces[1] = (Heights){-sign * point - half, -sign * (point + first) - half, -sign * step};
}

// Its outline is made of the planes through the point and an edge, between a face that the point
// sees and one that it does not. Such a plane is a mix of the two, as is the seen face itself.
INLINE void clear_of_box(const SolidShape *box, vec point, const LightSamples *samples,
                         vf *clearance) {
    Heights faces[6];
    point = madd(point, vec_of(box->centre), V(-1.0f));
    face_heights(point.x, samples->first.x, samples->step.x, box->half.x, faces);
    face_heights(point.y, samples->first.y, samples->step.y, box->half.y, faces + 2);
    face_heights(point.z, samples->first.z, samples->step.z, box->half.z, faces + 4);
    for (int i = 0; i < LIGHT_SAMPLES; i++)
        clearance[i] = V(-NO_HIT);
    for (const Heights *seen = faces; seen < faces + COUNT_OF(faces); seen += 2) {
        const vmask is_seen = v_gt(seen->point, 0.0f);
        for (int k = 0; v_any(is_seen) && k < COUNT_OF(faces); k++) {
            const vf mix = v_select(v_gt(faces[k].point, 0.0f), 0.0f,
                                    seen->point / v_max(seen->point - faces[k].point, 1e-12f));
            const vf first = v_select(is_seen, seen->first + (faces[k].first - seen->first) * mix,
                                      -NO_HIT),
                     step =
                         v_select(is_seen, seen->step + (faces[k].step - seen->step) * mix, 0.0f);
            for (int i = 0; i < LIGHT_SAMPLES; i++)
                clearance[i] = v_max(clearance[i], first + step * (float)i);
        }
    }
}

// Whether the ball around a solid meets the cone from the point to a ball around all the light.
INLINE vmask may_be_between(const SolidShape *shape, vec point, vec to_light, float light_radius) {
    if (shape->type == SOLID_PLANE)
        return v_lt(dot(vec_of(shape->centre), madd(point, to_light, V(1.0f))) + shape->radius,
                    light_radius);
    const float radius = bounding_radius(shape);
    const vec centre = madd(vec_of(shape->centre), point, V(-1.0f));
    const vf length2 = v_max(dot(to_light, to_light), 1e-12f),
             foot = dot(centre, to_light) / length2;
    const vec aside = madd(centre, to_light, -foot);
    const vf side2 = v_max(length2 - light_radius * light_radius, 1e-12f),
             nearest = v_select(
                 v_gt(side2, 1e-12f),
                 v_saturate(foot + light_radius * v_sqrt(dot(aside, aside) / (length2 * side2))),
                 1.0f);
    const vec gap = madd(centre, to_light, -nearest);
    return v_lt(v_sqrt(dot(gap, gap)), radius + nearest * light_radius);
}

// Multiplies the light of each ball by the share that one solid lets by.
INLINE void shade_light_samples(const SolidShape *shape, vmask may_shade, vec point,
                                const LightSamples *samples, float radius, vf *light) {
    vf clearance[LIGHT_SAMPLES];
    if (shape->type == SOLID_PLANE)
        clear_of_plane(shape, point, samples, radius, clearance);
    else if (shape->type == SOLID_SPHERE)
        clear_of_sphere(shape, point, samples, clearance);
    else
        clear_of_box(shape, point, samples, clearance);
    for (int i = 0; i < LIGHT_SAMPLES; i++) {
        const vf open = v_saturate(0.5f + v_clamp(clearance[i], -radius, radius) * (0.5f / radius));
        light[i] *= v_select(may_shade, open * open * (3.0f - 2.0f * open), 1.0f);
    }
}

// How much each ball gives to the point, and their sum. Even one below the horizon counts a
// little, so that the sum is never 0.
INLINE vf weigh_light_samples(const LightSamples *samples, vec normal, float radius, vf *light) {
    vf all = V(0.0f);
    for (int i = 0; i < LIGHT_SAMPLES; i++) {
        const vec ball = light_sample_at(samples, i);
        const vf distance2 = dot(ball, ball) + radius * radius;
        light[i] = v_max(dot(normal, ball), 1e-3f * radius) / (distance2 * v_sqrt(distance2));
        all += light[i];
    }
    return all;
}

// The share of a lamp's light that reaches the ray's end.
NOINLINE vf light_visibility(const SabersState *state, const Lamp *lamp, const Ray *ray,
                             const vec *normal) {
    const float length = lamp->segment.length, spacing = length / LIGHT_SAMPLES,
                radius = state->penumbra > spacing ? state->penumbra : spacing,
                around = length / 2 + 1.74f * radius; // √3, since a box grows by a cube
    const vec point = scaled(ray->v, ray->depth), along = vec_of(lamp->segment.e),
              to_base = madd(vec_of(lamp->segment.m), point, V(-1.0f)),
              to_middle = madd(to_base, along, V(length / 2));
    const LightSamples samples = {madd(to_base, along, V(spacing / 2)), scaled(along, V(spacing))};
    vf light[LIGHT_SAMPLES], all = V(0.0f), left = V(0.0f);
    vmask is_shaded = {0};
    for (int i = 0; i < state->shape_count; i++) {
        const SolidShape *shape = &state->shapes[i];
        if (shape->type == SOLID_HILT || shape->is_around_camera)
            continue;
        const vmask may_shade =
            v_not(is_on_shape(ray->surface, i)) & may_be_between(shape, point, to_middle, around);
        if (!v_any(may_shade))
            continue;
        if (!v_any(is_shaded))
            all = weigh_light_samples(&samples, *normal, radius, light);
        is_shaded |= may_shade;
        shade_light_samples(shape, may_shade, point, &samples, radius, light);
    }
    if (!v_any(is_shaded))
        return V(1.0f);
    for (int i = 0; i < LIGHT_SAMPLES; i++)
        left += light[i];
    return v_select(is_shaded, 1.0f - state->shadows * (1.0f - left / v_max(all, 1e-36f)), 1.0f);
}
