#include "draw/layers/gauges/bands.h"

#include "base/exact.h"
#include "draw/layers/gauges/crowding.h"

// What is needed to lay out one band.
typedef struct BandLayout {
    const Gauge *gauge;
    const GaugeShape *shape;
    bool is_closed;
    double radius, half_thickness;
    double corner; // of the track
    double gap_pixels;
    double gap;    // between segments, as a length along the gauge
    double extent; // of the segments, with half a gap beyond each open end
} BandLayout;

// The length along the gauge at which a point at `radius` is so many pixels from a cut across it.
static double length_of(const BandLayout *layout, double pixels, double radius) {
    if (!layout->shape->is_curved)
        return pixels;
    return 2 * PI * exact_atan2(pixels, sqrt(max_double(radius * radius - pixels * pixels, 0)));
}

// How far a span that runs forward to `place` reaches into its last segment. In the first one
// that is its own length, which the kernel already allows for.
static double depth_at(const BandLayout *layout, double place) {
    const double pitch = 2 * layout->extent / layout->gauge->segments;
    const double pitches = (place + layout->extent) / pitch;
    const double whole = floor(pitches - 1e-9);
    return fmod(whole, layout->gauge->segments) == 0 ? pitch : (pitches - whole) * pitch;
}

// Square ends keep a gap's sides parallel; round ones move back along the centre line.
static Span make_span(const BandLayout *layout, double from, double to, double corner, double gap) {
    return (Span){(float)((from + to) / 2),
                  (float)((to - from) / 2),
                  (float)corner,
                  corner > 0 ? (float)length_of(layout, corner + gap / 2, layout->radius) : 0,
                  (float)(corner > 0 ? -corner : gap / 2),
                  (float)gap,
                  (float)depth_at(layout, -from),
                  (float)depth_at(layout, to),
                  false};
}

// Gaps take no share of the value: 0.1 of a segment is 0.1 of what shows of it.
static double place_of(const BandLayout *layout, double share) {
    const double segments = layout->gauge->segments, pitch = 2 * layout->extent / segments;
    const double whole = floor(share * segments + 1e-9), part = share * segments - whole;
    return whole * pitch - layout->extent +
           (part > 1e-9 ? layout->gap / 2 + part * max_double(pitch - layout->gap, 0)
                        : -layout->gap / 2);
}

static SpanList fill_to(const BandLayout *layout, double share, FillOrigin fill, double corner) {
    if (share <= 0 || share >= 1)
        return (SpanList){{{.half = (float)layout->extent, .is_endless = true}}, share >= 1};
    // Two round ends that are about to meet flatten first, so that a full gauge comes without a
    // jump.
    if (layout->gauge->segments == 1 && (layout->is_closed || fill == FILL_BOTH_ENDS))
        corner *= min_double((1 - share) / 0.01, 1);
    const double end = layout->extent - layout->gap / 2, start = -end;
    const double reach = fill == FILL_CENTER
                             ? place_of(layout, (1 + share) / 2)
                             : place_of(layout, fill == FILL_START ? share : share / 2);
    if (fill != FILL_BOTH_ENDS)
        return (SpanList){
            {make_span(layout, fill == FILL_START ? start : -reach, reach, corner, 0)}, 1};
    if (layout->is_closed)
        return (SpanList){{make_span(layout, -2 * layout->extent - reach, reach, corner, 0)}, 1};
    return (SpanList){
        {make_span(layout, start, reach, corner, 0), make_span(layout, -reach, end, corner, 0)}, 2};
}

static BandLayout make_layout(const Gauge *gauge, const GaugeShape *shape, int index) {
    const double thickness = index == 0 ? shape->thickness : shape->outer_thickness;
    const double beyond =
        shape->thickness / 2 + index * (shape->outer_gap + thickness) - thickness / 2;
    BandLayout layout = {gauge,
                         shape,
                         shape->is_curved && shape->extent >= PI,
                         shape->radius + (index == 0 ? 0 : beyond),
                         thickness / 2,
                         .extent = shape->extent};
    const bool is_pie = shape->is_curved && layout.radius == 0;
    layout.corner = min_double(shape->corner_radius > 0             ? shape->corner_radius
                               : gauge->cap == CAP_ROUND && !is_pie ? thickness
                                                                    : 0,
                               thickness / 2);
    if (gauge->segments > 1) {
        const double pitch = 2 * shape->extent *
                             (shape->is_curved ? layout.radius + layout.half_thickness : 1) /
                             gauge->segments;
        layout.gap_pixels = min_double(gauge->gap, 0.75 * pitch);
        layout.gap = 2 * length_of(&layout, layout.gap_pixels / 2,
                                   layout.radius + (layout.corner > 0 ? 0 : layout.half_thickness));
        layout.extent += layout.is_closed ? 0 : layout.gap / 2;
    }
    const double segment =
        (2 * layout.extent / gauge->segments - layout.gap) * (shape->is_curved ? layout.radius : 1);
    layout.corner = clamp(segment / 2, 0, layout.corner);
    return layout;
}

static Band make_band(const Gauge *gauge, const GaugeShape *shape, int index) {
    const BandLayout layout = make_layout(gauge, shape, index);
    const double room = min_double(shape->capacity - index, 1),
                 cap = gauge->cap == CAP_ROUND ? layout.corner : 0;
    const double amount = clamp(gauge->amount - index, 0, room),
                 target = clamp(gauge->target - index, 0, amount);
    const double pixels = shape->is_curved ? layout.radius + layout.half_thickness : 1;
    const Span segment =
        make_span(&layout, -layout.extent, -layout.extent + 2 * layout.extent / gauge->segments,
                  layout.corner, layout.gap_pixels);
    return (Band){
        .radius = (float)layout.radius,
        .half_thickness = (float)layout.half_thickness,
        .track =
            room < 1 || layout.is_closed
                ? fill_to(&layout, room, (FillOrigin)gauge->fill, cap)
                : (SpanList){{make_span(&layout, -shape->extent, shape->extent, layout.corner, 0)},
                             1},
        .segment = segment,
        .per_pitch = 1 / (2 * segment.half),
        // Square segments that touch are one piece.
        .last_segment =
            layout.gap_pixels > 0 || layout.corner > 0 ? (float)(gauge->segments - 1) : 0,
        .filled = fill_to(&layout, amount, (FillOrigin)gauge->fill, cap),
        .kept = fill_to(&layout, target, (FillOrigin)gauge->fill, cap),
        .is_draining = target < amount,
        .seam = (float)((place_of(&layout, amount) + layout.extent) / 2),
        .glow = (float)min_double(amount * 2 * shape->extent * pixels / max_double(gauge->glow, 1),
                                  1), // a sliver glows faintly
    };
}

// The gradient is its first colour plus a ramp for each later one. Its unit is one band.
static void make_gradient(const Gauge *gauge, const GaugeShape *shape, double pixel,
                          const LayerContext *context, BandsState *state) {
    const Stop *stops = LIST_ITEMS(&gauge->gradient, Stop);
    const int count = gauge->gradient.count;
    state->color = premul_of(count > 0 ? stops[0].color : gauge->color, context->is_linear);
    if (gauge->gradient_mode == GRADIENT_ALONG) {
        const double length =
            2 * shape->extent *
            (shape->is_curved ? max_double(shape->radius, shape->thickness / 2) : 1);
        state->ramp_count = gradient_ramps(&gauge->gradient, shape->capacity, pixel / length,
                                           context->is_linear, state->ramps);
        return;
    }
    const double narrowest = 1e-9;
    double from = count > 0 ? stop_place(&gauge->gradient, 0) * shape->capacity : 0;
    for (int i = 1; i < count; i++) {
        const double to = max_double(stop_place(&gauge->gradient, i) * shape->capacity, from),
                     width = max_double(to - from, narrowest);
        const PremulColor a = premul_of(stops[i - 1].color, context->is_linear),
                          b = premul_of(stops[i].color, context->is_linear), sum = state->color;
        const float t = (float)clamp((gauge->amount - (to - width)) / width, 0, 1);
        state->color = (PremulColor){sum.r + t * (b.r - a.r), sum.g + t * (b.g - a.g),
                                     sum.b + t * (b.b - a.b), sum.a + t * (b.a - a.a)};
        from = to;
    }
}

// Whether a ring's glow reaches the line behind it at which its gradient starts again.
static bool ends_meet(const BandsState *state, const Band *band) {
    if (!state->is_curved || state->fill != FILL_START || band->filled.count == 0)
        return false;
    const double angle =
        PI - (double)(state->is_closed ? band->filled.spans[0].half : state->extent);
    const double hole = (double)(band->radius - band->half_thickness);
    return hole * exact_sin(min_double(angle / (2 * PI), 0.25)) <
           (double)(state->outline + state->glow);
}

static void find_meeting_glows(BandsState *state) {
    if (state->glow == 0 || !state->glows_as_filled)
        return;
    for (Band *band = state->bands; band < state->bands + state->band_count; band++) {
        band->ends_meet = state->ramp_count > 0 && ends_meet(state, band);
        state->mixes_glows |= state->band_count > 1 && (state->ramp_count > 0 || band->is_draining);
    }
}

static bool is_plain(const BandsState *state) {
    const Band *band = state->bands;
    return state->band_count == 1 && !state->is_stretched && !band->is_dense && !band->gaps_widen &&
           !band->ends_meet;
}

static float sure_reach(const BandsState *state) {
    // Upper limits, as shares: of a cosine that is taken from its sine, and of a pixel's offset.
    const float shape_error = 4e-3f, offset_error = 1e-6f;
    const Band *last = &state->bands[state->band_count - 1];
    const float size = (state->is_curved ? last->radius : state->extent) + last->half_thickness +
                       state->outline + state->glow,
                offset = fabsf(state->place.origin_x) + fabsf(state->place.origin_y);
    return state->block_reach * (1 + 1.0f / BLOCK + offset_error * offset) + shape_error * size;
}

// NULL when out of memory.
static BandsState *make_state(const Gauge *gauge, const GaugeShape *shape,
                              const LayerContext *context) {
    const int band_count = (int)ceil(shape->capacity);
    BandsState *state =
        arena_alloc(context->arena, 1, sizeof *state + (size_t)band_count * sizeof(Band));
    if (!state)
        return NULL;
    const Slope x = local_slope(context, shape->x.x, shape->x.y),
                y = local_slope(context, shape->y.x, shape->y.y);
    const double along = hypot2d((double)x.x, (double)x.y),
                 across = hypot2d((double)y.x, (double)y.y);
    const double pixel =
        context->pixel * sqrt(fabs(shape->x.x * shape->y.y - shape->x.y * shape->y.x));
    const double sharpen = context->antialias ? 1 : 1e7; // a point sample is a very small pixel
    *state = (BandsState){
        .place = placement_of(context),
        .x = x,
        .y = y,
        .is_curved = shape->is_curved,
        .is_closed = shape->is_curved && shape->extent >= PI,
        .is_clipped = shape->is_clipped,
        .is_stretched =
            context->antialias && along * along + across * across > 2.001 * pixel * pixel,
        .extent = (float)shape->extent,
        .per_along = (float)(sharpen / (shape->is_curved ? pixel : along)),
        .per_across = (float)(sharpen / (shape->is_curved ? pixel : across)),
        .per_pixel = (float)(sharpen / pixel),
        .edge_cover = context->antialias ? 0.5f : 1000,
        .block_reach = (float)(0.5 * BLOCK *
                                   hypot2d((double)(fabsf(x.x) + fabsf(x.y)),
                                           (double)(fabsf(y.x) + fabsf(y.y))) +
                               0.1 * pixel),
        .band_count = band_count,
        .fill = (FillOrigin)gauge->fill,
        .target_color = premul_of(gauge->target_color, context->is_linear),
        .track_color = premul_of(gauge->track_color, context->is_linear),
        .outline_color = premul_of(gauge->outline_color, context->is_linear),
        .glow_color = is_given(gauge->glow_color.r)
                          ? premul_of(gauge->glow_color, context->is_linear)
                          : (PremulColor){0},
        .glows_as_filled = !is_given(gauge->glow_color.r),
        .outline = (float)gauge->outline,
        .glow = gauge->glow > 1e-3 ? (float)gauge->glow : 0,
    };
    state->per_extent = 1 / state->extent;
    state->per_glow = state->glow > 0 ? 1 / state->glow : 0;
    state->min_stretch = 1 / (2 * (float)PI * state->per_pixel);
    for (int i = 0; i < state->band_count; i++)
        state->bands[i] = make_band(gauge, shape, i);
    state->sure_reach = sure_reach(state);
    make_gradient(gauge, shape, pixel / sharpen, context, state);
    find_meeting_glows(state);
    if (context->antialias)
        find_crowding(state);
    state->is_plain = is_plain(state);
    return state;
}

// The context of a picture in which each pixel has become a block.
static LayerContext enlarge(LayerContext context) {
    const Matrix in = context.to_local, out = context.to_output;
    context.origin = (Vec2){context.origin.x * BLOCK, context.origin.y * BLOCK};
    context.to_local = (Matrix){in.xx / BLOCK, in.xy / BLOCK, in.yx / BLOCK, in.yy / BLOCK};
    context.to_output = (Matrix){out.xx * BLOCK, out.xy * BLOCK, out.yx * BLOCK, out.yy * BLOCK};
    context.pixel /= BLOCK;
    return context;
}

bool gauge_prepare(const Gauge *gauge, const GaugeShape *shape, const LayerContext *context,
                   Shading *shading) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_bands);
    static ShadeTile *const crowded_kernels[] = KERNEL_TABLE(shade_crowded_bands);
    static CompareTile *const comparers[] = KERNEL_TABLE(compare_bands);
    BandsState *state = make_state(gauge, shape, context);
    if (!state)
        return false;
    *shading = (Shading){kernels, state, .comparers = comparers};
    if (!is_crowded(state))
        return true;
    const LayerContext enlarged = enlarge(*context);
    state->enlarged = make_state(gauge, shape, &enlarged);
    state->tolerance = crowding_tolerance(state);
    shading->kernels = crowded_kernels;
    return state->enlarged != NULL;
}
