#include "draw/layers/layer.h"

#include "base/exact.h"

static const FieldTable *layer_table(int index) {
    return layer_type(index) ? &layer_type(index)->table : NULL;
}

#define BLUR_RANGE RANGE(0, MAX_BLUR)

static const Field SHADOW_FIELDS[] = {
    {FIELD(Shadow, offset, VEC2, "In pixels. It does not turn or scale with the layer."), SIGNED},
    {FIELD(Shadow, blur, NUMBER, "As the layer's `blur`."), BLUR_RANGE},
    {FIELD(Shadow, color, COLOR, "Where the layer is opaque."), RGBA(0x00000080U)},
};
static const FieldTable SHADOW_TABLE = {
    TABLE("shadow", Shadow, SHADOW_FIELDS, "The layer's shape, under it.")};

static const Field FIELDS[] = {
    {FIELD(Layer, id, TEXT, "A name for `--set`, variants and messages.")},
    {FIELD(Layer, rect, RECT,
           "Where the layer lies, in pixels. By default the whole canvas, or its group's `rect`."),
     SIGNED, .flags = OPTIONAL},
    {FIELD(Layer, opacity, NUMBER, "Multiplies the layer's alpha."), .initial = {1}, UNIT},
    {FIELD(Layer, blend, CHOICE, "How it combines with what lies below."),
     CHOICES("normal", "add", "screen", "multiply", "subtract")},
    {FIELD(Layer, offset, VEC2, "Moves the layer, in pixels."), SIGNED},
    {FIELD(Layer, scale, VEC2, "Scales it about `anchor`; a negative number mirrors it."),
     .initial = {1, 1}, RANGE(-1000, 1000), .flags = SPLAT},
    {FIELD(Layer, rotation, NUMBER,
           "Turns it clockwise about `anchor`, in degrees. A tween goes the whole way."),
     SIGNED},
    {FIELD(Layer, anchor, VEC2,
           "The point that scale and rotation keep still, as shares of `rect`."),
     .initial = {0.5, 0.5}, RANGE(-1000, 1000)},
    {FIELD(Layer, skew, VEC2,
           "Slants it about `anchor`, in degrees, as CSS does: after `scale`, and before "
           "`rotation`."),
     RANGE(-89, 89)},
    {FIELD(Layer, tint, COLOR, "Multiplies its colours. Above 1 it brightens them."),
     RGBA(0xffffffffU), OVERBRIGHT},
    {FIELD(Layer, blur, NUMBER, "The σ of a Gaussian, in pixels. It reaches three times as far."),
     BLUR_RANGE},
    {.name = "mask",
     .kind = FIELD_OBJECT,
     .help = "A layer whose alpha multiplies this one's, after `blur`. It is placed as a sibling "
             "would be.",
     .table = &LAYER_TABLE,
     .flags = NO_MEMBER},
    {FIELD(Layer, invert_mask, CHOICE, "Keeps what the mask leaves open instead."), BOOLEAN,
     .requires = "mask"},
    {FIELD(Layer, palette, OBJECT, "Makes each pixel one of a few colours, or transparent."),
     .table = &PALETTE_TABLE, .flags = OPTIONAL},
    {FIELD(Layer, rim, OBJECT, "A hard outline of whole pixels."), .table = &RIM_TABLE,
     .flags = OPTIONAL},
    {FIELD(Layer, shadow, OBJECT, "Cast by what shows after `blur`, `mask` and `rim`."),
     .table = &SHADOW_TABLE, .flags = OPTIONAL},
    {.name = "repeat",
     .kind = FIELD_INTEGER,
     .help =
         "Makes so many copies. In their expressions `i` counts from 0, and `n` is this number.",
     RANGE(0, MAX_LAYERS_IN_ALL),
     .flags = OPTIONAL | FIXED | NO_MEMBER},
};
const FieldTable LAYER_TABLE = {TABLE("layer", Layer, FIELDS, "What every layer has."),
                                .kind = layer_table};

static double tangent(double degrees) {
    return exact_sin(degrees / 360) / exact_cos(degrees / 360);
}

static Vec2 pivot_of(const Layer *layer) {
    const Rect rect = layer->rect;
    return (Vec2){rect.x + layer->anchor.x * rect.width, rect.y + layer->anchor.y * rect.height};
}

// These limits keep the kernels' numbers finite.
static bool has_area(const Layer *layer, Matrix m) {
    const double smallest = 1e-4;                  // of a scale, and of a side in output pixels
    const double min_zoom = 1e-8, max_zoom = 1e10; // of all the scales around a layer together
    const double flattest = 1e-6;                  // the sine of the angle between its sides
    const double across = hypot2d(m.xx, m.yx), down = hypot2d(m.xy, m.yy);
    return min_double(fabs(layer->scale.x), fabs(layer->scale.y)) >= smallest &&
           min_double(across * layer->rect.width, down * layer->rect.height) >= smallest &&
           min_double(across, down) >= min_zoom && max_double(across, down) <= max_zoom &&
           fabs(matrix_area(m)) >= flattest * across * down;
}

bool layer_place(const Layer *layer, const Space *space, LayerContext *context) {
    const Rect rect = context->rect = layer->rect;
    const double sine = exact_sin(layer->rotation / 360), cosine = exact_cos(layer->rotation / 360);
    Matrix m = matrix_product(space->to_output, (Matrix){cosine, -sine, sine, cosine});
    if (layer->skew.x != 0 || layer->skew.y != 0)
        m = matrix_product(m, (Matrix){1, tangent(layer->skew.x), tangent(layer->skew.y), 1});
    m = matrix_product(m, (Matrix){layer->scale.x, 0, 0, layer->scale.y});
    if (!has_area(layer, m))
        return false;
    const double area = matrix_area(m);
    const Vec2 pivot = pivot_of(layer),
               moved =
                   space_apply(space, (Vec2){pivot.x + layer->offset.x, pivot.y + layer->offset.y});
    const Vec2 arm = matrix_apply(
        m, (Vec2){(0.5 - layer->anchor.x) * rect.width, (0.5 - layer->anchor.y) * rect.height});
    context->antialias = space->antialias;
    context->has_palette = space->has_palette || layer->has_palette;
    context->half = (Vec2){rect.width / 2, rect.height / 2};
    context->origin = (Vec2){moved.x + arm.x, moved.y + arm.y};
    context->to_output = m;
    context->to_local = matrix_inverse(m);
    context->pixel = 1 / sqrt(fabs(area));
    return true;
}

// It is worked out so that a group which does not move leaves its layers exactly where they were.
Space layer_inner_space(const Layer *layer, const Space *outer, const LayerContext *context) {
    const Vec2 pivot = pivot_of(layer), moved = space_apply(outer, layer->offset);
    const Vec2 before = matrix_apply(outer->to_output, pivot),
               after = matrix_apply(context->to_output, pivot);
    Space inner = {
        context->to_output,  {moved.x + (before.x - after.x), moved.y + (before.y - after.y)},
        context->window,     outer->antialias,
        BACKDROP_NONE,       outer->parts,
        context->has_palette};
    if (layer_type(layer->type)->place_layers)
        layer_type(layer->type)->place_layers(layer, &inner);
    return inner;
}

Change layer_change(const Animated *layer, const Layer *before, const Layer *after) {
    Change change = NO_CHANGE;
    for (int i = 0; i < layer->track_count && change != WIDE_CHANGE; i++) {
        const Track *track = &layer->tracks[i];
        if (memcmp((const char *)before + track->offset, (const char *)after + track->offset,
                   (size_t)field_components(&track->field) * sizeof(double)) != 0)
            change = track->field.flags & NARROW ? NARROW_CHANGE : WIDE_CHANGE;
    }
    return change;
}
