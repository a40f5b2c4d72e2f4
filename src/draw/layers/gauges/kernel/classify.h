// Which blocks are so far from the ends of a band's parts that no pixel depends on where they are.
// No distance here changes faster than the point moves, so a block's centre can speak for it.
#pragma once

#include "draw/layers/gauges/kernel/bands_cover.h"

// A bit for each block.
typedef struct BlockClasses {
    uint32_t within; // the part covers it as the band's sides do
    uint32_t beyond; // neither the part nor its glow reaches it
} BlockClasses;

// Whether a block lies between the corners of the two ends.
INLINE vmask is_within(const BandsState *gauge, const Span *span, GaugePoint point, Offset offset) {
    vf beyond = offset.size - (span->half - span->inset);
    if (point.is_curved)
        beyond = point.radius * v_sin(v_clamp(beyond, -PI_F / 2, PI_F / 2));
    return v_lt(beyond + (span->push + span->corner), -gauge->sure_reach);
}

// `margin` is how far from the stretches their distance still matters.
INLINE BlockClasses classify(const BandsState *gauge, const Band *band, const SpanList *stretches,
                             GaugePoint centres, float margin) {
    const Cover sides = sides_of(gauge, band, centres);
    const float far = margin + gauge->sure_reach;
    uint32_t beyond_all = ALL_LANES, clear_of_ends = ALL_LANES;
    for (const Span *span = stretches->spans; span < stretches->spans + stretches->count; span++) {
        if (span->is_endless)
            return (BlockClasses){ALL_LANES, v_lanes(v_gt(sides.distance, far))};
        const Offset offset = offset_from(span->middle, centres);
        const Cover cover =
            span_cover(gauge, band, span, centres, sides, offset, V(0.0f), V(FAR_AWAY));
        const uint32_t beyond = v_lanes(v_gt(cover.distance, far));
        beyond_all &= beyond;
        clear_of_ends &= beyond | v_lanes(is_within(gauge, span, centres, offset));
    }
    return (BlockClasses){clear_of_ends & ~beyond_all, beyond_all};
}

INLINE BlockClasses classify_filled(const BandsState *gauge, const Band *band, GaugePoint centres) {
    return classify(gauge, band, &band->filled, centres, gauge->outline + gauge->glow);
}

// The glow takes on the target's colour over half of its width.
INLINE BlockClasses classify_kept(const BandsState *gauge, const Band *band, GaugePoint centres) {
    return classify(gauge, band, &band->kept, centres, gauge->outline + 1.5f * gauge->glow);
}

// Towards a ring's centre, round segments can be shorter than their corners tell.
INLINE uint32_t within_segment(const BandsState *gauge, const Band *band, GaugePoint centres) {
    const Span *span = &band->segment;
    const vf stretch = centres.is_curved ? centres.radius - gauge->sure_reach : V(1.0f);
    return v_lanes(is_within(gauge, span, centres, segment_offset(band, centres)) &
                   v_gt(2 * span->half * stretch - span->gap, gauge->sure_reach));
}

// Where the blocks of a tile lie in a plain gauge. Of the track and the segments, only `within` is
// used.
typedef struct TileClasses {
    BlockClasses track, segment, filled, kept;
} TileClasses;

INLINE void add_classes(BlockClasses *all, BlockClasses more, int first) {
    all->within |= more.within << first;
    all->beyond |= more.beyond << first;
}

INLINE TileClasses classify_tile(const BandsState *gauge, TileJob job, GaugeForm form) {
    const Band *band = gauge->bands;
    TileClasses classes = {0};
    for (int i = 0; i < TILE_BLOCKS; i += LANES) {
        if (!(job.wanted >> i & ALL_LANES))
            continue;
        const GaugePoint centres =
            turn_point(gauge, place_point(gauge, block_centres(&gauge->place, job, i), form));
        add_classes(&classes.track,
                    classify(gauge, band, &band->track, centres, gauge->outline + gauge->glow), i);
        add_classes(&classes.filled, classify_filled(gauge, band, centres), i);
        if (band->is_draining)
            add_classes(&classes.kept, classify_kept(gauge, band, centres), i);
        if (band->last_segment > 0)
            classes.segment.within |= within_segment(gauge, band, centres) << i;
    }
    return classes;
}
