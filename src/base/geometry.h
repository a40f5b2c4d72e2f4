// Vectors and rotations in double precision, for set-up work.
#pragma once

#include "base/common.h"

#include <math.h>

typedef struct Vec2 {
    double x, y;
} Vec2;

typedef struct Vec3 {
    double x, y, z;
} Vec3;

typedef struct Quat {
    double x, y, z, w;
} Quat;

static inline double length2(double x, double y) {
    return sqrt(x * x + y * y);
}

static inline Vec3 vec_add(Vec3 a, Vec3 b) {
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline Vec3 vec_sub(Vec3 a, Vec3 b) {
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline Vec3 vec_scale(Vec3 a, double k) {
    return (Vec3){a.x * k, a.y * k, a.z * k};
}
static inline double vec_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline double vec_length(Vec3 a) {
    return sqrt(vec_dot(a, a));
}
// a + k b
static inline Vec3 vec_step(Vec3 a, Vec3 b, double k) {
    return vec_add(a, vec_scale(b, k));
}

static inline Vec3 vec_cross(Vec3 a, Vec3 b) {
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// `a` at length 1, or `fallback` if it has no direction.
static inline Vec3 vec_unit(Vec3 a, Vec3 fallback) {
    const double length = vec_length(a);
    return length > 1e-9 ? vec_scale(a, 1 / length) : fallback;
}

static inline double quat_dot(Quat a, Quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

// Degrees, applied about z, then x, then y.
Quat quat_from_euler(Vec3 degrees);
// A zero quaternion gives no rotation.
Quat quat_unit(Quat q);
// Along the shortest arc; t may overshoot.
Quat quat_slerp(Quat from, Quat to, double t);
Vec3 quat_rotate(Quat q, Vec3 v);
