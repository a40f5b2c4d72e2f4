// Where rays from the camera end.
#pragma once

#include "layers/sabers/state.h"
#include "layers/shader.h"

typedef struct vec {
    vf x, y, z;
} vec;

INLINE vec vec_of(Float3 a) {
    return (vec){V(a.x), V(a.y), V(a.z)};
}
INLINE vec scaled(vec a, vf k) {
    return (vec){a.x * k, a.y * k, a.z * k};
}
// a + k·b
INLINE vec moved(vec a, vec b, vf k) {
    return (vec){a.x + b.x * k, a.y + b.y * k, a.z + b.z * k};
}
INLINE vf dot(vec a, vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
INLINE vec unit(vec a) {
    return scaled(a, 1.0f / v_sqrt(v_max(dot(a, a), 1e-30f)));
}
INLINE vec vec_select(vmask mask, vec a, vec b) {
    return (vec){v_select(mask, a.x, b.x), v_select(mask, a.y, b.y), v_select(mask, a.z, b.z)};
}

#define NO_HIT 1e30f

// Each smooth piece of surface has a name: FACES × (its shape's index + 1) + its face. 0 is none.
enum { FACES = 8 };

typedef struct Ray {
    vec v;    // of length 1
    vf depth; // where it ends
    vf surface;
} Ray;

typedef struct Hit {
    vf depth, face;
} Hit;

INLINE vec direction_at(const SabersState *state, vpoint p) {
    return unit(
        moved(moved(vec_of(state->forward), vec_of(state->per_x), p.x), vec_of(state->per_y), p.y));
}

INLINE Hit hit_plane(const Shape *plane, vec v) {
    const vf approach = -dot(vec_of(plane->centre), v);
    return (Hit){v_select(v_gt(approach, 1e-12f), plane->radius / v_max(approach, 1e-12f), NO_HIT),
                 V(0.0f)};
}

// Where a ray is inside a convex shape: nowhere if `leaves` is before `enters`.
typedef struct Passage {
    Hit enters, leaves;
} Passage;

INLINE Passage pass_sphere(const Shape *sphere, vec v, float margin) {
    const vf middle = dot(vec_of(sphere->centre), v);
    const vec aside = moved(vec_of(sphere->centre), v, -middle);
    const vf half2 = (sphere->radius + margin) * (sphere->radius + margin) - dot(aside, aside);
    const vf half = v_select(v_gt(half2, 0.0f), v_sqrt(v_max(half2, 0.0f)), -NO_HIT);
    return (Passage){{middle - half, V(0.0f)}, {middle + half, V(0.0f)}};
}

// Narrows a passage to the slab between two faces. Faces are 2·axis, plus 1 if the ray runs up it.
INLINE void pass_slab(Passage *passage, float centre, float half, vf speed, float axis) {
    const vf pace = 1.0f / v_select(v_lt(v_abs(speed), 1e-12f), 1e-12f, speed);
    const vf a = (centre - half) * pace, b = (centre + half) * pace, near = v_min(a, b),
             far = v_max(a, b);
    const vf face = 2 * axis + v_step(v_gt(pace, 0.0f));
    passage->enters =
        (Hit){v_max(near, passage->enters.depth),
              v_select(v_gt(near, passage->enters.depth), face, passage->enters.face)};
    passage->leaves = (Hit){v_min(far, passage->leaves.depth),
                            v_select(v_lt(far, passage->leaves.depth), face, passage->leaves.face)};
}

INLINE Passage pass_box(const Shape *box, vec v, float margin) {
    Passage passage = {{V(-NO_HIT), V(0.0f)}, {V(NO_HIT), V(0.0f)}};
    pass_slab(&passage, box->centre.x, box->half.x + margin, v.x, 0);
    pass_slab(&passage, box->centre.y, box->half.y + margin, v.y, 1);
    pass_slab(&passage, box->centre.z, box->half.z + margin, v.z, 2);
    return passage;
}

// Through a shape other than a plane, grown by `margin`.
INLINE Passage pass_shape(const Shape *shape, vec v, float margin) {
    return shape->type == SOLID_SPHERE ? pass_sphere(shape, v, margin) : pass_box(shape, v, margin);
}

INLINE Hit hit_shape(const Shape *shape, vec v) {
    if (shape->type == SOLID_PLANE)
        return hit_plane(shape, v);
    const Passage passage = pass_shape(shape, v, 0);
    const Hit hit = shape->is_around_camera ? passage.leaves : passage.enters;
    return (Hit){v_select(v_gt(passage.enters.depth, passage.leaves.depth), NO_HIT, hit.depth),
                 hit.face};
}

INLINE Ray trace(const SabersState *state, vpoint p) {
    Ray ray = {direction_at(state, p), V(state->far), V(0.0f)};
    for (int i = 0; i < state->shape_count; i++) {
        const Hit hit = hit_shape(&state->shapes[i], ray.v);
        const vmask is_nearer = v_lt(hit.depth, ray.depth) & v_gt(hit.depth, 0.0f);
        ray.depth = v_select(is_nearer, hit.depth, ray.depth);
        ray.surface = v_select(is_nearer, hit.face + (float)(FACES * (i + 1)), ray.surface);
    }
    return ray;
}

INLINE vmask is_on_shape(vf surface, int index) {
    return v_lt(v_abs(surface - ((float)(FACES * (index + 1)) + 0.5f * (FACES - 1))), 0.5f * FACES);
}

// It faces the camera.
INLINE vec normal_at(const Shape *shape, const Ray *ray, vf face) {
    if (shape->type == SOLID_PLANE)
        return vec_of(shape->centre);
    vec normal = {v_step(v_lt(face, 1.5f)), v_step(v_lt(v_abs(face - 2.5f), 1.0f)),
                  v_step(v_gt(face, 3.5f))};
    if (shape->type == SOLID_SPHERE)
        normal = unit(moved(vec_of(shape->centre), ray->v, -ray->depth));
    return scaled(normal, v_select(v_gt(dot(normal, ray->v), 0.0f), -1.0f, 1.0f));
}

typedef struct Surface {
    vmask is_solid;
    vec normal, albedo;
} Surface;

INLINE Surface surface_at(const SabersState *state, const Ray *ray) {
    Surface surface = {0};
    for (int i = 0; i < state->shape_count; i++) {
        const Shape *shape = &state->shapes[i];
        const vmask is_hit = is_on_shape(ray->surface, i);
        if (!v_any(is_hit))
            continue;
        surface.is_solid |= is_hit;
        surface.normal = vec_select(
            is_hit, normal_at(shape, ray, ray->surface - (float)(FACES * (i + 1))), surface.normal);
        surface.albedo = vec_select(is_hit, vec_of(shape->albedo), surface.albedo);
    }
    return surface;
}
