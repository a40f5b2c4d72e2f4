#include "draw/layers/sweep/sweep.h"

#include "draw/kernel/picture_asset.h"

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
     .flags = NARROW | ALWAYS_IN_PREVIEW},
    {FIELD(Sweep, amount, NUMBER, "The share that is left."), UNIT, .flags = OPTIONAL | NARROW,
     .excludes = "angle"},
    {FIELD(Sweep, color, COLOR, "Multiplies the whole picture."), RGBA(0xffffffffU),
     .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Sweep, wiped_color, COLOR, "Multiplies the removed part as well: grey dims it."),
     RGBA(0U)},
    FAN_FIELDS(Sweep),
};

static double removed_turns(const Sweep *sweep) {
    return is_given(sweep->amount) ? 1 - sweep->amount : sweep->angle / 360;
}

static Fan fan_of(const Sweep *sweep, const LayerContext *context) {
    return fan_make(context, sweep->start_angle, sweep->direction, true);
}

static bool prepare(const Layer *layer, const LayerContext *context, Shading *shading) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_sweep);
    const Sweep *sweep = (const Sweep *)layer;
    SweepState *state = arena_alloc(context->arena, 1, sizeof *state);
    if (!state)
        return false;
    const Fan fan = fan_of(sweep, context);
    const Color color = color_in_space(sweep->color, context->is_linear),
                wiped = color_in_space(sweep->wiped_color, context->is_linear);
    *state = (SweepState){
        .place = placement_of(context),
        .start = fan_ray(context, fan, 0),
        .removed = fan_ray(context, fan, removed_turns(sweep)),
        .color = premul_of(color, false),
        .wiped_color = premul_of(
            (Color){color.r * wiped.r, color.g * wiped.g, color.b * wiped.b, color.a * wiped.a},
            false),
    };
    if (sweep->image)
        state->sampler = sampler_make(sweep->image, sweep->filter, context);
    *shading = (Shading){kernels, state, .bounds = rect_bounds(context, 0)};
    return true;
}

static Box narrow_change(const Layer *before, const Layer *after, const LayerContext *context) {
    const Sweep *was = (const Sweep *)before, *sweep = (const Sweep *)after;
    const double to_corner = sqrt(2);
    return fan_change(context, fan_of(sweep, context), removed_turns(was), removed_turns(sweep),
                      (Vec2){to_corner * context->half.x, to_corner * context->half.y});
}

const LayerType SWEEP_LAYER = {
    .table = {TABLE("sweep", Sweep, FIELDS, "A fan-shaped wipe over a picture or a fill."),
              .base = &LAYER_TABLE},
    .prepare = prepare,
    .narrow_change = narrow_change,
};
