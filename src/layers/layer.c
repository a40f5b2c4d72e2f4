#include "layers/layer.h"

#include "base/exact.h"

extern const LayerType RING_LAYER, BAR_LAYER, SWEEP_LAYER, IMAGE_LAYER, SABERS_LAYER;

static const LayerType *const TYPES[] = {&RING_LAYER, &BAR_LAYER, &SWEEP_LAYER, &IMAGE_LAYER,
                                         &SABERS_LAYER};

const LayerType *layer_type(int index) {
    return index < COUNT_OF(TYPES) ? TYPES[index] : NULL;
}

static const Table *layer_table(int index) {
    return layer_type(index) ? &layer_type(index)->table : NULL;
}

static const Field FIELDS[] = {
    {FIELD(Layer, id, TEXT, "A name for `--set`, variants and messages.")},
    {FIELD(Layer, rect, RECT, "Where the layer lies, in pixels. By default the whole canvas."),
     SIGNED, .flags = OPTIONAL},
    {FIELD(Layer, opacity, NUMBER, "Multiplies the layer's alpha."), .initial = {1}, UNIT},
    {FIELD(Layer, blend, CHOICE, "How it combines with what lies below."),
     CHOICES("normal", "add", "screen", "multiply")},
    {FIELD(Layer, offset, VEC2, "Moves the layer, in pixels."), SIGNED},
    {FIELD(Layer, scale, VEC2, "Scales it about `anchor`; a negative number mirrors it."),
     .initial = {1, 1}, RANGE(-1000, 1000), .flags = ONE_FOR_ALL},
    {FIELD(Layer, rotation, NUMBER,
           "Turns it clockwise about `anchor`, in degrees. A tween goes the whole way."),
     SIGNED},
    {FIELD(Layer, anchor, VEC2,
           "The point that scale and rotation keep still, as shares of `rect`."),
     .initial = {0.5, 0.5}, RANGE(-1000, 1000)},
};
const Table LAYER_TABLE = {TABLE("layer", Layer, FIELDS, "What every layer has."),
                           .kind = layer_table};

bool layer_place(const Layer *layer, Vec2 scene_size, Stage *stage) {
    const double smallest = 1e-4; // output pixels; it keeps the kernels' numbers finite
    const Rect rect = stage->rect = layer_rect(layer, scene_size);
    const Vec2 zoom = {box_width(stage->canvas) / scene_size.x,
                       box_height(stage->canvas) / scene_size.y};
    const Vec2 scale = layer->scale;
    if (least(fabs(scale.x), fabs(scale.y)) < smallest ||
        fabs(scale.x) * rect.width * zoom.x < smallest ||
        fabs(scale.y) * rect.height * zoom.y < smallest)
        return false;
    const double sine = exact_sin(layer->rotation / 360), cosine = exact_cos(layer->rotation / 360);
    const Matrix m = {zoom.x * cosine * scale.x, -zoom.x * sine * scale.y, zoom.y * sine * scale.x,
                      zoom.y * cosine * scale.y};
    const double area = m.xx * m.yy - m.xy * m.yx;
    const Vec2 pivot = {rect.x + layer->anchor.x * rect.width,
                        rect.y + layer->anchor.y * rect.height};
    const Vec2 arm = matrix_apply(
        m, (Vec2){(0.5 - layer->anchor.x) * rect.width, (0.5 - layer->anchor.y) * rect.height});
    stage->half = (Vec2){rect.width / 2, rect.height / 2};
    stage->origin = (Vec2){zoom.x * (pivot.x + layer->offset.x) + arm.x,
                           zoom.y * (pivot.y + layer->offset.y) + arm.y};
    stage->to_output = m;
    stage->to_local = (Matrix){m.yy / area, -m.xy / area, -m.yx / area, m.xx / area};
    stage->pixel = 1 / sqrt(fabs(area));
    return true;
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
