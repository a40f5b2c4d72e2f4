#include "draw/kernel/fan.h"

#include "base/exact.h"

// In turns. Float cannot tell the sides of a thinner wedge apart.
#define THINNEST_WEDGE 1e-6

Fan fan_make(const LayerContext *context, double start_angle, int direction, bool owns_start) {
    const double sense = direction == CLOCKWISE ? 1 : -1;
    // As much as the ring article's short pi shifts its rays: enough to settle every tie.
    const double nudge = context->antialias ? 0 : owns_start ? -2e-7 : 2e-7;
    return (Fan){start_angle / 360 + sense * nudge, sense};
}

static Vec2 heading(Fan fan, double turns) {
    const double angle = fan.start + fan.sense * turns;
    return (Vec2){exact_sin(angle), -exact_cos(angle)};
}

// The same in the output, with a length of 1.
static Vec2 output_heading(const LayerContext *context, Fan fan, double turns) {
    const Vec2 uv = heading(fan, turns);
    const Vec2 out =
        matrix_apply(context->to_output, (Vec2){uv.x * context->half.x, uv.y * context->half.y});
    const double length = hypot2d(out.x, out.y);
    return (Vec2){out.x / length, out.y / length};
}

// A stretched rect changes the angle between two rays, and the kernel must go by the one it sees.
static double output_turns(const LayerContext *context, Fan fan, Vec2 end, double turns) {
    if (turns < THINNEST_WEDGE || turns > 1 - THINNEST_WEDGE)
        return turns < 0.5 ? 0 : 1;
    const Vec2 start = output_heading(context, fan, 0);
    const double between = max_double(
        exact_atan2(fabs(start.x * end.y - start.y * end.x), start.x * end.x + start.y * end.y),
        THINNEST_WEDGE);
    return turns < 0.5 ? between : 1 - between;
}

FanRay fan_ray(const LayerContext *context, Fan fan, double turns) {
    const double tiny = 1e-6; // keeps the corner of an upright ray finite
    const Vec2 along = output_heading(context, fan, turns);
    const double x = along.x, y = along.y;
    const Matrix m = context->to_output;
    const double side = matrix_area(m) < 0 ? -fan.sense : fan.sense;
    const double wide = max_double(fabs(x), fabs(y)), narrow = min_double(fabs(x), fabs(y));
    return (FanRay){
        .past = {(float)(-side * y), (float)(side * x)},
        .along = {(float)x, (float)y},
        .turns = (float)output_turns(context, fan, along, turns),
        .reach = context->antialias ? (float)((wide + narrow) / 2) : 0,
        .narrow = (float)narrow,
        .corner_area = (float)(1 / (2 * wide * max_double(narrow, tiny))),
        .side_area = (float)(1 / wide),
    };
}

// Whether a wedge, or what it leaves, is so thin that rounding can show it behind the centre.
static bool is_sliver(double turns, double stretch) {
    return turns > 0 && turns < 1 && min_double(turns, 1 - turns) < THINNEST_WEDGE * stretch;
}

Box fan_change(const LayerContext *context, Fan fan, double from, double to, Vec2 radius) {
    if (from == to)
        return (Box){0};
    const double farthest_centre = 1e6; // pixels; beyond it, float misplaces a ray by a whole one
    const Matrix in = context->to_local, out = context->to_output;
    // Upper limits: of a pixel's side in radii, and of a radius in pixels.
    const double pixel =
                     hypot2d(hypot2d(in.xx, in.xy) / radius.x, hypot2d(in.yx, in.yy) / radius.y),
                 longest = hypot2d(hypot2d(out.xx, out.yx) * radius.x,
                                   hypot2d(out.xy, out.yy) * radius.y);
    if (is_sliver(from, pixel * longest) || is_sliver(to, pixel * longest) ||
        hypot2d(context->origin.x, context->origin.y) > farthest_centre)
        return context->window;
    // The kernels multiply a pixel's share of the shape by its share of the wedge, so a ray still
    // counts where it crosses a pixel outside the shape. In a thin shape that is far along the
    // ray. A smoothed rim reaches two pixels out at most, and the ray may pass one farther.
    const double rim = 1 + 3 * pixel;
    // A polygon around the arc: its corners lie a little outside the circle.
    enum { STEPS = 16 };
    const double outside = 1.02 * rim;
    Vec2 low = {0, 0}, high = {0, 0};
    for (int i = 0; i <= STEPS; i++) {
        const Vec2 uv = heading(fan, from + (to - from) * i / STEPS);
        const Vec2 corner = {uv.x * radius.x * outside, uv.y * radius.y * outside};
        low = (Vec2){min_double(low.x, corner.x), min_double(low.y, corner.y)};
        high = (Vec2){max_double(high.x, corner.x), max_double(high.y, corner.y)};
    }
    return local_box(context, low, high);
}
