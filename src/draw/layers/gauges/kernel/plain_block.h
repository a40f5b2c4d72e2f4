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
typedef struct BlockSpots {
    vf along[BLOCK_VECTORS], radius[BLOCK_VECTORS];
    BlockCover sides;
} BlockSpots;

INLINE GaugePoint spot_at(const BandsState *gauge, GaugeForm form, const BlockSpots *spots, int i) {
    GaugePoint spot =
        place_spot(gauge, (vpoint){0}, form); // a plain gauge has no more use for x and y
    spot.along = spots->along[i];
    spot.radius = spots->radius[i];
    if (spot.is_curved)
        spot.stretch = v_max(spot.radius, gauge->min_stretch);
    return spot;
}

// What `stretches` cover of `whole`. That is returned as it is, if the block lies within them.
INLINE const BlockCover *cover_part(const BandsState *gauge, GaugeForm form,
                                    const BlockSpots *spots, const BlockCover *whole,
                                    const Stretches *stretches, BlockClasses where, int block,
                                    BlockCover *part) {
    if (where.within >> block & 1)
        return whole;
    for (int i = 0; i < BLOCK_VECTORS; i++)
        set_cover(part, i,
                  where.beyond >> block & 1
                      ? no_cover()
                      : both(cover_at(whole, i), stretches_cover(gauge, gauge->bands, stretches,
                                                                 spot_at(gauge, form, spots, i),
                                                                 cover_at(&spots->sides, i))));
    return part;
}

INLINE void shade_plain_block(const BandsState *gauge, GaugeForm form, const TileClasses *classes,
                              TileJob job, int block, Tile *tile) {
    const Band *band = gauge->bands;
    BlockSpots spots;
    for (int i = 0; i < BLOCK_VECTORS; i++) {
        const GaugePoint spot = turn_spot(
            gauge, place_spot(gauge, pixel_centres(&gauge->place, job, block, i * LANES), form));
        spots.along[i] = spot.along;
        spots.radius[i] = spot.radius;
        set_cover(&spots.sides, i, sides_of(gauge, band, spot));
    }
    BlockCover track, own_filled, own_kept;
    vf outline[BLOCK_VECTORS];
    const bool may_have_gap = band->last_segment > 0 && !(classes->segment.within >> block & 1);
    for (int i = 0; i < BLOCK_VECTORS; i++) {
        const GaugePoint spot = spot_at(gauge, form, &spots, i);
        const Cover sides = cover_at(&spots.sides, i);
        Cover cover = classes->track.within >> block & 1
                          ? sides
                          : stretches_cover(gauge, band, &band->track, spot, sides);
        outline[i] = outline_track(gauge, band, spot, sides, may_have_gap, &cover);
        set_cover(&track, i, cover);
    }
    const BlockCover *filled =
        cover_part(gauge, form, &spots, &track, &band->filled, classes->filled, block, &own_filled);
    const BlockCover *kept = band->loses ? cover_part(gauge, form, &spots, filled, &band->kept,
                                                      classes->kept, block, &own_kept)
                                         : filled;
    for (int i = 0; i < BLOCK_VECTORS; i++) {
        const GaugePoint spot = spot_at(gauge, form, &spots, i);
        const BandCovers parts = {cover_at(&track, i), cover_at(filled, i), cover_at(kept, i),
                                  outline[i]};
        BandsColor drawing = empty_drawing();
        paint_band(gauge, 0, spot, parts, farthest_of(gauge, NULL), &drawing);
        store_pixels(tile, block, i * LANES,
                     clipped(gauge, drawing_color(gauge, spot, drawing),
                             pixel_centres(&gauge->place, job, block, i * LANES), NULL));
    }
}
