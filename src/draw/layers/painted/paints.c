#include "draw/layers/painted/paints.h"

#define SHARES RANGE(-1000, 1000), .flags = OPTIONAL

static const Field FIELDS[] = {
    {FIELD(Painted, gradient, LIST, "Colours in place of `color`."), .table = &STOP_TABLE,
     .max = MAX_STOPS, .excludes = "color"},
    {FIELD(Painted, gradient_shape, CHOICE,
           "A `radial` gradient lies around `gradient_from`, and ends at `gradient_to`."),
     CHOICES("linear", "radial")},
    {FIELD(Painted, gradient_from, VEC2,
           "Where gradients start, as shares of the box around the path or the lines. By default "
           "[0, 0.5], or the centre for a radial one."),
     SHARES},
    {FIELD(Painted, gradient_to, VEC2, "Where they end."), .initial = {1, 0.5}, RANGE(-1000, 1000)},
    {FIELD(Painted, antialias, CHOICE,
           "`false` gives hard pixels, as a pixel font needs. By default as the scene says."),
     BOOLEAN, .flags = OPTIONAL},
};
const FieldTable PAINTED_TABLE = {TABLE("painted", Painted, FIELDS, "What shapes and text share."),
                                  .base = &LAYER_TABLE};

Mapping painted_mapping(const Painted *layer, const LayerContext *context, Vec2 corner, Vec2 zoom) {
    return (Mapping){matrix_product(context->to_output, (Matrix){zoom.x, 0, 0, zoom.y}),
                     vec2_add(context->origin,
                              matrix_apply(context->to_output, vec2_sub(corner, context->half))),
                     context->window,
                     .antialias = layer->antialias < 0 ? context->antialias : layer->antialias};
}

// As in SVG, the gradient is laid out on a square, which is then stretched over the box.
GradientPlane gradient_plane(const Painted *layer, const Mapping *mapping, Extent box) {
    const double shortest = 1e-6; // keeps the slopes finite
    const bool is_radial = layer->gradient_shape;
    if (extent_is_empty(box))
        return (GradientPlane){0};
    const Vec2 size = {max_double(box.high.x - box.low.x, shortest),
                       max_double(box.high.y - box.low.y, shortest)};
    const Vec2 from =
        is_given(layer->gradient_from.x) ? layer->gradient_from : (Vec2){is_radial ? 0.5 : 0, 0.5};
    Vec2 way = vec2_sub(layer->gradient_to, from);
    way = vec2_length(way) < shortest ? (Vec2){shortest, 0} : way;
    const Matrix stretch = {size.x, 0, 0, size.y};
    const Matrix m = matrix_inverse(matrix_product(
        mapping->to_output, matrix_product(stretch, (Matrix){way.x, -way.y, way.y, way.x})));
    const Vec2 origin = mapping_apply(mapping, vec2_add(box.low, matrix_apply(stretch, from)));
    const double farthest = 1e9; // of a number here, so that the kernel's squares are finite
#define LIMITED(x) ((float)clamp(x, -farthest, farthest))
    return (GradientPlane){{LIMITED(origin.x), LIMITED(origin.y),
                            .x = {LIMITED(m.xx), LIMITED(m.xy)},
                            .y = {LIMITED(m.yx), LIMITED(m.yy)}, .antialias = mapping->antialias},
                           is_radial};
}

bool brush_make(Color color, const List *gradient, const GradientPlane *plane,
                const LayerContext *context, Brush *brush) {
    *brush = (Brush){.color = premul_of(color, context->is_linear)};
    if (!gradient || gradient->count == 0)
        return true;
    Ramp *ramps = arena_alloc(context->arena, (size_t)gradient->count, sizeof *ramps);
    const Slope slope = plane->place.x;
    const double pixel = plane->place.antialias ? hypot2d((double)slope.x, (double)slope.y) : 0;
    if (ramps)
        *brush = (Brush){
            premul_of(LIST_ITEMS(gradient, Stop)->color, context->is_linear), ramps,
            gradient_ramps(gradient, 1, max_double(pixel, 1e-9), context->is_linear, ramps)};
    return ramps != NULL;
}

static Box bounds_of(const CoveredPaint *paint) {
    return box_union(paint->cover.bounds, paint->placed_stamps.bounds);
}

Shading paints_shading(const Paints *paints) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_paints);
    return (Shading){
        kernels, paints,
        .bounds = box_union(bounds_of(&paints->base),
                            box_union(bounds_of(&paints->around), bounds_of(&paints->main)))};
}

bool check_polylines(const Polylines *lines, const LayerContext *context, const char *remedy) {
    if (!polylines_are_too_many(lines))
        return !polylines_have_failed(lines);
    arc_error error;
    fail(&error, ARC_BAD_INPUT, NULL, "drawing this takes over the limit of %d straight pieces",
         MAX_VERTICES);
    hint(&error, "%s", remedy);
    fault_raise(context->fault, &error);
    return false;
}
