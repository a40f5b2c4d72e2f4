#include "layers/gauges/ring.h"

#include "base/exact.h"
#include "layers/fan.h"

#include <float.h>

static const Field FIELDS[] = {
    {FIELD(Ring, size, NUMBER,
           "The outer radius squared, where 1 touches `rect`. By default 1, or less to make room "
           "for outer rings."),
     RANGE(-DBL_MAX, DBL_MAX), .flags = OPTIONAL},
    {FIELD(Ring, inner_ratio, NUMBER, "`size` over the hole's radius squared."), .initial = {10},
     RANGE(1, MAX_COORDINATE)},
    {FIELD(Ring, radius, NUMBER, "The outer radius in pixels, about the centre of `rect`."),
     POSITIVE, .flags = OPTIONAL, .rival = "size"},
    {FIELD(Ring, thickness, NUMBER, "In pixels. As much as the radius makes a pie."), POSITIVE,
     .flags = OPTIONAL, .rival = "inner_ratio"},
    FAN_FIELDS(Ring),
    {FIELD(Ring, arc, NUMBER, "The degrees of the whole gauge."), .initial = {360}, RANGE(0, 360)},
    {FIELD(Ring, capacity, NUMBER, "Turns. Each beyond the first is a thinner ring outside it."),
     .initial = {1}, RANGE(1, MAX_CAPACITY)},
    {FIELD(Ring, outer_thickness, NUMBER,
           "Of those rings, as a share of the first one's thickness."),
     .initial = {0.4}, RANGE(0.01, 4)},
    {FIELD(Ring, outer_gap, NUMBER, "The space before each, as a share of the same."),
     .initial = {0.15}, RANGE(0, 4)},
};

static bool is_styled(const Ring *ring) {
    return gauge_is_styled(&ring->gauge) || is_given(ring->radius) || is_given(ring->thickness) ||
           ring->arc < 360 || ring->capacity > 1;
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
        return most(radius - outer * ring->thickness, radius / (1 + outer));
    return radius / (1 + outer * (1 - 1 / sqrt(ring->inner_ratio)));
}

static bool prepare_styled(const Ring *ring, const Stage *stage, Shading *shading) {
    const double half = least(stage->half.x, stage->half.y), radius = first_radius(ring, half);
    const double thickness = least(
        is_given(ring->thickness) ? ring->thickness : radius * (1 - 1 / sqrt(ring->inner_ratio)),
        radius);
    if (thickness < 1e-6 || ring->arc < 1e-6)
        return true;
    // With `size`, a rect that is not square stretches the ring, as it does the wheel.
    const Vec2 squeeze =
        is_given(ring->radius) ? (Vec2){1, 1} : (Vec2){half / stage->half.x, half / stage->half.y};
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
    if (!gauge_prepare(&ring->gauge, &shape, stage, shading))
        return false;
    const double reach = radius +
                         (ceil(ring->capacity) - 1) * (shape.outer_gap + shape.outer_thickness) +
                         gauge_margin(&ring->gauge);
    shading->bounds = stage_box(stage, (Vec2){-reach / squeeze.x, -reach / squeeze.y},
                                (Vec2){reach / squeeze.x, reach / squeeze.y});
    return true;
}

static bool prepare(const Layer *layer, const Stage *stage, Shading *shading) {
    const Ring *ring = (const Ring *)layer;
    return is_styled(ring) ? prepare_styled(ring, stage, shading)
                           : wheel_prepare(ring, stage, shading);
}

static Box narrow_change(const Layer *before, const Layer *after, const Stage *stage) {
    const Ring *ring = (const Ring *)after;
    return is_styled(ring) ? stage->canvas : wheel_change((const Ring *)before, ring, stage);
}

const LayerType RING_LAYER = {
    .table = {TABLE("ring", Ring, FIELDS, "A radial gauge."), .base = &GAUGE_TABLE},
    .prepare = prepare,
    .narrow_change = narrow_change,
};
