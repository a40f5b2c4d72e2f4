// Finds the blocks that a change of `amount` or `target` can reach. Those at a span's start are
// among them: it is measured from its middle, and so rounds anew when only its end moves.
#include "draw/layers/gauges/kernel/classify.h"

static bool stretches_equal(const SpanList *a, const SpanList *b) {
    bool is_equal = a->count == b->count;
    for (int i = 0; is_equal && i < a->count; i++)
        is_equal =
            a->spans[i].middle == b->spans[i].middle && a->spans[i].half == b->spans[i].half &&
            a->spans[i].corner == b->spans[i].corner && a->spans[i].inset == b->spans[i].inset &&
            a->spans[i].is_endless == b->spans[i].is_endless;
    return is_equal;
}

// Whether a pixel that stays filled keeps its colour, and that of its glow.
static bool looks_same(const BandsState *before, const BandsState *after, int index) {
    const Band *was = &before->bands[index], *is = &after->bands[index];
    return premul_equal(before->color, after->color) && before->mixes_glows == after->mixes_glows &&
           (after->glow == 0 || was->glow == is->glow) && !was->ends_meet && !is->ends_meet;
}

INLINE uint32_t in_same_place(BlockClasses was, BlockClasses is) {
    return (was.within & is.within) | (was.beyond & is.beyond);
}

INLINE uint32_t unchanged_in_band(const BandsState *before, const BandsState *after, int index,
                                  GaugePoint centres) {
    const Band *was = &before->bands[index], *is = &after->bands[index];
    const BlockClasses was_filled = classify_filled(before, was, centres),
                       is_filled = classify_filled(after, is, centres);
    const uint32_t empty = was_filled.beyond & is_filled.beyond;
    if (!looks_same(before, after, index))
        return empty;
    uint32_t unchanged = ALL_LANES;
    if (!stretches_equal(&was->filled, &is->filled) || was->seam != is->seam)
        unchanged &= in_same_place(was_filled, is_filled);
    if ((was->is_draining || is->is_draining) && !stretches_equal(&was->kept, &is->kept))
        unchanged &=
            in_same_place(classify_kept(before, was, centres), classify_kept(after, is, centres));
    return unchanged | empty;
}

uint32_t KERNEL(compare_bands)(const void *before, const void *after, TileJob job) {
    const BandsState *gauge = after;
    uint32_t changed = KERNEL(crowded_blocks)(before, job) | KERNEL(crowded_blocks)(after, job);
    for (int i = 0; i < TILE_BLOCKS; i += LANES) {
        if (!(job.wanted >> i & ALL_LANES))
            continue;
        const GaugePoint centres =
            turn_point(gauge, place_point(gauge, block_centres(&gauge->place, job, i), ANY_GAUGE));
        uint32_t unchanged = ALL_LANES;
        for (int band = 0; band < gauge->band_count; band++)
            unchanged &= unchanged_in_band(before, after, band, centres);
        changed |= (ALL_LANES & ~unchanged) << i;
    }
    return changed & job.wanted;
}
