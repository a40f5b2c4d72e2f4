// A ring is drawn by one of two kernels: the article's wheel, or styled bands.
#include "base/exact.h"
#include "draw/kernel/fan.h"
#include "draw/layers/gauges/bands.h"
#include "draw/layers/gauges/margin.h"
#include "draw/layers/gauges/wheel.h"

#include <float.h>

typedef struct Ring {
    Gauge gauge;
    double size, inner_ratio, radius, thickness;
    double start_angle, arc;
    double capacity, outer_thickness, outer_gap;
    int direction;
    bool is_ever_styled; // not a field: the kernels differ a little, so a clip keeps to one
} Ring;

// Where 1 touches the rect. Far beyond the cap, the hole has long swallowed the rect.
static double ring_size(const Ring *ring) {
    return is_given(ring->size) ? clamp(ring->size, 0, 1e12) : 1;
}

static const Field FIELDS[] = {
    {FIELD(Ring, size, NUMBER,
           "The outer radius squared, where 1 touches `rect`. By default 1, or less to make room "
           "for outer rings."),
     RANGE(-DBL_MAX, DBL_MAX), .flags = OPTIONAL | ALWAYS_IN_PREVIEW},
    {FIELD(Ring, inner_ratio, NUMBER, "`size` over the hole's radius squared."), .initial = {10},
     RANGE(1, MAX_COORDINATE), .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Ring, radius, NUMBER, "The outer radius in pixels, about the centre of `rect`."),
     NON_NEGATIVE, .flags = OPTIONAL, .excludes = "size"},
    {FIELD(Ring, thickness, NUMBER, "In pixels. As much as the radius makes a pie."), NON_NEGATIVE,
     .flags = OPTIONAL, .excludes = "inner_ratio"},
    FAN_FIELDS(Ring),
    {FIELD(Ring, arc, NUMBER, "The degrees of the whole gauge."), .initial = {360}, RANGE(0, 360),
     .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Ring, capacity, NUMBER, "Turns. Each beyond the first is a thinner ring outside it."),
     .initial = {1}, RANGE(1, MAX_CAPACITY)},
    {FIELD(Ring, outer_thickness, NUMBER,
           "Of those rings, as a share of the first one's thickness."),
     .initial = {0.4}, RANGE(0.01, 4)},
    {FIELD(Ring, outer_gap, NUMBER, "The space before each, as a share of the same."),
     .initial = {0.15}, RANGE(0, 4)},
};

static bool is_styled(const Ring *ring) {
    return ring->is_ever_styled || gauge_is_styled(&ring->gauge) || is_given(ring->radius) ||
           is_given(ring->thickness) || ring->arc < 360 || ring->capacity > 1;
}

// The outer radius of the first ring. Bands have sharp edges, in the middle of the wheel's soft
// ones.
static double first_radius(const Ring *ring, double half) {
    if (is_given(ring->radius))
        return ring->radius;
    const double radius = half * sqrt(ring_size(ring) * (1 - WHEEL_EDGE_WIDTH / 2));
    const double outer = is_given(ring->size) ? 0
                                              : (ceil(ring->capacity) - 1) *
                                                    (ring->outer_gap + ring->outer_thickness);
    if (is_given(ring->thickness))
        return max_double(radius - outer * ring->thickness, radius / (1 + outer));
    return radius / (1 + outer * (1 - 1 / sqrt(ring->inner_ratio)));
}

static bool prepare_styled(const Ring *ring, const LayerContext *context, Shading *shading) {
    const double half = min_double(context->half.x, context->half.y),
                 radius = first_radius(ring, half);
    const double thickness = min_double(
        is_given(ring->thickness) ? ring->thickness : radius * (1 - 1 / sqrt(ring->inner_ratio)),
        radius);
    if (thickness < 1e-6 || ring->arc < 1e-6)
        return true;
    // With `size`, a rect that is not square stretches the ring, as it does the wheel.
    const Vec2 squeeze = is_given(ring->radius)
                             ? (Vec2){1, 1}
                             : (Vec2){half / context->half.x, half / context->half.y};
    const double sense = ring->direction == CLOCKWISE ? 1 : -1,
                 middle = (ring->start_angle + sense * ring->arc / 2) / 360;
    const double sine = exact_sin(middle), cosine = exact_cos(middle);
    const bool is_pie = thickness == radius; // a band that reaches as far again through the centre
    const GaugeShape shape = {
        .is_curved = true,
        .x = {sine * squeeze.x, -cosine * squeeze.y},
        .y = {sense * cosine * squeeze.x, sense * sine * squeeze.y},
        .extent = ring->arc / 360 * PI,
        .capacity = ring->capacity,
        .radius = is_pie ? 0 : radius - thickness / 2,
        .thickness = is_pie ? 2 * radius : thickness,
        .outer_thickness = ring->outer_thickness * thickness,
        .outer_gap = ring->outer_gap * thickness,
        .is_clipped = ring_size(ring) > 1,
    };
    const double reach = radius +
                         (ceil(ring->capacity) - 1) * (shape.outer_gap + shape.outer_thickness) +
                         gauge_margin(&ring->gauge);
    return gauge_prepare(&ring->gauge, &shape, context, shading) &&
           gauge_set_bounds(&ring->gauge, &shape, (Vec2){reach / squeeze.x, reach / squeeze.y},
                            context, shading);
}

static Wheel wheel_of(const Ring *ring) {
    return (Wheel){&ring->gauge, ring_size(ring), ring->inner_ratio, ring->start_angle,
                   ring->direction};
}

static bool prepare(const Layer *layer, const LayerContext *context, Shading *shading) {
    const Ring *ring = (const Ring *)layer;
    const Wheel wheel = wheel_of(ring);
    return is_styled(ring) ? prepare_styled(ring, context, shading)
                           : wheel_prepare(&wheel, context, shading);
}

static Box narrow_change(const Layer *before, const Layer *after, const LayerContext *context) {
    const Ring *ring = (const Ring *)after;
    const Wheel wheel = wheel_of(ring);
    return is_styled(ring) ? context->window : wheel_change((const Gauge *)before, &wheel, context);
}

static bool styles_with(const Track *track, const double *value, Ring *plain) {
    const size_t size = (size_t)field_components(&track->field) * sizeof *value;
    char *member = (char *)plain + track->offset;
    double kept[MAX_COMPONENTS];
    memcpy(kept, member, size);
    memcpy(member, value, size);
    const bool styles = is_styled(plain);
    memcpy(member, kept, size);
    return styles;
}

// A key may lie after the clip's end or between two frames. The track comes nearest to it in the
// frames beside its time, or, if it is a follower's, beside the time when that has caught up.
static bool styles_near(const Track *track, const Key *key, const Timeline *timeline, Ring *plain) {
    const double first = (key->time + track->lag.delay) * timeline->fps,
                 last = first + track->lag.duration * timeline->fps;
    const double frames[] = {ceil(first) - 1, ceil(first), ceil(last) - 1, ceil(last)};
    for (int i = 0; i < COUNT_OF(frames); i++) {
        double value[MAX_COMPONENTS];
        track_at(track, timeline_moment(timeline, (int)clamp(frames[i], 0, timeline->one_way - 1)),
                 value);
        if (styles_with(track, value, plain))
            return true;
    }
    return false;
}

// An expression can do anything between its keys, so every frame is tried.
static bool formula_styles(const Track *track, const Timeline *timeline, Ring *plain) {
    bool has_formula = false;
    for (int i = 0; i < track->key_count; i++)
        has_formula |= track->keys[i].formulas != NULL;
    if (!has_formula || !track->moves ||
        !(styles_with(track, (double[MAX_COMPONENTS]){track->field.min}, plain) ||
          styles_with(track, (double[MAX_COMPONENTS]){track->field.max}, plain)))
        return false;
    for (int frame = 0; frame < timeline->one_way; frame++) {
        double value[MAX_COMPONENTS];
        track_at(track, timeline_moment(timeline, frame), value);
        if (styles_with(track, value, plain))
            return true;
    }
    return false;
}

static bool is_ever_styled(const Animated *layer, const Timeline *timeline, Ring *scratch) {
    animated_at(layer, timeline_moment(timeline, 0), scratch);
    if (is_styled(scratch))
        return true;
    for (int i = 0; i < layer->track_count; i++) {
        const Track *track = &layer->tracks[i];
        if (formula_styles(track, timeline, scratch))
            return true;
        for (const Key *key = track->keys; key < track->keys + track->key_count; key++)
            if (styles_with(track, key->value, scratch) &&
                styles_near(track, key, timeline, scratch))
                return true;
    }
    return false;
}

static bool settle(const Animated *layer, const Timeline *timeline, Layer *stored, Layer *scratch,
                   Arena *arena, arc_error *error) {
    (void)arena;
    (void)error;
    ((Ring *)stored)->is_ever_styled = is_ever_styled(layer, timeline, (Ring *)scratch);
    return true;
}

// The least `size` above 0 that the scene names, or else 0. A ring may grow from nothing.
static double min_size(const Animated *layer) {
    double size = ((const Ring *)layer->values)->size;
    for (int i = 0; i < layer->track_count; i++) {
        const Track *track = &layer->tracks[i];
        for (int k = 0; track->offset == offsetof(Ring, size) && k < track->key_count; k++)
            if (track->keys[k].value[0] > 0 && (size <= 0 || track->keys[k].value[0] < size))
                size = track->keys[k].value[0];
    }
    return size > 0 ? size : 0;
}

static bool has_size_in_pixels(const Animated *layer, const Timeline *timeline, Layer *scratch,
                               arc_error *warning) {
    const double size = min_size(layer), at_corners = 2; // the size that reaches them
    if (size <= at_corners)
        return false;
    animated_at(layer, timeline_moment(timeline, timeline->one_way - 1), scratch);
    const Ring *ring = (const Ring *)scratch;
    const Rect rect = scratch->rect;
    const double half = min_double(rect.width, rect.height) / 2;
    if (is_given(ring->thickness) ? half * sqrt(size) - ring->thickness < half
                                  : size < ring->inner_ratio)
        return false;
    fail(warning, ARC_OK, NULL, "a \"size\" of %g is so large that the rect shows the ring's hole",
         size);
    hint(warning,
         "\"size\" is not in pixels, and 1 fills the rect; write \"radius\": %g for pixels, or %g "
         "if that was its width",
         size, size / 2);
    return true;
}

const LayerType RING_LAYER = {
    .table = {TABLE("ring", Ring, FIELDS, "A radial gauge."), .base = &GAUGE_TABLE},
    .prepare = prepare,
    .narrow_change = narrow_change,
    .settle = settle,
    .lint = has_size_in_pixels,
};
