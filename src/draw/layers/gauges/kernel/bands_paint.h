// The colour of a pixel, from what the parts of each band cover of it.
#pragma once

#include "draw/layers/gauges/kernel/bands_cover.h"

INLINE vcolor gradient_at(const BandsState *gauge, vf value) {
    return add_ramps(color_of(gauge->color), gauge->ramps, gauge->ramp_count, value);
}

// A pixel has the colour of the value at which it fills.
INLINE vcolor fill_color(const BandsState *gauge, int index, GaugePoint point) {
    if (gauge->ramp_count == 0)
        return color_of(gauge->color);
    const vf place = v_clamp(point.along * gauge->per_extent, -1.0f, 1.0f), first = V((float)index);
    if (gauge->fill != FILL_START)
        return gradient_at(
            gauge, first + (gauge->fill == FILL_CENTER ? v_abs(place) : 1.0f - v_abs(place)));
    const vcolor color = gradient_at(gauge, first + (0.5f + 0.5f * place));
    if (!point.is_curved || !gauge->is_closed)
        return color;
    const Band *band = &gauge->bands[index];
    const vf past = inside(gauge, (band->seam - point.along) * point.stretch, point.per_along);
    const vf before =
        inside(gauge, (point.along + 2 * PI_F - band->seam) * point.stretch, point.per_along);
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

INLINE vf end_glow(const BandsState *gauge, const Band *band, GaugePoint point, Cover sides,
                   vf offset) {
    const Cover end = span_cover(gauge, band, band->filled.spans, point, sides,
                                 (Offset){.size = offset}, V(0.0f), V(FAR_AWAY));
    const vf near = nearness(gauge, end.distance);
    return near * near * near;
}

// Where both ends of a ring's gradient shine on a pixel, each colours it by its strength.
INLINE vcolor meeting_color(const BandsState *gauge, int index, GaugePoint point, Cover sides,
                            vcolor color) {
    const Band *band = &gauge->bands[index];
    const float middle = band->filled.spans[0].middle, per_turn = 0.5f / gauge->extent;
    const vmask wraps = v_gt(point.along, middle + PI_F);
    const vf along = v_select(wraps, point.along - 2 * PI_F, point.along);
    const vf offset = v_abs(along - middle);
    const vf own = end_glow(gauge, band, point, sides, offset);
    // The other end fades out within a quarter turn, so it makes no seam on the far side.
    const vf other = end_glow(gauge, band, point, sides, 2 * PI_F - offset) *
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
INLINE vf outline_share(const BandsState *gauge, GaugePoint point, Cover cover) {
    return inside(gauge, cover.distance - gauge->outline, per_unit_of(gauge, point, cover));
}

// Cuts `track` into its segments, and gives the share within the outline around them.
INLINE vf outline_track(const BandsState *gauge, const Band *band, GaugePoint point, Cover sides,
                        bool may_have_gap, Cover *track) {
    if (!may_have_gap)
        return outline_share(gauge, point, *track);
    Cover next = no_cover();
    *track = segments_cover(gauge, band, point, sides, *track, &next);
    // Outlines that meet in a pixel each cover their own side of it.
    return outline_share(gauge, point, *track) + outline_share(gauge, point, next);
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
INLINE BandsColor no_colors(void) {
    const vf zero = -V(0.0f);
    return (BandsColor){{zero, zero, zero, zero}, .filled = zero, .track = zero, .outline = zero};
}

INLINE vcolor glow_of(const BandsState *gauge, int index, GaugePoint point, BandCovers covers,
                      vcolor fill) {
    const Band *band = &gauge->bands[index];
    vcolor color = color_of(gauge->glow_color);
    if (gauge->glows_as_filled) {
        color = !point.is_plain && band->ends_meet
                    ? meeting_color(gauge, index, point, sides_of(gauge, band, point), fill)
                    : fill;
        if (band->is_draining)
            color =
                color_mix(color, color_of(gauge->target_color),
                          v_saturate((covers.kept.distance - v_max(covers.filled.distance, 0.0f)) *
                                     (2 * gauge->per_glow)));
    }
    const vf near = nearness(gauge, covers.filled.distance);
    return color_scale(color, 0.7f * band->glow * near * near * near);
}

// Nothing of the fill shows from `farthest` on.
INLINE void paint_band(const BandsState *gauge, int index, GaugePoint point, BandCovers covers,
                       float farthest, BandsColor *colors) {
    const Cover filled = covers.filled, kept = covers.kept;
    colors->filled += filled.share;
    colors->track += covers.track.share;
    colors->outline += covers.outline;
    if (!v_any(v_lt(filled.distance, farthest) | v_gt(filled.share, 0.0f)))
        return;
    const vcolor fill = fill_color(gauge, index, point);
    vcolor body = color_scale(fill, kept.share);
    if (gauge->bands[index].is_draining)
        body =
            color_add(body, color_scale(color_of(gauge->target_color), filled.share - kept.share));
    colors->body = color_add(colors->body, body);
    if (gauge->glow == 0)
        return;
    const vcolor glow = glow_of(gauge, index, point, covers, fill);
    colors->glow = !point.is_plain && gauge->mixes_glows
                       ? mix_glows(colors->glow, glow)
                       : color_select(v_gt(glow.a, colors->glow.a), glow, colors->glow);
}

// From the top: the fill; the outline; the glow; the track.
INLINE vcolor total_color(const BandsState *gauge, GaugePoint point, BandsColor colors) {
    vcolor color = colors.body;
    vf uncovered = 1.0f - colors.filled;
    if (gauge->outline > 0) {
        const vf outline = v_clamp(
            v_min(colors.outline, 1.0f) - colors.track, 0.0f,
            2 * gauge->outline * (point.is_stretched ? colors.per_outline : V(gauge->per_pixel)));
        color = color_add(color, color_scale(color_of(gauge->outline_color), outline));
        uncovered -= outline * gauge->outline_color.a;
    }
    color = color_add(color, color_scale(color_of(gauge->track_color),
                                         (colors.track - colors.filled) * (1.0f - colors.glow.a)));
    return gauge->glow > 0 ? color_add(color, color_scale(colors.glow, v_max(uncovered, 0.0f)))
                           : color;
}

INLINE vcolor clipped(const BandsState *gauge, vcolor color, vpoint p, vmask *varies) {
    return gauge->is_clipped ? color_scale(color, rect_cover(&gauge->place, p, varies)) : color;
}
