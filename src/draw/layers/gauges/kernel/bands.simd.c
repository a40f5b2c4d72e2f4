#include "draw/layers/gauges/kernel/plain_block.h"

INLINE void draw_band(const BandsState *gauge, int index, GaugePoint point, BandsColor *colors,
                      vmask *varies) {
    const Band *band = &gauge->bands[index];
    const float farthest = farthest_of(gauge, varies);
    const Cover sides = sides_of(gauge, band, point);
    const vmask is_near = v_lt(sides.distance, farthest);
    if (!v_any(is_near))
        return;
    BandCovers covers = {.track = spans_cover(gauge, band, &band->track, point, sides)};
    covers.outline =
        outline_track(gauge, band, point, sides, band->last_segment > 0, &covers.track);
    covers.filled =
        cover_intersection(covers.track, spans_cover(gauge, band, &band->filled, point, sides));
    covers.kept =
        band->is_draining
            ? cover_intersection(covers.filled, spans_cover(gauge, band, &band->kept, point, sides))
            : covers.filled;
    paint_band(gauge, index, point, covers, farthest, colors);
    if (point.is_stretched)
        colors->per_outline =
            v_max(colors->per_outline, v_select(is_near, covers.track.per_unit, 0.0f));
    if (varies) {
        *varies |= v_lt(edge_distance(gauge, covers.track, covers.filled, covers.kept),
                        reach_of(gauge, varies));
        if (gauge->glow > 0)
            *varies |= v_gt(covers.filled.distance, 0.0f) & v_lt(covers.filled.distance, farthest);
        if (gauge->ramp_count > 0)
            *varies |= v_lt(covers.kept.distance, 0.0f);
    }
}

INLINE vcolor bands_color(const BandsState *gauge, vpoint p, GaugeForm form, vmask *varies) {
    GaugePoint point = place_point(gauge, p, form);
    const int count = point.is_plain ? 1 : gauge->band_count;
    const Band *first = gauge->bands, *last = first + count - 1;
    const float farthest = farthest_of(gauge, varies);
    if (!v_any(v_gt(point.radius, first->radius - first->half_thickness - farthest) &
               v_lt(point.radius, last->radius + last->half_thickness + farthest)))
        return color_of((PremulColor){0});
    point = turn_point(gauge, point);
    BandsColor colors = no_colors();
    for (int i = 0; i < count; i++)
        draw_band(gauge, i, point, &colors, varies);
    return clipped(gauge, total_color(gauge, point, colors), p, varies);
}

INLINE void shade_plain(const BandsState *restrict gauge, GaugeForm form, TileJob job,
                        Tile *restrict tile) {
    uint32_t varied = 0;
    for (int i = 0; i < TILE_BLOCKS; i += LANES) {
        vmask varies = {0};
        if (job.wanted >> i & ALL_LANES)
            store_flats(tile, i,
                        bands_color(gauge, block_centres(&gauge->place, job, i), form, &varies));
        varied |= v_lanes(varies) << i;
    }
    keep_wanted(job, varied, tile);
    job.wanted = tile->varied;
    const TileClasses classes = classify_tile(gauge, job, form);
    FOR_EACH_BLOCK(block, tile->varied)
        shade_plain_block(gauge, form, &classes, job, block, tile);
}

INLINE vcolor any_gauge_shader(const void *state, vpoint p, vmask *varies) {
    return bands_color(state, p, ANY_GAUGE, varies);
}

// Each has a function to itself, so that the plain ones keep their registers.
NOINLINE void shade_plain_bar(const BandsState *gauge, TileJob job, Tile *tile) {
    shade_plain(gauge, PLAIN_BAR, job, tile);
}

NOINLINE void shade_plain_ring(const BandsState *gauge, TileJob job, Tile *tile) {
    shade_plain(gauge, PLAIN_RING, job, tile);
}

NOINLINE void shade_any_gauge(const BandsState *gauge, TileJob job, Tile *tile) {
    shade_tile(any_gauge_shader, gauge, &gauge->place, job, tile);
}

void KERNEL(shade_bands)(const void *state, TileJob job, Tile *tile) {
    const BandsState *gauge = state;
    if (!gauge->is_plain || job.exhaustive)
        shade_any_gauge(gauge, job, tile);
    else
        (gauge->is_curved ? shade_plain_ring : shade_plain_bar)(gauge, job, tile);
}
