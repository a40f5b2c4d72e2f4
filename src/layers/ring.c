#include "layers/ring.h"

#include <float.h>
#include <string.h>

typedef struct Ring {
    Layer layer;
    double amount, target;
    Color color, target_color, track_color;
    double size, inner_ratio, start_angle;
    int direction;
} Ring;

static const Field FIELDS[] = {
    {FIELD(Ring, amount, NUMBER, "How full it is."), .initial = {1}, UNIT},
    {FIELD(Ring, target, NUMBER,
           "From here up to `amount` it has `target_color`: what is about to be lost."),
     .initial = {1}, UNIT},
    {FIELD(Ring, color, COLOR, "Of the filled part."), RGBA(0xffffffffU)},
    {FIELD(Ring, target_color, COLOR, "Of the part between `target` and `amount`."),
     RGBA(0xffffffffU)},
    {FIELD(Ring, track_color, COLOR, "Of the empty part."), RGBA(0x00000033U)},
    {FIELD(Ring, size, NUMBER, "The outer radius squared, where 1 touches `rect`."), .initial = {1},
     RANGE(-DBL_MAX, DBL_MAX)},
    {FIELD(Ring, inner_ratio, NUMBER, "`size` over the hole's radius squared."), .initial = {10},
     RANGE(1, MAX_COORDINATE)},
    FAN_FIELDS(Ring),
};

// The article's edges run from 0.99 of a radius squared to 1.
static const double EDGE_WIDTH = 0.01;

static RingEdge edge_at(double middle, double width) {
    return (RingEdge){(float)middle, (float)(1 / width)};
}

static double smoothstep(double x) {
    x = clamp(x, 0, 1);
    return x * x * (3 - 2 * x);
}

// The kernel averages each edge on its own and subtracts, which is the article's product unless
// the two overlap. Then it gets the pair of edges with the same area, centre and spread.
static void fit_hairline(double ratio, RingState *state) {
    enum { STEPS = 64 };
    const double from = (1 - EDGE_WIDTH) / ratio, step = (1 - from) / STEPS;
    double area = 0, first = 0, second = 0;
    for (int i = 0; i < STEPS; i++) {
        const double x = (i + 0.5) * step, q = from + x;
        const double mask =
            smoothstep((1 - q) / EDGE_WIDTH) * smoothstep(1 + (q * ratio - 1) / EDGE_WIDTH) * step;
        area += mask;
        first += mask * x;
        second += mask * x * x;
    }
    const double centre = first / area, variance = second / area - centre * centre;
    const double width = sqrt(20 * (variance - area * area / 12));
    state->inner = edge_at(from + centre - area / 2, width);
    state->outer = edge_at(from + centre + area / 2, width);
}

// Of the rim, in local units. Far beyond the cap, the hole has long swallowed the rect.
static Vec2 radii(const Ring *ring, const Stage *stage) {
    const double radius = sqrt(clamp(ring->size, 0, 1e12));
    return (Vec2){radius * stage->half.x, radius * stage->half.y};
}

static Fan fan_of(const Ring *ring, const Stage *stage) {
    return fan_make(stage, ring->start_angle, ring->direction, false);
}

static bool prepare(const Layer *layer, const Stage *stage, Shading *shading) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_ring);
    const Ring *ring = (const Ring *)layer;
    const Vec2 radius = radii(ring, stage);
    if (least(radius.x, radius.y) < 1e-3 * stage->pixel)
        return true;
    RingState *state = arena_alloc(stage->arena, 1, sizeof *state);
    if (!state)
        return false;
    const Fan fan = fan_of(ring, stage);
    const Slope u = stage_slope(stage, 1 / radius.x, 0), v = stage_slope(stage, 0, 1 / radius.y);
    *state = (RingState){
        .place = stage_placement(stage),
        .u = u,
        .v = v,
        .curve = u.x * u.x + u.y * u.y + v.x * v.x + v.y * v.y,
        .outer = edge_at(1 - EDGE_WIDTH / 2, EDGE_WIDTH),
        .inner = edge_at((1 - EDGE_WIDTH / 2) / ring->inner_ratio, EDGE_WIDTH / ring->inner_ratio),
        .meets_rect = least(stage->half.x - radius.x, stage->half.y - radius.y) < stage->pixel,
        .start = fan_ray(stage, fan, 0),
        .amount = fan_ray(stage, fan, ring->amount),
        .target = fan_ray(stage, fan, ring->target < ring->amount ? ring->target : 1),
        .color = paint_of(ring->color),
        .target_color = paint_of(ring->target_color),
        .track_color = paint_of(ring->track_color),
    };
    if (stage->antialias && ring->inner_ratio * (1 - EDGE_WIDTH) < 1)
        fit_hairline(ring->inner_ratio, state);
    const Box disc = stage_box(stage, (Vec2){-radius.x, -radius.y}, radius);
    *shading = (Shading){kernels, state, .bounds = box_overlap(disc, stage_bounds(stage, 0))};
    return true;
}

static void narrow_change(const Layer *before, const Layer *after, const Stage *stage, Box *box) {
    const Ring *was = (const Ring *)before, *ring = (const Ring *)after;
    const size_t rest = offsetof(Ring, color);
    if (memcmp((const char *)was + rest, (const char *)ring + rest, sizeof *ring - rest) != 0)
        return;
    const Fan fan = fan_of(ring, stage);
    const Vec2 radius = radii(ring, stage);
    *box = box_overlap(*box, box_union(fan_box(stage, fan, was->amount, ring->amount, radius),
                                       fan_box(stage, fan, was->target, ring->target, radius)));
}

const LayerType RING_LAYER = {
    .table = {TABLE("ring", Ring, FIELDS, "A radial gauge."), .base = &LAYER_TABLE},
    .prepare = prepare,
    .narrow_change = narrow_change,
};
