#include "layers/gauges/bands.h"

#include "layers/shader.h"

#define FAR_AWAY 1e9f

// A pixel, in a gauge's own terms.
typedef struct Spot {
    vf along;                 // from the middle
    vf radius;                // or the distance to one side of a bar's centre line
    vf stretch;               // pixels in one unit of `along`
    vf per_along, per_across; // output pixels in one of those
} Spot;

typedef struct Cover {
    vf share;    // of the pixel
    vf distance; // from the edge; negative inside
} Cover;

INLINE Cover both(Cover a, Cover b) {
    return (Cover){v_min(a.share, b.share), v_max(a.distance, b.distance)};
}

INLINE vf inside(const BandsState *gauge, vf distance, vf per_pixel) {
    return v_saturate(gauge->edge_cover - distance * per_pixel);
}

INLINE Cover sides_of(const BandsState *gauge, const Band *band, Spot spot) {
    const vf distance = v_abs(spot.radius - band->radius) - band->half_thickness;
    return (Cover){
        v_min(inside(gauge, distance, spot.per_across), 2 * band->half_thickness * spot.per_across),
        distance};
}

// Only the nearer end is looked at. `offset` is from the span's middle, and `space` is the pixels
// from its end to whatever continues it: a span or a space under a pixel long shows by its length.
INLINE Cover span_cover(const BandsState *gauge, const Band *band, const Span *span, Spot spot,
                        Cover sides, vf offset, vf space) {
    vf beyond = offset - (span->half - span->inset), aside = sides.distance;
    if (gauge->is_curved) { // in the frame of the end itself, so that a round cap is a true circle
        const vf sine = v_sin(v_clamp(beyond, -PI_F / 2, PI_F / 2));
        if (v_any(v_gt(beyond, 0.0f))) {
            const vf outward = spot.radius * v_sqrt(v_max(1.0f - sine * sine, 0.0f));
            aside = v_select(v_gt(beyond, 0.0f),
                             v_abs(outward - band->radius) - band->half_thickness, aside);
        }
        beyond = spot.radius * sine;
    }
    beyond += span->push;
    const vf length = 2 * span->half * spot.stretch - span->gap;
    const vf lengthwise =
        v_clamp(v_max(inside(gauge, beyond, spot.per_along), 1.0f - space * spot.per_along), 0.0f,
                v_max(length * spot.per_along, 0.0f));
    const vf x = beyond + span->corner, y = aside + span->corner;
    const vmask at_corner = v_gt(v_min(x, y), 0.0f);
    Cover cover = {lengthwise * sides.share, v_max(beyond, aside)};
    if (v_any(at_corner)) {
        cover.distance = v_select(at_corner, v_hypot(x, y) - span->corner, cover.distance);
        if (span->corner > 0)
            cover.share = v_select(
                at_corner, v_min(cover.share, inside(gauge, cover.distance, V(gauge->per_pixel))),
                cover.share);
    }
    cover.distance = v_max(cover.distance, sides.distance);
    return cover;
}

INLINE Cover stretches_cover(const BandsState *gauge, const Band *band, const Stretches *stretches,
                             Spot spot, Cover sides) {
    Cover all = {V(0.0f), V(FAR_AWAY)};
    for (const Span *span = stretches->spans; span < stretches->spans + stretches->count; span++) {
        if (span->is_endless)
            return sides;
        vf offset = v_abs(spot.along - span->middle), space = V(FAR_AWAY);
        if (gauge->is_curved) {
            offset = v_min(offset, v_abs(2 * PI_F - offset));
            space = 2 * (PI_F - span->half) * spot.stretch;
        }
        const Cover one = span_cover(gauge, band, span, spot, sides, offset, space);
        all = (Cover){all.share + one.share, v_min(all.distance, one.distance)};
    }
    return all;
}

// `next` receives the distance to the second nearest segment, if there is an outline to need it.
INLINE Cover track_cover(const BandsState *gauge, const Band *band, Spot spot, Cover sides,
                         vf *next) {
    const Cover track = stretches_cover(gauge, band, &band->track, spot, sides);
    if (gauge->last_segment == 0)
        return track;
    const float pitch = 2 * band->segment.half;
    const vf from_first = spot.along - band->segment.middle;
    const vf index = v_round(v_clamp(from_first * (1 / pitch), 0.0f, gauge->last_segment));
    const vf offset = v_abs(from_first - index * pitch), gap = V(band->segment.gap);
    const Cover segment = span_cover(gauge, band, &band->segment, spot, sides, offset, gap);
    const vmask in_gap = v_lt(track.distance, 0.0f) & v_lt(segment.share, sides.share);
    if (gauge->outline > 0 && v_any(in_gap))
        *next = v_select(
            in_gap,
            span_cover(gauge, band, &band->segment, spot, sides, v_abs(pitch - offset), gap)
                .distance,
            FAR_AWAY);
    return both(track, segment);
}

INLINE vcolor gradient_at(const BandsState *gauge, vf value) {
    vcolor color = color_of(gauge->color);
    for (const Ramp *ramp = gauge->ramps; ramp < gauge->ramps + gauge->ramp_count; ramp++)
        color = color_add(color, color_scale(color_of(ramp->rise),
                                             v_saturate((value - ramp->from) * ramp->steepness)));
    return color;
}

// A pixel has the colour of the value at which it fills.
INLINE vcolor fill_color(const BandsState *gauge, int index, Spot spot) {
    if (gauge->ramp_count == 0)
        return color_of(gauge->color);
    const vf place = v_clamp(spot.along * (1 / gauge->extent), -1.0f, 1.0f),
             first = V((float)index);
    if (gauge->fill != FILL_START)
        return gradient_at(
            gauge, first + (gauge->fill == FILL_CENTER ? v_abs(place) : 1.0f - v_abs(place)));
    const vcolor color = gradient_at(gauge, first + (0.5f + 0.5f * place));
    const Band *band = &gauge->bands[index];
    const vf past = inside(gauge, (band->seam - spot.along) * spot.stretch, spot.per_along);
    const vf before =
        inside(gauge, (spot.along + 2 * PI_F - band->seam) * spot.stretch, spot.per_along);
    const vmask at_seam = v_gt(past + before, 0.0f);
    if (!gauge->is_closed || !v_any(at_seam))
        return color;
    return color_select(at_seam,
                        color_mix(color, gradient_at(gauge, first + v_step(v_gt(before, past))),
                                  v_max(past, before)),
                        color);
}

// From the centre of a block or a pixel to beyond its corners.
INLINE float reach_of(const BandsState *gauge, const vmask *varies) {
    return gauge->block_reach / (varies ? 1 : BLOCK);
}

// All bands together.
typedef struct Drawing {
    vcolor body, glow; // the fill and the track; what shines around the fill
    vf filled, track, outline;
} Drawing;

INLINE void draw_band(const BandsState *gauge, int index, Spot spot, Drawing *drawing,
                      vmask *varies) {
    const Band *band = &gauge->bands[index];
    const float reach = reach_of(gauge, varies), margin = gauge->outline + gauge->glow;
    const Cover sides = sides_of(gauge, band, spot);
    const vmask is_near = v_lt(sides.distance, margin + reach);
    if (!v_any(is_near))
        return;
    vf next = V(FAR_AWAY);
    const Cover track = track_cover(gauge, band, spot, sides, &next);
    const Cover filled = both(track, stretches_cover(gauge, band, &band->filled, spot, sides));
    const Cover kept =
        band->loses ? both(filled, stretches_cover(gauge, band, &band->kept, spot, sides)) : filled;
    const bool shows = v_any(v_lt(filled.distance, margin + reach) | v_gt(filled.share, 0.0f));
    const vcolor color = shows ? fill_color(gauge, index, spot) : color_of((Paint){0});
    drawing->body =
        color_add(drawing->body,
                  color_add(color_scale(color, kept.share),
                            color_scale(color_of(gauge->target_color), filled.share - kept.share)));
    drawing->filled += filled.share;
    drawing->track += track.share;
    if (gauge->outline > 0) // outlines that meet in a pixel each cover their own side of it
        drawing->outline += inside(gauge, track.distance - gauge->outline, V(gauge->per_pixel)) +
                            inside(gauge, next - gauge->outline, V(gauge->per_pixel));
    if (gauge->glow > 0 && shows) {
        const vf near = v_saturate((margin - filled.distance) * (1 / gauge->glow));
        const vf lost =
            v_saturate((kept.distance - v_max(filled.distance, 0.0f)) * (2 / gauge->glow));
        const vcolor beside =
            band->loses ? color_mix(color, color_of(gauge->target_color), lost) : color;
        const vcolor glow =
            color_scale(gauge->glows_as_filled ? beside : color_of(gauge->glow_color),
                        0.7f * band->glow * near * near * near);
        drawing->glow = color_select(v_gt(glow.a, drawing->glow.a), glow, drawing->glow);
    }
    if (varies) {
        const vf edge = v_min(v_min(v_abs(track.distance), v_abs(track.distance - gauge->outline)),
                              v_min(v_abs(filled.distance), v_abs(kept.distance)));
        *varies |= v_lt(edge, reach);
        if (gauge->glow > 0)
            *varies |= v_gt(filled.distance, 0.0f) & v_lt(filled.distance, margin + reach);
        if (gauge->ramp_count > 0)
            *varies |= v_lt(kept.distance, 0.0f);
    }
}

INLINE vcolor bands_shader(const void *state, vpoint p, vmask *varies) {
    const BandsState *gauge = state;
    const vf x = slope_at(gauge->x, p), y = slope_at(gauge->y, p);
    Spot spot = {x, y, V(1.0f), V(gauge->per_along), V(gauge->per_across)};
    if (gauge->is_curved)
        spot.radius = v_hypot(x, y);
    const Band *first = gauge->bands, *last = first + gauge->band_count - 1;
    const float margin = gauge->outline + gauge->glow + reach_of(gauge, varies);
    if (!v_any(v_gt(spot.radius, first->radius - first->half_thickness - margin) &
               v_lt(spot.radius, last->radius + last->half_thickness + margin)))
        return color_of((Paint){0});
    if (gauge->is_curved) { // the floor gives the pixel at a pie's centre its share of the turn
        spot.along = v_atan2(y, x);
        spot.stretch = v_max(spot.radius, 1 / (2 * PI_F * gauge->per_pixel));
    }
    if (gauge->is_elliptic) {
        const vf length = spot.radius + 1e-6f, outward_x = x + 1e-6f;
        spot.per_across = length / v_hypot(outward_x * gauge->x.x + y * gauge->y.x,
                                           outward_x * gauge->x.y + y * gauge->y.y);
        spot.per_along = length / v_hypot(outward_x * gauge->y.x - y * gauge->x.x,
                                          outward_x * gauge->y.y - y * gauge->x.y);
    }
    Drawing drawing = {0};
    for (int i = 0; i < gauge->band_count; i++)
        draw_band(gauge, i, spot, &drawing, varies);
    // From the top: the fill; the outline; the glow; the track.
    const vf outline = v_clamp(v_min(drawing.outline, 1.0f) - drawing.track, 0.0f,
                               2 * gauge->outline * gauge->per_pixel);
    vcolor color = color_add(drawing.body, color_scale(color_of(gauge->outline_color), outline));
    color =
        color_add(color, color_scale(color_of(gauge->track_color),
                                     (drawing.track - drawing.filled) * (1.0f - drawing.glow.a)));
    if (gauge->glow > 0)
        color = color_add(
            color,
            color_scale(drawing.glow,
                        v_max(1.0f - drawing.filled - outline * gauge->outline_color.a, 0.0f)));
    return gauge->is_clipped ? color_scale(color, rect_cover(&gauge->place, p, varies)) : color;
}

void KERNEL(shade_bands)(const void *state, TileJob job, Tile *tile) {
    shade_tile(bands_shader, state, &((const BandsState *)state)->place, job, tile);
}
