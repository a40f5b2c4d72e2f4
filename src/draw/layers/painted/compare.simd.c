// Finds the blocks in which two texts of one style differ. Most figures of a counter stay as they
// are.
#include "draw/layers/painted/paints.h"

static bool batch_touches(const PlacedStamps *placed_stamps, int first, TileJob job) {
    return first < placed_stamps->count &&
           touches_tile(placed_stamps->batch_bounds[first / PLACED_STAMPS_IN_A_BATCH], job);
}

static uint32_t compare_placed_stamps(const PlacedStamps *before, const PlacedStamps *after,
                                      TileJob job) {
    static const PlacedStamp none;
    const int count = max_int(before->count, after->count);
    uint32_t changed = 0;
    for (int first = 0; first < count; first += PLACED_STAMPS_IN_A_BATCH) {
        if (!batch_touches(before, first, job) && !batch_touches(after, first, job))
            continue;
        for (int i = first; i < min_int(first + PLACED_STAMPS_IN_A_BATCH, count); i++) {
            const PlacedStamp *was = i < before->count ? &before->items[i] : &none,
                              *is = i < after->count ? &after->items[i] : &none;
            if (was->stamp != is->stamp || !box_equal(was->bounds, is->bounds))
                changed |=
                    blocks_in(was->bounds, job.x, job.y) | blocks_in(is->bounds, job.x, job.y);
        }
    }
    return changed;
}

// A gradient is laid over all the lines, and large glyphs are one figure.
static bool is_plain_placed_stamp(const Paints *paints) {
    return paints->main.brush.ramp_count == 0 && !paints->main.cover.tiles &&
           !paints->around.cover.tiles;
}

uint32_t KERNEL(compare_paints)(const void *before, const void *after, TileJob job) {
    const Paints *was = before, *is = after;
    if (!is_plain_placed_stamp(was) || !is_plain_placed_stamp(is))
        return job.wanted;
    return job.wanted &
           (compare_placed_stamps(&was->main.placed_stamps, &is->main.placed_stamps, job) |
            compare_placed_stamps(&was->around.placed_stamps, &is->around.placed_stamps, job));
}
