#include "draw/layers/gauges/wheel.h"

#include "draw/layers/gauges/wheel_state.h"

static WheelEdge edge_at(double middle, double width) {
    return (WheelEdge){(float)middle, (float)(1 / width)};
}

static double smoothstep(double x) {
    x = clamp(x, 0, 1);
    return x * x * (3 - 2 * x);
}

// The kernel averages each edge on its own and subtracts, which is the article's product unless
// the two overlap. Then it gets the pair of edges with the same area, centre and spread.
static void fit_hairline(double ratio, WheelState *state) {
    enum { STEPS = 64 };
    const double from = (1 - WHEEL_EDGE_WIDTH) / ratio, step = (1 - from) / STEPS;
    double area = 0, first = 0, second = 0;
    for (int i = 0; i < STEPS; i++) {
        const double x = (i + 0.5) * step, q = from + x;
        const double mask = smoothstep((1 - q) / WHEEL_EDGE_WIDTH) *
                            smoothstep(1 + (q * ratio - 1) / WHEEL_EDGE_WIDTH) * step;
        area += mask;
        first += mask * x;
        second += mask * x * x;
    }
    const double centre = first / area, variance = second / area - centre * centre;
    const double width = sqrt(20 * (variance - area * area / 12));
    state->inner = edge_at(from + centre - area / 2, width);
    state->outer = edge_at(from + centre + area / 2, width);
}

// Of the rim, in local units.
static Vec2 radii(const Wheel *wheel, const LayerContext *context) {
    const double radius = sqrt(wheel->size);
    return (Vec2){radius * context->half.x, radius * context->half.y};
}

static Fan fan_of(const Wheel *wheel, const LayerContext *context) {
    return fan_make(context, wheel->start_angle, wheel->direction, false);
}

bool wheel_prepare(const Wheel *wheel, const LayerContext *context, Shading *shading) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_wheel);
    const Gauge *gauge = wheel->gauge;
    const Vec2 radius = radii(wheel, context);
    if (min_double(radius.x, radius.y) < 1e-3 * context->pixel)
        return true;
    WheelState *state = arena_alloc(context->arena, 1, sizeof *state);
    if (!state)
        return false;
    const Fan fan = fan_of(wheel, context);
    const Slope u = local_slope(context, 1 / radius.x, 0),
                v = local_slope(context, 0, 1 / radius.y);
    *state = (WheelState){
        .place = placement_of(context),
        .u = u,
        .v = v,
        .curve = u.x * u.x + u.y * u.y + v.x * v.x + v.y * v.y,
        .outer = edge_at(1 - WHEEL_EDGE_WIDTH / 2, WHEEL_EDGE_WIDTH),
        .inner = edge_at((1 - WHEEL_EDGE_WIDTH / 2) / wheel->inner_ratio,
                         WHEEL_EDGE_WIDTH / wheel->inner_ratio),
        .meets_rect =
            min_double(context->half.x - radius.x, context->half.y - radius.y) < context->pixel,
        .start = fan_ray(context, fan, 0),
        .amount = fan_ray(context, fan, gauge->amount),
        .target = fan_ray(context, fan, gauge->target < gauge->amount ? gauge->target : 1),
        .color = premul_of(gauge->color, context->is_linear),
        .target_color = premul_of(gauge->target_color, context->is_linear),
        .track_color = premul_of(gauge->track_color, context->is_linear),
    };
    if (context->antialias && wheel->inner_ratio * (1 - WHEEL_EDGE_WIDTH) < 1)
        fit_hairline(wheel->inner_ratio, state);
    const Box disc = local_box(context, (Vec2){-radius.x, -radius.y}, radius);
    *shading = (Shading){kernels, state, .bounds = box_overlap(disc, rect_bounds(context, 0))};
    return true;
}

Box wheel_change(const Gauge *before, const Wheel *after, const LayerContext *context) {
    const Fan fan = fan_of(after, context);
    const Vec2 radius = radii(after, context);
    const Gauge *was = before, *now = after->gauge;
    // Under a capacity that can change, these may go beyond one turn.
    return box_union(
        fan_change(context, fan, min_double(was->amount, 1), min_double(now->amount, 1), radius),
        fan_change(context, fan, min_double(was->target, 1), min_double(now->target, 1), radius));
}
