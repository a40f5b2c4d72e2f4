#include "draw/kernel/layer_context.h"

Slope local_slope(const LayerContext *context, double x, double y) {
    const Matrix m = context->to_local;
    return (Slope){(float)(x * m.xx + y * m.yx), (float)(x * m.xy + y * m.yy)};
}

Placement placement_of(const LayerContext *context) {
    const Matrix m = context->to_local;
    return (Placement){
        .origin_x = (float)context->origin.x,
        .origin_y = (float)context->origin.y,
        .x = local_slope(context, 1, 0),
        .y = local_slope(context, 0, 1),
        .half_width = (float)context->half.x,
        .half_height = (float)context->half.y,
        .pixels_per_x = (float)(1 / hypot2d(m.xx, m.xy)),
        .pixels_per_y = (float)(1 / hypot2d(m.yx, m.yy)),
        .antialias = context->antialias,
    };
}

bool is_slanted(const LayerContext *context) {
    const double max_cosine = 0.05; // --scale rounds the canvas's sides, which slants a little
    const Matrix m = context->to_output;
    return fabs(m.xx * m.xy + m.yx * m.yy) > max_cosine * hypot2d(m.xx, m.yx) * hypot2d(m.xy, m.yy);
}

// Half the size of the upright box around a local rectangle, from half of its size.
static Vec2 output_reach(const LayerContext *context, Vec2 half) {
    const Matrix m = context->to_output;
    return matrix_apply((Matrix){fabs(m.xx), fabs(m.xy), fabs(m.yx), fabs(m.yy)}, half);
}

Box local_box(const LayerContext *context, Vec2 low, Vec2 high) {
    const Matrix m = context->to_output;
    const Vec2 middle = matrix_apply(m, (Vec2){(low.x + high.x) / 2, (low.y + high.y) / 2});
    const Vec2 reach = output_reach(context, (Vec2){(high.x - low.x) / 2, (high.y - low.y) / 2});
    const double x = context->origin.x + middle.x, y = context->origin.y + middle.y;
    return pixels_within(context->window, (Extent){{floor(x - reach.x) - 1, floor(y - reach.y) - 1},
                                                   {ceil(x + reach.x) + 1, ceil(y + reach.y) + 1}});
}

Box rect_bounds(const LayerContext *context, double margin) {
    const Vec2 high = {context->half.x + margin, context->half.y + margin};
    return local_box(context, (Vec2){-high.x, -high.y}, high);
}

bool canvas_holds(const LayerContext *context, Vec2 reach) {
    const Vec2 half = output_reach(context, reach), centre = context->origin;
    return half.x <= min_double(centre.x - context->canvas.x0, context->canvas.x1 - centre.x) &&
           half.y <= min_double(centre.y - context->canvas.y0, context->canvas.y1 - centre.y);
}

Moment earlier_moment(const LayerContext *context, double seconds) {
    const Timeline *timeline = context->timeline;
    const double period = timeline->frames / timeline->fps, end = context->moment.clip_end;
    if (seconds == 0 || end == 0)
        return context->moment;
    double played = context->moment.played - seconds;
    played = timeline->loop == LOOP_NONE ? max_double(played, 0)
                                         : played - period * floor(played / period);
    Moment earlier = context->moment;
    earlier.time = played > end ? max_double(period - played, 0) : played;
    earlier.played = played;
    return earlier;
}
