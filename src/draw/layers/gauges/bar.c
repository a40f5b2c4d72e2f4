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
     POSITIVE, .flags = MAIN},
};

static bool prepare(const Layer *layer, const Stage *stage, Shading *shading) {
    static const Vec2 headings[] = {{1, 0}, {-1, 0}, {0, -1}, {0, 1}};
    const Bar *bar = (const Bar *)layer;
    const Vec2 along = headings[bar->direction];
    const GaugeShape shape = {
        .x = along,
        .y = {-along.y, along.x},
        .extent = along.x != 0 ? stage->half.x : stage->half.y,
        .thickness = 2 * (along.x != 0 ? stage->half.y : stage->half.x),
        .capacity = 1,
        .corner_radius = bar->corner_radius,
    };
    const double margin = gauge_margin(&bar->gauge);
    const Vec2 reach = {stage->half.x + margin, stage->half.y + margin};
    return gauge_prepare(&bar->gauge, &shape, stage, shading) &&
           gauge_set_bounds(&bar->gauge, &shape, reach, stage, shading);
}

const LayerType BAR_LAYER = {
    .table = {TABLE("bar", Bar, FIELDS, "A straight gauge that fills `rect`."),
              .base = &GAUGE_TABLE},
    .prepare = prepare,
};
