// Where rays from the camera end.
#pragma once

#include "draw/layers/sabers/kernel/culling.h"
#include "draw/layers/sabers/kernel/packet.h"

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
INLINE vec madd(vec a, vec b, vf k) {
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

INLINE vcolor brightened(vcolor color, vec light) {
    return (vcolor){color.r + light.x, color.g + light.y, color.b + light.z, color.a};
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

INLINE vpoint shifted(vpoint p, Slope shift) {
    return (vpoint){p.x + shift.x, p.y + shift.y};
}

INLINE vec direction_at(const SabersState *state, vpoint p) {
    return unit(
        madd(madd(vec_of(state->forward), vec_of(state->per_x), p.x), vec_of(state->per_y), p.y));
}

INLINE Hit hit_plane(const SolidShape *plane, vec v) {
    const vf descent = -dot(vec_of(plane->centre), v);
    return (Hit){v_select(v_gt(descent, 1e-12f), plane->radius / v_max(descent, 1e-12f), NO_HIT),
                 V(0.0f)};
}

// Where a ray is inside a convex shape: nowhere if `leaves` is before `enters`.
typedef struct RayInterval {
    Hit enters, leaves;
} RayInterval;

INLINE RayInterval intersect_sphere(const SolidShape *sphere, vec v, float margin) {
    const vf middle = dot(vec_of(sphere->centre), v);
    const vec aside = madd(vec_of(sphere->centre), v, -middle);
    const vf half2 = (sphere->radius + margin) * (sphere->radius + margin) - dot(aside, aside);
    const vf half = v_select(v_gt(half2, 0.0f), v_sqrt(v_max(half2, 0.0f)), -NO_HIT);
    return (RayInterval){{middle - half, V(0.0f)}, {middle + half, V(0.0f)}};
}

// Narrows a interval to the slab between two faces. Faces are 2·axis, plus 1 if the ray runs up it.
INLINE void intersect_slab(RayInterval *interval, vf centre, float half, vf speed, float axis) {
    const vf pace = 1.0f / v_select(v_lt(v_abs(speed), 1e-12f), 1e-12f, speed);
    const vf a = (centre - half) * pace, b = (centre + half) * pace, near = v_min(a, b),
             far = v_max(a, b);
    const vf face = 2 * axis + v_step(v_gt(pace, 0.0f));
    interval->enters =
        (Hit){v_max(near, interval->enters.depth),
              v_select(v_gt(near, interval->enters.depth), face, interval->enters.face)};
    interval->leaves =
        (Hit){v_min(far, interval->leaves.depth),
              v_select(v_lt(far, interval->leaves.depth), face, interval->leaves.face)};
}

INLINE RayInterval intersect_box(const SolidShape *box, vec v, float margin) {
    RayInterval interval = {{V(-NO_HIT), V(0.0f)}, {V(NO_HIT), V(0.0f)}};
    intersect_slab(&interval, V(box->centre.x), box->half.x + margin, v.x, 0);
    intersect_slab(&interval, V(box->centre.y), box->half.y + margin, v.y, 1);
    intersect_slab(&interval, V(box->centre.z), box->half.z + margin, v.z, 2);
    return interval;
}

// A hilt is a cylinder. Its faces are HILT_END, and from the pommel up metal, grip, metal, grip,
// metal.
enum { HILT_END = 6 };

INLINE RayInterval intersect_hilt(const SolidShape *hilt, vec v, float margin) {
    static const float joints[] = {-0.8f, 0.05f, 0.3f, 0.5f};
    const float half = sqrtf(hilt->half.x * hilt->half.x + hilt->half.y * hilt->half.y +
                             hilt->half.z * hilt->half.z);
    const vec axis = scaled(vec_of(hilt->half), V(1 / half)), centre = vec_of(hilt->centre);
    const vf climb = dot(axis, v), height = dot(axis, centre);
    const vec across = madd(v, axis, -climb), to_axis = madd(centre, axis, -height);
    const vf slant2 = v_max(dot(across, across), 1e-12f), middle = dot(across, to_axis) / slant2;
    const vec aside = madd(to_axis, across, -middle);
    const vf room2 = (hilt->radius + margin) * (hilt->radius + margin) - dot(aside, aside);
    const vf within = v_select(v_gt(room2, 0.0f), v_sqrt(v_max(room2, 0.0f) / slant2), -NO_HIT);
    RayInterval interval = {{middle - within, V(0.0f)}, {middle + within, V(0.0f)}};
    for (int i = 0; i < COUNT_OF(joints); i++)
        interval.enters.face +=
            v_step(v_gt(interval.enters.depth * climb - height, joints[i] * half));
    intersect_slab(&interval, height, half + margin, climb, HILT_END / 2.0f);
    return interval;
}

// Of the ball around a shape other than a plane.
INLINE float bounding_radius(const SolidShape *shape) {
    const Float3 half = shape->half;
    return shape->radius + sqrtf(half.x * half.x + half.y * half.y + half.z * half.z);
}

// Through a shape other than a plane, grown by `margin`.
INLINE RayInterval intersect_shape(const SolidShape *shape, vec v, float margin) {
    if (shape->type == SOLID_HILT)
        return intersect_hilt(shape, v, margin);
    return shape->type == SOLID_SPHERE ? intersect_sphere(shape, v, margin)
                                       : intersect_box(shape, v, margin);
}

INLINE Hit hit_shape(const SolidShape *shape, vec v) {
    if (shape->type == SOLID_PLANE)
        return hit_plane(shape, v);
    const RayInterval interval = intersect_shape(shape, v, 0);
    const Hit hit = shape->is_around_camera ? interval.leaves : interval.enters;
    return (Hit){v_select(v_gt(interval.enters.depth, interval.leaves.depth), NO_HIT, hit.depth),
                 hit.face};
}

// The nearest texel: a blend of two depths would be a surface that is not there.
INLINE vf buffered_depth(const DepthBuffer *buffer, vpoint p, vf ahead) {
    const float width = (float)buffer->levels.width, height = (float)buffer->levels.height;
    const vu x = v_truncate(v_clamp(slope_at(buffer->x, p) + 0.5f * width, 0.0f, width - 1));
    const vu y = v_truncate(v_clamp(slope_at(buffer->y, p) + 0.5f * height, 0.0f, height - 1));
    const vu texel = v_gather(buffer->levels.pixels, y * (uint32_t)buffer->levels.stride + x);
    const vf level = v_from_words(texel & 0xffff), mapped = buffer->first + buffer->rise * level;
    const vf depth = (buffer->is_inverse ? 1.0f / v_max(mapped, 1e-7f) : v_max(mapped, 0.0f)) /
                     v_max(ahead, 1e-6f);
    return v_select(v_differ(level, V(buffer->open_level)) & v_gt(v_from_words(texel >> 16), 0.0f),
                    depth, NO_HIT);
}

INLINE void end_at(Ray *ray, Hit hit, int shape) {
    const vmask is_nearer = v_lt(hit.depth, ray->depth) & v_gt(hit.depth, 0.0f);
    ray->depth = v_select(is_nearer, hit.depth, ray->depth);
    ray->surface = v_select(is_nearer, hit.face + (float)(FACES * (shape + 1)), ray->surface);
}

INLINE void end_at_shapes(const SabersState *state, const Culling *culling, Ray *restrict rays,
                          int count) {
    for (int shape = 0; shape < state->shape_count; shape++)
        if (has_shape(culling, shape))
            FOR_EACH_VECTOR(i, count)
                end_at(&rays[i], hit_shape(&state->shapes[shape], rays[i].v), shape);
}

// The rays through points that are moved by `shift`.
NOINLINE void trace(const SabersState *state, const Culling *culling, const vpoint *points,
                    Slope shift, int count, Ray *restrict rays) {
    FOR_EACH_VECTOR(i, count)
        rays[i] = (Ray){direction_at(state, shifted(points[i], shift)), V(state->far), V(0.0f)};
    if (state->depth.levels.pixels)
        FOR_EACH_VECTOR(i, count)
            rays[i].depth = v_min(buffered_depth(&state->depth, shifted(points[i], shift),
                                                 dot(rays[i].v, vec_of(state->gaze))),
                                  state->far);
    end_at_shapes(state, culling, rays, count);
}

INLINE vmask is_on_shape(vf surface, int index) {
    return v_lt(v_abs(surface - ((float)(FACES * (index + 1)) + 0.5f * (FACES - 1))), 0.5f * FACES);
}

// It faces the camera.
INLINE vec normal_at(const SolidShape *shape, const Ray *ray, vf face) {
    if (shape->type == SOLID_PLANE)
        return vec_of(shape->centre);
    vec normal = {v_step(v_lt(face, 1.5f)), v_step(v_lt(v_abs(face - 2.5f), 1.0f)),
                  v_step(v_gt(face, 3.5f))};
    if (shape->type != SOLID_BOX) {
        const vec inward = madd(vec_of(shape->centre), ray->v, -ray->depth),
                  axis = unit(vec_of(shape->half)); // 0 for a sphere
        normal = vec_select(v_gt(face, HILT_END - 0.5f), axis,
                            unit(madd(inward, axis, -dot(inward, axis))));
    }
    return scaled(normal, v_select(v_gt(dot(normal, ray->v), 0.0f), -1.0f, 1.0f));
}

typedef struct Surface {
    vmask is_solid;
    vec normal, albedo;
} Surface;

INLINE vf face_of(const Ray *ray, int shape) {
    return ray->surface - (float)(FACES * (shape + 1));
}

INLINE Surface surface_at(const SabersState *state, const Ray *ray) {
    Surface surface = {0};
    for (int i = 0; i < state->shape_count; i++) {
        const SolidShape *shape = &state->shapes[i];
        const vmask is_hit = is_on_shape(ray->surface, i);
        if (shape->is_holdout || !v_any(is_hit))
            continue;
        surface.is_solid |= is_hit;
        surface.normal = vec_select(is_hit, normal_at(shape, ray, face_of(ray, i)), surface.normal);
        surface.albedo = vec_select(is_hit, vec_of(shape->albedo), surface.albedo);
    }
    return surface;
}
