#include "draw/shading/stage.h"

Slope stage_slope(const Stage *stage, double x, double y) {
    const Matrix m = stage->to_local;
    return (Slope){(float)(x * m.xx + y * m.yx), (float)(x * m.xy + y * m.yy)};
}

Placement stage_placement(const Stage *stage) {
    const Matrix m = stage->to_local;
    return (Placement){
        .origin_x = (float)stage->origin.x,
        .origin_y = (float)stage->origin.y,
        .x = stage_slope(stage, 1, 0),
        .y = stage_slope(stage, 0, 1),
        .half_width = (float)stage->half.x,
        .half_height = (float)stage->half.y,
        .pixels_per_x = (float)(1 / length2(m.xx, m.xy)),
        .pixels_per_y = (float)(1 / length2(m.yx, m.yy)),
        .antialias = stage->antialias,
    };
}

bool stage_is_slanted(const Stage *stage) {
    const double max_cosine = 0.05; // --scale rounds the canvas's sides, which slants a little
    const Matrix m = stage->to_output;
    return fabs(m.xx * m.xy + m.yx * m.yy) > max_cosine * length2(m.xx, m.yx) * length2(m.xy, m.yy);
}

// Half the size of the upright box around a local rectangle, from half of its size.
static Vec2 output_reach(const Stage *stage, Vec2 half) {
    const Matrix m = stage->to_output;
    return matrix_apply((Matrix){fabs(m.xx), fabs(m.xy), fabs(m.yx), fabs(m.yy)}, half);
}

Box pixels_within(Box window, Extent extent) {
    const Vec2 low = extent.low, high = extent.high;
    const Box box = {(int)clamp(floor(low.x), window.x0, window.x1),
                     (int)clamp(floor(low.y), window.y0, window.y1),
                     (int)clamp(ceil(high.x), window.x0, window.x1),
                     (int)clamp(ceil(high.y), window.y0, window.y1)};
    return box_overlap(box, window);
}

Box stage_box(const Stage *stage, Vec2 low, Vec2 high) {
    const Matrix m = stage->to_output;
    const Vec2 middle = matrix_apply(m, (Vec2){(low.x + high.x) / 2, (low.y + high.y) / 2});
    const Vec2 reach = output_reach(stage, (Vec2){(high.x - low.x) / 2, (high.y - low.y) / 2});
    const double x = stage->origin.x + middle.x, y = stage->origin.y + middle.y;
    return pixels_within(stage->window, (Extent){{floor(x - reach.x) - 1, floor(y - reach.y) - 1},
                                                 {ceil(x + reach.x) + 1, ceil(y + reach.y) + 1}});
}

Box stage_bounds(const Stage *stage, double margin) {
    const Vec2 high = {stage->half.x + margin, stage->half.y + margin};
    return stage_box(stage, (Vec2){-high.x, -high.y}, high);
}

bool stage_holds(const Stage *stage, Vec2 reach) {
    const Vec2 half = output_reach(stage, reach), centre = stage->origin;
    return half.x <= min_double(centre.x - stage->canvas.x0, stage->canvas.x1 - centre.x) &&
           half.y <= min_double(centre.y - stage->canvas.y0, stage->canvas.y1 - centre.y);
}

Moment stage_earlier(const Stage *stage, double seconds) {
    const Timeline *timeline = stage->timeline;
    const double period = timeline->frames / timeline->fps, end = stage->moment.clip_end;
    if (seconds == 0 || end == 0)
        return stage->moment;
    double played = stage->moment.played - seconds;
    played = timeline->loop == LOOP_NONE ? max_double(played, 0)
                                         : played - period * floor(played / period);
    Moment earlier = stage->moment;
    earlier.time = played > end ? max_double(period - played, 0) : played;
    earlier.played = played;
    return earlier;
}
