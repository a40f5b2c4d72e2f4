#include "base/geometry.h"

#include "base/exact.h"

static Quat multiply(Quat a, Quat b) {
    return (Quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                  a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                  a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                  a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static Quat weigh(Quat a, double ka, Quat b, double kb) {
    return (Quat){a.x * ka + b.x * kb, a.y * ka + b.y * kb, a.z * ka + b.z * kb,
                  a.w * ka + b.w * kb};
}

Quat quat_from_euler(Vec3 degrees) {
    const Vec3 half = {degrees.x / 720, degrees.y / 720, degrees.z / 720};
    const Quat x = {exact_sin(half.x), 0, 0, exact_cos(half.x)};
    const Quat y = {0, exact_sin(half.y), 0, exact_cos(half.y)};
    const Quat z = {0, 0, exact_sin(half.z), exact_cos(half.z)};
    return multiply(y, multiply(x, z));
}

Quat quat_unit(Quat q) {
    const double length = sqrt(quat_dot(q, q));
    return length > 1e-9 ? weigh(q, 1 / length, q, 0) : (Quat){0, 0, 0, 1};
}

Quat quat_slerp(Quat from, Quat to, double t) {
    const double side = quat_dot(from, to) < 0 ? -1 : 1, cosine = side * quat_dot(from, to);
    const Quat across = weigh(to, side, from, -cosine);
    const double sine = sqrt(quat_dot(across, across));
    if (sine < 1e-9)
        return from;
    const double angle = t * exact_atan2(sine, cosine);
    return weigh(from, exact_cos(angle), across, exact_sin(angle) / sine);
}

Vec3 quat_rotate(Quat q, Vec3 v) {
    const Vec3 axis = {q.x, q.y, q.z};
    const Vec3 twice = vec_scale(vec_cross(axis, v), 2);
    return vec_add(vec_madd(v, twice, q.w), vec_cross(axis, twice));
}

Extent affine_extent(Affine a, Extent extent) {
    Extent result = NO_EXTENT;
    for (int corner = 0; corner < 4 && !extent_is_empty(extent); corner++)
        extent_add(&result, affine_apply(a, (Vec2){corner % 2 ? extent.low.x : extent.high.x,
                                                   corner / 2 ? extent.low.y : extent.high.y}));
    return result;
}

Extent extent_union(Extent a, Extent b) {
    if (!extent_is_empty(b)) {
        extent_add(&a, b.low);
        extent_add(&a, b.high);
    }
    return a;
}

Matrix matrix_turn(double turns) {
    const double sine = exact_sin(turns), cosine = exact_cos(turns);
    return (Matrix){cosine, -sine, sine, cosine};
}
