#include "layers/gauges/kernel/bands_cover.h"

INLINE vcolor gradient_at(const BandsState *gauge, vf value) {
    return add_ramps(color_of(gauge->color), gauge->ramps, gauge->ramp_count, value);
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

// The glow's strength at a distance from the fill, before it is cubed.
INLINE vf nearness(const BandsState *gauge, vf distance) {
    return v_saturate((gauge->outline + gauge->glow - distance) * (1 / gauge->glow));
}

INLINE vf end_glow(const BandsState *gauge, const Band *band, Spot spot, Cover sides, vf offset) {
    const Cover end = span_cover(gauge, band, band->filled.spans, spot, sides,
                                 (Offset){.size = offset}, V(0.0f), V(FAR_AWAY));
    const vf near = nearness(gauge, end.distance);
    return near * near * near;
}

// Where both ends of a ring's gradient shine on a pixel, each colours it by its strength.
INLINE vcolor meeting_color(const BandsState *gauge, int index, Spot spot, Cover sides,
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

// The share of a pixel within the outer edge of the outline around `cover`.
INLINE vf outline_share(const BandsState *gauge, Spot spot, Cover cover) {
    return inside(gauge, cover.distance - gauge->outline, per_unit_of(gauge, spot, cover));
}

// All bands together.
typedef struct Drawing {
    vcolor body, glow; // the fill and the track; what shines around the fill
    vf filled, track, outline;
    vf per_outline; // under a stretch, output pixels in one unit of its width
} Drawing;

INLINE void draw_band(const BandsState *gauge, int index, Spot spot, Drawing *drawing,
                      vmask *varies) {
    const Band *band = &gauge->bands[index];
    const float reach = reach_of(gauge, varies), margin = gauge->outline + gauge->glow;
    const Cover sides = sides_of(gauge, band, spot);
    const vmask is_near = v_lt(sides.distance, margin + reach);
    if (!v_any(is_near))
        return;
    Cover next = no_cover();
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
        drawing->outline += outline_share(gauge, spot, track) + outline_share(gauge, spot, next);
    if (spot.is_stretched)
        drawing->per_outline = v_max(drawing->per_outline, v_select(is_near, track.per_unit, 0.0f));
    if (gauge->glow > 0 && shows) {
        const vf near = nearness(gauge, filled.distance);
        const vf lost =
            v_saturate((kept.distance - v_max(filled.distance, 0.0f)) * (2 / gauge->glow));
        vcolor beside = !spot.is_plain && band->ends_meet
                            ? meeting_color(gauge, index, spot, sides, color)
                            : color;
        if (band->loses)
            beside = color_mix(beside, color_of(gauge->target_color), lost);
        const vcolor glow =
            color_scale(gauge->glows_as_filled ? beside : color_of(gauge->glow_color),
                        0.7f * band->glow * near * near * near);
        drawing->glow = !spot.is_plain && gauge->mixes_glows
                            ? mix_glows(drawing->glow, glow)
                            : color_select(v_gt(glow.a, drawing->glow.a), glow, drawing->glow);
    }
    if (varies) {
        *varies |= v_lt(edge_distance(gauge, track, filled, kept), reach);
        if (gauge->glow > 0)
            *varies |= v_gt(filled.distance, 0.0f) & v_lt(filled.distance, margin + reach);
        if (gauge->ramp_count > 0)
            *varies |= v_lt(kept.distance, 0.0f);
    }
}

INLINE vcolor bands_color(const BandsState *gauge, vpoint p, bool is_plain, vmask *varies) {
    Spot spot = place_spot(gauge, p, is_plain);
    const Band *first = gauge->bands, *last = first + gauge->band_count - 1;
    const float margin = gauge->outline + gauge->glow + reach_of(gauge, varies);
    if (!v_any(v_gt(spot.radius, first->radius - first->half_thickness - margin) &
               v_lt(spot.radius, last->radius + last->half_thickness + margin)))
        return color_of((Paint){0});
    spot = turn_spot(gauge, spot);
    Drawing drawing = {0};
    for (int i = 0; i < gauge->band_count; i++)
        draw_band(gauge, i, spot, &drawing, varies);
    // From the top: the fill; the outline; the glow; the track.
    const vf outline = v_clamp(v_min(drawing.outline, 1.0f) - drawing.track, 0.0f,
                               2 * gauge->outline *
                                   (spot.is_stretched ? drawing.per_outline : V(gauge->per_pixel)));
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

INLINE vcolor plain_shader(const void *state, vpoint p, vmask *varies) {
    return bands_color(state, p, true, varies);
}

INLINE vcolor general_shader(const void *state, vpoint p, vmask *varies) {
    return bands_color(state, p, false, varies);
}

// Each has a function to itself, so that the plain one keeps its registers.
OUTLINE void shade_plain(const BandsState *gauge, TileJob job, Tile *tile) {
    shade_tile(plain_shader, gauge, &gauge->place, job, tile);
}

OUTLINE void shade_general(const BandsState *gauge, TileJob job, Tile *tile) {
    shade_tile(general_shader, gauge, &gauge->place, job, tile);
}

void KERNEL(shade_bands)(const void *state, TileJob job, Tile *tile) {
    const BandsState *gauge = state;
    (gauge->is_plain ? shade_plain : shade_general)(gauge, job, tile);
}
