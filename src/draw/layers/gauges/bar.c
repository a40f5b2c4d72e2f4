#include "draw/layers/gauges/bands.h"
#include "draw/layers/gauges/margin.h"

typedef struct Bar {
    Gauge gauge;
    double corner_radius;
    int direction;
} Bar;

static const Field FIELDS[] = {
    {FIELD(Bar, direction, CHOICE, "The way it fills."), CHOICES("right", "left", "up", "down")},
    {FIELD(Bar, corner_radius, NUMBER,
           "Rounds the corners of the track and its segments, in pixels."),
     NON_NEGATIVE, .flags = ALWAYS_IN_PREVIEW},
};

static bool prepare(const Layer *layer, const LayerContext *context, Shading *shading) {
    static const Vec2 headings[] = {{1, 0}, {-1, 0}, {0, -1}, {0, 1}};
    const Bar *bar = (const Bar *)layer;
    const Vec2 along = headings[bar->direction];
    const GaugeShape shape = {
        .x = along,
        .y = {-along.y, along.x},
        .extent = along.x != 0 ? context->half.x : context->half.y,
        .thickness = 2 * (along.x != 0 ? context->half.y : context->half.x),
        .capacity = 1,
        .corner_radius = bar->corner_radius,
    };
    const double margin = gauge_margin(&bar->gauge);
    const Vec2 reach = {context->half.x + margin, context->half.y + margin};
    return gauge_prepare(&bar->gauge, &shape, context, shading) &&
           gauge_set_bounds(&bar->gauge, &shape, reach, context, shading);
}

const LayerType BAR_LAYER = {
    .table = {TABLE("bar", Bar, FIELDS, "A straight gauge that fills `rect`."),
              .base = &GAUGE_TABLE},
    .prepare = prepare,
};
