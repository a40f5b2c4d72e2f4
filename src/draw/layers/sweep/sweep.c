#include "draw/layers/sweep/sweep.h"

#include "draw/shading/picture_asset.h"

typedef struct Sweep {
    Layer layer;
    double angle, amount;
    Color color, wiped_color;
    const Texture *image;
    double start_angle;
    int direction, filter;
} Sweep;

static const Field FIELDS[] = {
    {FIELD(Sweep, image, ASSET, "A picture, stretched over `rect`. Without it, a plain fill."),
     .asset = &ART_TEXTURE},
    FILTER_FIELD(Sweep),
    {FIELD(Sweep, angle, NUMBER, "The part removed, in degrees."), RANGE(0, 360),
     .flags = NARROW | MAIN},
    {FIELD(Sweep, amount, NUMBER, "The share that is left."), UNIT, .flags = OPTIONAL | NARROW,
     .excludes = "angle"},
    {FIELD(Sweep, color, COLOR, "Multiplies the whole picture."), RGBA(0xffffffffU), .flags = MAIN},
    {FIELD(Sweep, wiped_color, COLOR, "Multiplies the removed part as well: grey dims it."),
     RGBA(0U)},
    FAN_FIELDS(Sweep),
};

static double removed_turns(const Sweep *sweep) {
    return is_given(sweep->amount) ? 1 - sweep->amount : sweep->angle / 360;
}

static Fan fan_of(const Sweep *sweep, const Stage *stage) {
    return fan_make(stage, sweep->start_angle, sweep->direction, true);
}

static bool prepare(const Layer *layer, const Stage *stage, Shading *shading) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_sweep);
    const Sweep *sweep = (const Sweep *)layer;
    SweepState *state = arena_alloc(stage->arena, 1, sizeof *state);
    if (!state)
        return false;
    const Fan fan = fan_of(sweep, stage);
    const Color color = sweep->color, wiped = sweep->wiped_color;
    *state = (SweepState){
        .place = stage_placement(stage),
        .start = fan_ray(stage, fan, 0),
        .removed = fan_ray(stage, fan, removed_turns(sweep)),
        .color = paint_of(color),
        .wiped_color = paint_of(
            (Color){color.r * wiped.r, color.g * wiped.g, color.b * wiped.b, color.a * wiped.a}),
    };
    if (sweep->image)
        state->sampler = sampler_make(sweep->image, sweep->filter, stage);
    *shading = (Shading){kernels, state, .bounds = stage_bounds(stage, 0)};
    return true;
}

static Box narrow_change(const Layer *before, const Layer *after, const Stage *stage) {
    const Sweep *was = (const Sweep *)before, *sweep = (const Sweep *)after;
    const double to_corner = sqrt(2);
    return fan_change(stage, fan_of(sweep, stage), removed_turns(was), removed_turns(sweep),
                      (Vec2){to_corner * stage->half.x, to_corner * stage->half.y});
}

const LayerType SWEEP_LAYER = {
    .table = {TABLE("sweep", Sweep, FIELDS, "A fan-shaped wipe over a picture or a fill."),
              .base = &LAYER_TABLE},
    .prepare = prepare,
    .narrow_change = narrow_change,
};
