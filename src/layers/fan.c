#include "layers/fan.h"

#include "base/exact.h"

Fan fan_make(const Stage *stage, double start_angle, int direction, bool owns_start) {
    const double sense = direction == CLOCKWISE ? 1 : -1;
    // As much as the ring article's short pi shifts its rays: enough to settle every tie.
    const double nudge = stage->antialias ? 0 : owns_start ? -2e-7 : 2e-7;
    return (Fan){start_angle / 360 + sense * nudge, sense};
}

static Vec2 heading(Fan fan, double turns) {
    const double angle = fan.start + fan.sense * turns;
    return (Vec2){exact_sin(angle), -exact_cos(angle)};
}

FanRay fan_ray(const Stage *stage, Fan fan, double turns) {
    const double tiny = 1e-6; // float cannot tell the sides of a thinner wedge apart
    const Vec2 uv = heading(fan, turns);
    const Matrix m = stage->to_output;
    const Vec2 out = matrix_apply(m, (Vec2){uv.x * stage->half.x, uv.y * stage->half.y});
    const double length = length2(out.x, out.y), x = out.x / length, y = out.y / length;
    const double side = m.xx * m.yy - m.xy * m.yx < 0 ? -fan.sense : fan.sense;
    const double wide = most(fabs(x), fabs(y)), narrow = least(fabs(x), fabs(y));
    return (FanRay){
        .past = {(float)(-side * y), (float)(side * x)},
        .along = {(float)x, (float)y},
        .turns = turns < tiny       ? 0
                 : turns > 1 - tiny ? 1
                                    : (float)turns,
        .reach = stage->antialias ? (float)((wide + narrow) / 2) : 0,
        .narrow = (float)narrow,
        .corner_area = (float)(1 / (2 * wide * most(narrow, tiny))),
        .side_area = (float)(1 / wide),
    };
}

Box fan_box(const Stage *stage, Fan fan, double from, double to, Vec2 radius) {
    if (from == to)
        return (Box){0};
    // A polygon around the arc: its corners lie a little outside the circle.
    enum { STEPS = 16 };
    const double outside = 1.02;
    Vec2 low = {0, 0}, high = {0, 0};
    for (int i = 0; i <= STEPS; i++) {
        const Vec2 uv = heading(fan, from + (to - from) * i / STEPS);
        const Vec2 corner = {uv.x * radius.x * outside, uv.y * radius.y * outside};
        low = (Vec2){least(low.x, corner.x), least(low.y, corner.y)};
        high = (Vec2){most(high.x, corner.x), most(high.y, corner.y)};
    }
    return stage_box(stage, low, high);
}
