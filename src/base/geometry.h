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

static inline double hypot2d(double x, double y) {
    return sqrt(x * x + y * y);
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b) {
    return (Vec2){a.x + b.x, a.y + b.y};
}
static inline Vec2 vec2_sub(Vec2 a, Vec2 b) {
    return (Vec2){a.x - b.x, a.y - b.y};
}
static inline Vec2 vec2_scale(Vec2 a, double k) {
    return (Vec2){a.x * k, a.y * k};
}
// a + k b
static inline Vec2 vec2_madd(Vec2 a, Vec2 b, double k) {
    return vec2_add(a, vec2_scale(b, k));
}
static inline Vec2 vec2_mix(Vec2 a, Vec2 b, double t) {
    return vec2_madd(a, vec2_sub(b, a), t);
}
static inline double vec2_dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
// Positive if b lies clockwise of a, with y down.
static inline double vec2_cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}
static inline double vec2_length(Vec2 a) {
    return hypot2d(a.x, a.y);
}
// `a` must not be zero.
static inline Vec2 vec2_unit(Vec2 a) {
    return vec2_scale(a, 1 / vec2_length(a));
}

// The upright box around some points.
typedef struct Extent {
    Vec2 low, high;
} Extent;

#define NO_EXTENT ((Extent){{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}})

static inline bool extent_is_empty(Extent extent) {
    return extent.low.x > extent.high.x;
}
static inline void extent_add(Extent *extent, Vec2 point) {
    *extent = (Extent){{min_double(extent->low.x, point.x), min_double(extent->low.y, point.y)},
                       {max_double(extent->high.x, point.x), max_double(extent->high.y, point.y)}};
}

typedef struct Matrix {
    double xx, xy, yx, yy;
} Matrix;

static inline Vec2 matrix_apply(Matrix m, Vec2 v) {
    return (Vec2){m.xx * v.x + m.xy * v.y, m.yx * v.x + m.yy * v.y};
}
static inline Matrix matrix_product(Matrix a, Matrix b) {
    return (Matrix){a.xx * b.xx + a.xy * b.yx, a.xx * b.xy + a.xy * b.yy, a.yx * b.xx + a.yy * b.yx,
                    a.yx * b.xy + a.yy * b.yy};
}
// Its determinant, which is negative if it mirrors.
static inline double matrix_area(Matrix m) {
    return m.xx * m.yy - m.xy * m.yx;
}
static inline Matrix matrix_inverse(Matrix m) {
    const double area = matrix_area(m);
    return (Matrix){m.yy / area, -m.xy / area, -m.yx / area, m.xx / area};
}

// A matrix, and then a shift.
typedef struct Affine {
    Matrix matrix;
    Vec2 shift;
} Affine;

#define NO_TRANSFORM ((Affine){{1, 0, 0, 1}, {0, 0}})

static inline Vec2 affine_apply(Affine a, Vec2 point) {
    return vec2_add(matrix_apply(a.matrix, point), a.shift);
}
// `b` acts first.
static inline Affine affine_product(Affine a, Affine b) {
    return (Affine){matrix_product(a.matrix, b.matrix), affine_apply(a, b.shift)};
}
static inline Affine affine_inverse(Affine a) {
    const Matrix inverse = matrix_inverse(a.matrix);
    return (Affine){inverse, vec2_scale(matrix_apply(inverse, a.shift), -1)};
}
// The box around what becomes of a box.
Extent affine_extent(Affine a, Extent extent);
Extent extent_union(Extent a, Extent b);
// Clockwise, with y down.
Matrix matrix_turn(double turns);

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
static inline Vec3 vec_madd(Vec3 a, Vec3 b, double k) {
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
