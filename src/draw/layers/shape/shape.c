#include "draw/kernel/fit.h"
#include "draw/layers/painted/paints.h"
#include "vector/dash.h"
#include "vector/path_data.h"
#include "vector/raster.h"
#include "vector/stroke.h"

enum { MAX_DASHES = 64 };

typedef struct Shape {
    Painted painted;
    Template path;
    Rect view_box;
    Color color, stroke_color, track_color;
    double stroke, miter_limit, dash_offset, amount;
    List stroke_gradient, dash;
    int fit, fill_rule, join, cap;
} Shape;

static const Field LENGTH_FIELDS[] = {
    {"length", FIELD_NUMBER, .help = "In the path's units.", NON_NEGATIVE, .flags = REQUIRED}};
static const FieldTable LENGTH_TABLE = {
    TABLE("length", double, LENGTH_FIELDS, "Of a dash or a gap."), .is_bare = true};

static const Field FIELDS[] = {
    {FIELD(Shape, path, TEMPLATE,
           "SVG path data, in pixels from the top left of `rect`, unless there is a `view_box`."),
     .parse = parse_path_data, .max = MAX_PATH_BYTES, .flags = REQUIRED},
    {FIELD(Shape, view_box, RECT, "The part of the path's plane that is fitted to `rect`."), SIGNED,
     .flags = OPTIONAL},
    FIT_FIELD(Shape, "the `view_box`", FIT_CONTAIN),
    {FIELD(Shape, color, COLOR, "Fills the path. By default white, or none if it has a `stroke`."),
     .flags = OPTIONAL, .excludes = "gradient"},
    {FIELD(Shape, fill_rule, CHOICE, "`evenodd` makes a hole of what lies inside twice."),
     CHOICES("nonzero", "evenodd")},
    {FIELD(Shape, stroke, NUMBER, "The width of a line along the path, in the path's units."),
     NON_NEGATIVE, .flags = OPTIONAL},
    {FIELD(Shape, stroke_color, COLOR, "Of that line."), RGBA(0xffffffffU)},
    {FIELD(Shape, stroke_gradient, LIST, "Colours in place of `stroke_color`."),
     .table = &STOP_TABLE, .max = MAX_STOPS, .excludes = "stroke_color"},
    {FIELD(Shape, join, CHOICE, "The stroke's corners."), CHOICES("miter", "round", "bevel")},
    {FIELD(Shape, miter_limit, NUMBER, "A miter longer than so many widths becomes a bevel."),
     .initial = {4}, RANGE(1, 1000)},
    {FIELD(Shape, cap, CHOICE, "The ends of the stroke, of its dashes and of its filled part."),
     CHOICES("butt", "round", "square")},
    {FIELD(Shape, dash, LIST, "The lengths of dashes and gaps, in turn."), .table = &LENGTH_TABLE,
     .max = MAX_DASHES},
    {FIELD(Shape, dash_offset, NUMBER, "How far into that pattern the stroke starts."), SIGNED},
    {FIELD(Shape, amount, NUMBER, "The share of the stroke's length that is filled."),
     .initial = {1}, UNIT, .requires = "stroke", .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Shape, track_color, COLOR, "Of the rest of the stroke."), RGBA(0x00000033U)},
};

// What is made on the way to one frame's paints.
typedef struct ShapeGeometry {
    const Shape *shape;
    const LayerContext *context;
    Mapping mapping;
    Flatness flatness;
    Polylines lines;
} ShapeGeometry;

static const char FEWER_PIECES[] = "give the shape longer dashes, or a simpler path";

static bool cover_stroke(const ShapeGeometry *drawing, double length, Coverage *cover) {
    const Shape *shape = drawing->shape;
    Polylines pieces = {0}, area = {0};
    dash_polylines(
        &drawing->lines,
        (Dashes){LIST_ITEMS(&shape->dash, double), shape->dash.count, shape->dash_offset}, length,
        &pieces);
    bool is_made = check_polylines(&pieces, drawing->context, FEWER_PIECES);
    if (is_made)
        stroke_polylines(&pieces,
                         (StrokeStyle){shape->stroke, (Join)shape->join, (LineCap)shape->cap,
                                       shape->miter_limit},
                         drawing->flatness, &area);
    is_made =
        is_made && check_polylines(&area, drawing->context, FEWER_PIECES) &&
        rasterize((Figure){.lines = &area}, &drawing->mapping, drawing->context->arena, cover);
    polylines_free(&pieces);
    polylines_free(&area);
    return is_made;
}

static bool paint_stroke(const ShapeGeometry *drawing, Paints *paints) {
    const Shape *shape = drawing->shape;
    const bool is_full = shape->amount == 1;
    paints->around.brush.color = premul_of(shape->track_color, drawing->context->is_linear);
    return brush_make(shape->stroke_color, &shape->stroke_gradient, &paints->plane,
                      drawing->context, &paints->main.brush) &&
           cover_stroke(drawing,
                        is_full ? HUGE_VAL : shape->amount * polylines_length(&drawing->lines),
                        &paints->main.cover) &&
           (is_full || shape->track_color.a == 0 ||
            cover_stroke(drawing, HUGE_VAL, &paints->around.cover));
}

static bool paint_fill(const ShapeGeometry *drawing, Paints *paints) {
    const Shape *shape = drawing->shape;
    const Color color =
        is_given(shape->color.r) ? shape->color : (Color){1, 1, 1, !is_given(shape->stroke)};
    if (color.a == 0 && shape->painted.gradient.count == 0)
        return true;
    return brush_make(color, &shape->painted.gradient, &paints->plane, drawing->context,
                      &paints->base.brush) &&
           rasterize((Figure){&drawing->lines, .rule = (FillRule)shape->fill_rule},
                     &drawing->mapping, drawing->context->arena, &paints->base.cover);
}

// A level or upright line has a flat box, across which a gradient would be one hard step.
static Extent gradient_box(const Polylines *lines, double stroke_width) {
    const Extent box = polylines_extent(lines);
    if (extent_is_empty(box))
        return box;
    const Vec2 lack = {max_double(stroke_width - (box.high.x - box.low.x), 0),
                       max_double(stroke_width - (box.high.y - box.low.y), 0)};
    return (Extent){vec2_madd(box.low, lack, -0.5), vec2_madd(box.high, lack, 0.5)};
}

static bool prepare(const Layer *layer, const LayerContext *context, Shading *shading) {
    const double smallest_view = 1e-9;
    const Shape *shape = (const Shape *)layer;
    const Rect view = shape->view_box;
    Fitting fitting = {.zoom = {1, 1}};
    if (is_given(view.x) && min_double(view.width, view.height) < smallest_view)
        return true;
    if (is_given(view.x))
        fitting = fit_into(view, (Rect){0, 0, context->rect.width, context->rect.height},
                           (Fit)shape->fit);
    arc_error error;
    const Outline *outline = template_parse(&shape->path, parse_path_data, context->arena, &error);
    Paints *paints = arena_alloc(context->arena, 1, sizeof *paints);
    if (!outline)
        fault_raise(context->fault, &error);
    if (!outline || !paints)
        return false;
    const double width = is_given(shape->stroke) ? shape->stroke : 0;
    ShapeGeometry drawing = {
        shape, context,
        .mapping = painted_mapping(&shape->painted, context, fitting.corner, fitting.zoom)};
    drawing.flatness = flatness_under(drawing.mapping.to_output, width);
    polylines_add_outline(&drawing.lines, outline, (Vec2){0, 0}, drawing.flatness);
    paints->plane =
        gradient_plane(&shape->painted, &drawing.mapping, gradient_box(&drawing.lines, width));
    const bool is_made = check_polylines(&drawing.lines, context, FEWER_PIECES) &&
                         paint_fill(&drawing, paints) &&
                         (width == 0 || paint_stroke(&drawing, paints));
    polylines_free(&drawing.lines);
    *shading = paints_shading(paints);
    return is_made;
}

const LayerType SHAPE_LAYER = {
    .table = {TABLE("shape", Shape, FIELDS,
                    "A path, filled or stroked. Its stroke can be a gauge."),
              .base = &PAINTED_TABLE},
    .prepare = prepare,
};
