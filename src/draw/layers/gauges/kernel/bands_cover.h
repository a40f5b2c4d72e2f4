// How much of a pixel the parts of a band cover, and how far it is from their edges.
#pragma once

#include "draw/kernel/kernel.h"
#include "draw/layers/gauges/bands_state.h"

#define FAR_AWAY 1e9f
#define TINY 1e-20f // the least that is divided by

// Each has a shader of its own, without the code that only the others need.
typedef enum GaugeForm { PLAIN_BAR, PLAIN_RING, ANY_GAUGE } GaugeForm;

// A pixel, in a gauge's own terms.
typedef struct GaugePoint {
    vf x, y;                                // in the gauge's plane
    vf along;                               // from the middle
    vf radius;                              // or the distance to one side of a bar's centre line
    vf stretch;                             // pixels in one unit of `along`
    vf per_along, per_across;               // output pixels in one of those
    vf shear;                               // the dot product of their slopes in the output
    bool is_plain, is_curved, is_stretched; // constants, in the shaders of plain gauges
} GaugePoint;

// Along a band, from the middle of a span or another place.
typedef struct Offset {
    vf size;
    vmask is_backward;
} Offset;

typedef struct Cover {
    vf share;    // of the pixel
    vf distance; // from the edge; negative inside
    vf per_unit; // output pixels in one unit of that, under a stretch
} Cover;

// Leaves a ring's angle to `turn_point`, which costs more and is often not needed.
INLINE GaugePoint place_point(const BandsState *gauge, vpoint p, GaugeForm form) {
    const bool is_plain = form != ANY_GAUGE,
               is_curved = is_plain ? form == PLAIN_RING : gauge->is_curved;
    const vf x = slope_at(gauge->x, p), y = slope_at(gauge->y, p);
    return (GaugePoint){.x = x,
                        .y = y,
                        .along = x,
                        .radius = is_curved ? v_hypot(x, y) : y,
                        .stretch = V(1.0f),
                        .per_along = V(gauge->per_along),
                        .per_across = V(gauge->per_across),
                        .shear = V(gauge->x.x * gauge->y.x + gauge->x.y * gauge->y.y),
                        .is_plain = is_plain,
                        .is_curved = is_curved,
                        .is_stretched = !is_plain && gauge->is_stretched};
}

// The slope in the output of a·x + b·y.
INLINE vpoint output_slope(const BandsState *gauge, vf a, vf b) {
    return (vpoint){a * gauge->x.x + b * gauge->y.x, a * gauge->x.y + b * gauge->y.y};
}

INLINE GaugePoint turn_point(const BandsState *gauge, GaugePoint point) {
    if (!point.is_curved)
        return point;
    point.along = v_atan2(point.y, point.x);
    point.stretch = v_max(point.radius, gauge->min_stretch);
    if (point.is_stretched) {
        const vf length = point.radius + 1e-6f, outward_x = point.x + 1e-6f;
        const vpoint across = output_slope(gauge, outward_x, point.y),
                     along = output_slope(gauge, -point.y, outward_x);
        point.per_across = length / v_hypot(across.x, across.y);
        point.per_along = length / v_hypot(along.x, along.y);
        point.shear = (across.x * along.x + across.y * along.y) / (length * length);
    }
    return point;
}

// Output pixels in one unit of distance from an edge that faces this way.
INLINE vf per_unit_facing(GaugePoint point, vf along, vf across) {
    const vf a = along / point.per_along, b = across / point.per_across;
    return v_sqrt((along * along + across * across + TINY) /
                  v_max(a * a + b * b + 2 * along * across * point.shear, TINY));
}

INLINE vf per_unit_of(const BandsState *gauge, GaugePoint point, Cover cover) {
    return point.is_stretched ? cover.per_unit : V(gauge->per_pixel);
}

INLINE Cover cover_intersection(Cover a, Cover b) {
    return (Cover){v_min(a.share, b.share), v_max(a.distance, b.distance),
                   v_select(v_gt(a.distance, b.distance), a.per_unit, b.per_unit)};
}

INLINE Cover cover_union(Cover a, Cover b) {
    return (Cover){a.share + b.share, v_min(a.distance, b.distance),
                   v_select(v_lt(a.distance, b.distance), a.per_unit, b.per_unit)};
}

INLINE Cover no_cover(void) {
    return (Cover){V(0.0f), V(FAR_AWAY), V(1.0f)};
}

INLINE vf inside(const BandsState *gauge, vf distance, vf per_pixel) {
    return v_saturate(gauge->edge_cover - distance * per_pixel);
}

INLINE Cover sides_of(const BandsState *gauge, const Band *band, GaugePoint point) {
    const vf distance = v_abs(point.radius - band->radius) - band->half_thickness;
    return (Cover){v_min(inside(gauge, distance, point.per_across),
                         2 * band->half_thickness * point.per_across),
                   distance, point.per_across};
}

INLINE vf cosine_of(vf sine) {
    return v_sqrt(v_max(1.0f - sine * sine, 0.0f));
}

// Only the nearer end is looked at. `gap` is the pixels that it lacks, and `space` those from its
// end to whatever continues it: a span or a space under a pixel long shows by its length.
INLINE Cover span_cover(const BandsState *gauge, const Band *band, const Span *span,
                        GaugePoint point, Cover sides, Offset offset, vf gap, vf space) {
    vf beyond = offset.size - (span->half - span->inset), aside = sides.distance;
    vf sine = V(0.0f), outward = point.radius;
    if (point.is_curved) { // in the frame of the end itself, so that a round cap is a true circle
        sine = v_sin(v_clamp(beyond, -PI_F / 2, PI_F / 2));
        if (v_any(v_gt(beyond, 0.0f))) {
            outward = v_select(v_gt(beyond, 0.0f), point.radius * cosine_of(sine), outward);
            aside = v_abs(outward - band->radius) - band->half_thickness;
        }
        beyond = point.radius * sine;
    }
    beyond += span->push;
    const vf length = 2 * span->half * point.stretch - gap;
    const vf lengthwise =
        v_clamp(v_max(inside(gauge, beyond, point.per_along), 1.0f - space * point.per_along), 0.0f,
                v_max(length * point.per_along, 0.0f));
    const vf x = beyond + span->corner, y = aside + span->corner;
    const vmask at_corner = v_gt(v_min(x, y), 0.0f);
    Cover cover = {lengthwise * sides.share, v_max(beyond, aside),
                   v_select(v_gt(beyond, aside), point.per_along, point.per_across)};
    if (v_any(at_corner)) {
        cover.distance = v_select(at_corner, v_hypot(x, y) - span->corner, cover.distance);
        // The corner faces x, y in the end's frame. Turn that to the point's.
        if (point.is_stretched) {
            const vf out = v_select(v_lt(outward, band->radius), -y, y), cosine = cosine_of(sine);
            const vf on = x * cosine - out * sine;
            const vf per_unit = per_unit_facing(point, v_select(offset.is_backward, -on, on),
                                                x * sine + out * cosine);
            cover.per_unit = v_select(at_corner, per_unit, cover.per_unit);
        }
        if (span->corner > 0)
            cover.share = v_select(
                at_corner,
                v_min(cover.share, inside(gauge, cover.distance, per_unit_of(gauge, point, cover))),
                cover.share);
    }
    cover.per_unit = cover_intersection(cover, sides).per_unit;
    cover.distance = v_max(cover.distance, sides.distance);
    return cover;
}

// The shorter way round a ring.
INLINE Offset offset_from(float place, GaugePoint point) {
    const vf size = v_abs(point.along - place);
    const vmask is_backward = v_lt(point.along, place);
    if (!point.is_curved)
        return (Offset){size, is_backward};
    return (Offset){v_min(size, v_abs(2 * PI_F - size)), is_backward ^ v_gt(size, PI_F)};
}

INLINE Cover spans_cover(const BandsState *gauge, const Band *band, const SpanList *stretches,
                         GaugePoint point, Cover sides) {
    Cover all = no_cover();
    for (const Span *span = stretches->spans; span < stretches->spans + stretches->count; span++) {
        if (span->is_endless)
            return sides;
        const Offset offset = offset_from(span->middle, point);
        const vf space = point.is_curved ? 2 * (PI_F - span->half) * point.stretch : V(FAR_AWAY);
        all = cover_union(all, span_cover(gauge, band, span, point, sides, offset, V(0.0f), space));
    }
    return all;
}

// From the middle of the nearest segment.
INLINE Offset segment_offset(const Band *band, GaugePoint point) {
    const float pitch = 2 * band->segment.half;
    const vf from_first = point.along - band->segment.middle;
    const vf index = v_round(v_clamp(from_first * band->per_pitch, 0.0f, band->last_segment));
    return (Offset){v_abs(from_first - index * pitch), v_lt(from_first, index * pitch)};
}

// Segments that fill `duty` of their pitch, less their mean, integrated twice. `place` is in
// pitches from the middle of one.
INLINE vf ripple(vf place, vf duty) {
    const vf offset = v_abs(place - v_round(place)), in_gap = v_max(offset - 0.5f * duty, 0.0f);
    return 0.5f * ((1.0f - duty) * offset * offset - in_gap * in_gap);
}

// Replaces `share` where a pixel is longer than the pitch, by the mean of the segments over it.
INLINE vf dense_share(const BandsState *gauge, const Band *band, GaugePoint point, Cover sides,
                      vf gap, vf share) {
    const float fewest = 0.01f, most = 1000; // pitches; beyond these, floats lose the ripple
    const vf pitch = 2 * band->segment.half * point.stretch;
    const vpoint slope =
        point.is_curved ? output_slope(gauge, -point.y / point.stretch, point.x / point.stretch)
                        : output_slope(gauge, V(1.0f), V(0.0f));
    const vf a = v_clamp(0.5f * v_abs(slope.x) / pitch, fewest, most),
             b = v_clamp(0.5f * v_abs(slope.y) / pitch, fewest, most);
    const vf duty = v_saturate(1.0f - gap / pitch);
    const vf place = v_min(segment_offset(band, point).size * point.stretch / pitch, most);
    const vf corners = ripple(place + a + b, duty) - ripple(place + a - b, duty) -
                       ripple(place - a + b, duty) + ripple(place - a - b, duty);
    return v_select(v_lt(pitch * point.per_along, 1.0f),
                    v_saturate(duty + corners / (4 * a * b)) * sides.share, share);
}

// The track, cut into segments. `next` receives the second nearest, if there is an outline to need
// it.
INLINE Cover segments_cover(const BandsState *gauge, const Band *band, GaugePoint point,
                            Cover sides, Cover track, Cover *next) {
    const Span *span = &band->segment;
    const Offset offset = segment_offset(band, point);
    const vf gap = !point.is_plain && band->gaps_widen
                       ? v_max(2 * (span->inset * point.stretch + span->push), 0.0f)
                       : V(span->gap);
    Cover segment = span_cover(gauge, band, span, point, sides, offset, gap, gap);
    if (!point.is_plain && band->is_dense)
        segment.share = dense_share(gauge, band, point, sides, gap, segment.share);
    const vmask in_gap = v_lt(track.distance, 0.0f) & v_lt(segment.share, sides.share);
    if (gauge->outline > 0 && v_any(in_gap)) {
        const Offset from_next = {v_abs(2 * span->half - offset.size), v_not(offset.is_backward)};
        const Cover other = span_cover(gauge, band, span, point, sides, from_next, gap, gap);
        next->distance = v_select(in_gap, other.distance, FAR_AWAY);
        next->per_unit = v_select(in_gap, other.per_unit, 1.0f);
    }
    return cover_intersection(track, segment);
}

// To the nearest edge of the track, its outline, the fill or the part that is kept.
INLINE vf edge_distance(const BandsState *gauge, Cover track, Cover filled, Cover kept) {
    return v_min(v_min(v_abs(track.distance), v_abs(track.distance - gauge->outline)),
                 v_min(v_abs(filled.distance), v_abs(kept.distance)));
}
