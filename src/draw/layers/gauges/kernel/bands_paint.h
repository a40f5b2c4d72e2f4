// The colour of a pixel, from what the parts of each band cover of it.
#pragma once

#include "draw/layers/gauges/kernel/bands_cover.h"

INLINE vcolor gradient_at(const BandsState *gauge, vf value) {
    return add_ramps(color_of(gauge->color), gauge->ramps, gauge->ramp_count, value);
}

// A pixel has the colour of the value at which it fills.
INLINE vcolor fill_color(const BandsState *gauge, int index, GaugePoint spot) {
    if (gauge->ramp_count == 0)
        return color_of(gauge->color);
    const vf place = v_clamp(spot.along * gauge->per_extent, -1.0f, 1.0f), first = V((float)index);
    if (gauge->fill != FILL_START)
        return gradient_at(
            gauge, first + (gauge->fill == FILL_CENTER ? v_abs(place) : 1.0f - v_abs(place)));
    const vcolor color = gradient_at(gauge, first + (0.5f + 0.5f * place));
    if (!spot.is_curved || !gauge->is_closed)
        return color;
    const Band *band = &gauge->bands[index];
    const vf past = inside(gauge, (band->seam - spot.along) * spot.stretch, spot.per_along);
    const vf before =
        inside(gauge, (spot.along + 2 * PI_F - band->seam) * spot.stretch, spot.per_along);
    const vmask at_seam = v_gt(past + before, 0.0f);
    if (!v_any(at_seam))
        return color;
    return color_select(at_seam,
                        color_mix(color, gradient_at(gauge, first + v_step(v_gt(before, past))),
                                  v_max(past, before)),
                        color);
}

// The glow's strength at a distance from the fill, before it is cubed.
INLINE vf nearness(const BandsState *gauge, vf distance) {
    return v_saturate((gauge->outline + gauge->glow - distance) * gauge->per_glow);
}

INLINE vf end_glow(const BandsState *gauge, const Band *band, GaugePoint spot, Cover sides,
                   vf offset) {
    const Cover end = span_cover(gauge, band, band->filled.spans, spot, sides,
                                 (Offset){.size = offset}, V(0.0f), V(FAR_AWAY));
    const vf near = nearness(gauge, end.distance);
    return near * near * near;
}

// Where both ends of a ring's gradient shine on a pixel, each colours it by its strength.
INLINE vcolor meeting_color(const BandsState *gauge, int index, GaugePoint spot, Cover sides,
                            vcolor color) {
    const Band *band = &gauge->bands[index];
    const float middle = band->filled.spans[0].middle, per_turn = 0.5f / gauge->extent;
    const vmask wraps = v_gt(spot.along, middle + PI_F);
    const vf along = v_select(wraps, spot.along - 2 * PI_F, spot.along);
    const vf offset = v_abs(along - middle);
    const vf own = end_glow(gauge, band, spot, sides, offset);
    // The other end fades out within a quarter turn, so it makes no seam on the far side.
    const vf other = end_glow(gauge, band, spot, sides, 2 * PI_F - offset) *
                     v_saturate(offset * (2 / PI_F) - 1.0f);
    const vf other_along = v_select(v_gt(along, middle), -PI_F, middle + PI_F);
    const vcolor mixed =
        color_mix(gradient_at(gauge, (float)index + v_saturate(0.5f + along * per_turn)),
                  gradient_at(gauge, (float)index + v_saturate(0.5f + other_along * per_turn)),
                  other / v_max(own + other, TINY));
    return color_select(wraps | v_gt(other, 0.0f), mixed, color);
}

// Two glows are as strong as the stronger one, in the colour of both.
INLINE vcolor mix_glows(vcolor a, vcolor b) {
    return color_scale(color_add(a, b), v_max(a.a, b.a) / v_max(a.a + b.a, TINY));
}

// From the centre of a block or a pixel to beyond its corners.
INLINE float reach_of(const BandsState *gauge, const vmask *varies) {
    return gauge->block_reach / (varies ? 1 : BLOCK);
}

// The distance from a band at which a block or a pixel holds nothing of it.
INLINE float farthest_of(const BandsState *gauge, const vmask *varies) {
    return gauge->outline + gauge->glow + reach_of(gauge, varies);
}

// The share of a pixel within the outer edge of the outline around `cover`.
INLINE vf outline_share(const BandsState *gauge, GaugePoint spot, Cover cover) {
    return inside(gauge, cover.distance - gauge->outline, per_unit_of(gauge, spot, cover));
}

// Cuts `track` into its segments, and gives the share within the outline around them.
INLINE vf outline_track(const BandsState *gauge, const Band *band, GaugePoint spot, Cover sides,
                        bool may_have_gap, Cover *track) {
    if (!may_have_gap)
        return outline_share(gauge, spot, *track);
    Cover next = no_cover();
    *track = segments_cover(gauge, band, spot, sides, *track, &next);
    // Outlines that meet in a pixel each cover their own side of it.
    return outline_share(gauge, spot, *track) + outline_share(gauge, spot, next);
}

// Of one band.
typedef struct BandCovers {
    Cover track, filled, kept;
    vf outline; // the share within its outer edge
} BandCovers;

// All bands together.
typedef struct BandsColor {
    vcolor body, glow; // the fill and the track; what shines around the fill
    vf filled, track, outline;
    vf per_outline; // under a stretch, output pixels in one unit of its width
} BandsColor;

// Adding to -0 changes no number, so the compiler leaves out the first band's sums.
INLINE BandsColor empty_drawing(void) {
    const vf zero = -V(0.0f);
    return (BandsColor){{zero, zero, zero, zero}, .filled = zero, .track = zero, .outline = zero};
}

INLINE vcolor glow_of(const BandsState *gauge, int index, GaugePoint spot, BandCovers parts,
                      vcolor fill) {
    const Band *band = &gauge->bands[index];
    vcolor color = color_of(gauge->glow_color);
    if (gauge->glows_as_filled) {
        color = !spot.is_plain && band->ends_meet
                    ? meeting_color(gauge, index, spot, sides_of(gauge, band, spot), fill)
                    : fill;
        if (band->loses)
            color =
                color_mix(color, color_of(gauge->target_color),
                          v_saturate((parts.kept.distance - v_max(parts.filled.distance, 0.0f)) *
                                     (2 * gauge->per_glow)));
    }
    const vf near = nearness(gauge, parts.filled.distance);
    return color_scale(color, 0.7f * band->glow * near * near * near);
}

// Nothing of the fill shows from `farthest` on.
INLINE void paint_band(const BandsState *gauge, int index, GaugePoint spot, BandCovers parts,
                       float farthest, BandsColor *drawing) {
    const Cover filled = parts.filled, kept = parts.kept;
    drawing->filled += filled.share;
    drawing->track += parts.track.share;
    drawing->outline += parts.outline;
    if (!v_any(v_lt(filled.distance, farthest) | v_gt(filled.share, 0.0f)))
        return;
    const vcolor fill = fill_color(gauge, index, spot);
    vcolor body = color_scale(fill, kept.share);
    if (gauge->bands[index].loses)
        body =
            color_add(body, color_scale(color_of(gauge->target_color), filled.share - kept.share));
    drawing->body = color_add(drawing->body, body);
    if (gauge->glow == 0)
        return;
    const vcolor glow = glow_of(gauge, index, spot, parts, fill);
    drawing->glow = !spot.is_plain && gauge->mixes_glows
                        ? mix_glows(drawing->glow, glow)
                        : color_select(v_gt(glow.a, drawing->glow.a), glow, drawing->glow);
}

// From the top: the fill; the outline; the glow; the track.
INLINE vcolor drawing_color(const BandsState *gauge, GaugePoint spot, BandsColor drawing) {
    vcolor color = drawing.body;
    vf uncovered = 1.0f - drawing.filled;
    if (gauge->outline > 0) {
        const vf outline = v_clamp(
            v_min(drawing.outline, 1.0f) - drawing.track, 0.0f,
            2 * gauge->outline * (spot.is_stretched ? drawing.per_outline : V(gauge->per_pixel)));
        color = color_add(color, color_scale(color_of(gauge->outline_color), outline));
        uncovered -= outline * gauge->outline_color.a;
    }
    color =
        color_add(color, color_scale(color_of(gauge->track_color),
                                     (drawing.track - drawing.filled) * (1.0f - drawing.glow.a)));
    return gauge->glow > 0 ? color_add(color, color_scale(drawing.glow, v_max(uncovered, 0.0f)))
                           : color;
}

INLINE vcolor clipped(const BandsState *gauge, vcolor color, vpoint p, vmask *varies) {
    return gauge->is_clipped ? color_scale(color, rect_cover(&gauge->place, p, varies)) : color;
}
