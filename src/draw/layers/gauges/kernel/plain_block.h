// The pixels of one block of a plain gauge. Each step is taken for all of them before the next.
// That lets the CPU overlap their long chains of arithmetic, and keep what each step needs in
// registers.
#pragma once

#include "draw/layers/gauges/kernel/bands_paint.h"
#include "draw/layers/gauges/kernel/classify.h"

typedef struct BlockCover {
    vf share[BLOCK_VECTORS], distance[BLOCK_VECTORS];
} BlockCover;

INLINE Cover cover_at(const BlockCover *block, int i) {
    return (Cover){block->share[i], block->distance[i], V(1.0f)};
}

INLINE void set_cover(BlockCover *block, int i, Cover cover) {
    block->share[i] = cover.share;
    block->distance[i] = cover.distance;
}

// Where a block's pixels lie in a plain gauge.
typedef struct BlockPoints {
    vf along[BLOCK_VECTORS], radius[BLOCK_VECTORS];
    BlockCover sides;
} BlockPoints;

INLINE GaugePoint point_at(const BandsState *gauge, GaugeForm form, const BlockPoints *points,
                           int i) {
    GaugePoint point =
        place_point(gauge, (vpoint){0}, form); // a plain gauge has no more use for x and y
    point.along = points->along[i];
    point.radius = points->radius[i];
    if (point.is_curved)
        point.stretch = v_max(point.radius, gauge->min_stretch);
    return point;
}

// What `stretches` cover of `whole`. That is returned as it is, if the block lies within them.
INLINE const BlockCover *cover_part(const BandsState *gauge, GaugeForm form,
                                    const BlockPoints *points, const BlockCover *whole,
                                    const SpanList *stretches, BlockClasses where, int block,
                                    BlockCover *part) {
    if (where.within >> block & 1)
        return whole;
    for (int i = 0; i < BLOCK_VECTORS; i++)
        set_cover(part, i,
                  where.beyond >> block & 1
                      ? no_cover()
                      : cover_intersection(cover_at(whole, i),
                                           spans_cover(gauge, gauge->bands, stretches,
                                                       point_at(gauge, form, points, i),
                                                       cover_at(&points->sides, i))));
    return part;
}

INLINE void shade_plain_block(const BandsState *gauge, GaugeForm form, const TileClasses *classes,
                              TileJob job, int block, Tile *tile) {
    const Band *band = gauge->bands;
    BlockPoints points;
    for (int i = 0; i < BLOCK_VECTORS; i++) {
        const GaugePoint point = turn_point(
            gauge, place_point(gauge, pixel_centres(&gauge->place, job, block, i * LANES), form));
        points.along[i] = point.along;
        points.radius[i] = point.radius;
        set_cover(&points.sides, i, sides_of(gauge, band, point));
    }
    BlockCover track, own_filled, own_kept;
    vf outline[BLOCK_VECTORS];
    const bool may_have_gap = band->last_segment > 0 && !(classes->segment.within >> block & 1);
    for (int i = 0; i < BLOCK_VECTORS; i++) {
        const GaugePoint point = point_at(gauge, form, &points, i);
        const Cover sides = cover_at(&points.sides, i);
        Cover cover = classes->track.within >> block & 1
                          ? sides
                          : spans_cover(gauge, band, &band->track, point, sides);
        outline[i] = outline_track(gauge, band, point, sides, may_have_gap, &cover);
        set_cover(&track, i, cover);
    }
    const BlockCover *filled = cover_part(gauge, form, &points, &track, &band->filled,
                                          classes->filled, block, &own_filled);
    const BlockCover *kept =
        band->is_draining
            ? cover_part(gauge, form, &points, filled, &band->kept, classes->kept, block, &own_kept)
            : filled;
    for (int i = 0; i < BLOCK_VECTORS; i++) {
        const GaugePoint point = point_at(gauge, form, &points, i);
        const BandCovers covers = {cover_at(&track, i), cover_at(filled, i), cover_at(kept, i),
                                   outline[i]};
        BandsColor colors = no_colors();
        paint_band(gauge, 0, point, covers, farthest_of(gauge, NULL), &colors);
        store_pixels(tile, block, i * LANES,
                     clipped(gauge, total_color(gauge, point, colors),
                             pixel_centres(&gauge->place, job, block, i * LANES), NULL));
    }
}
