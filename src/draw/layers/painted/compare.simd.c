// Finds the blocks in which two texts of one style differ. Most figures of a counter stay as they
// are.
#include "draw/layers/painted/coats.h"

static bool batch_touches(const Prints *prints, int first, TileJob job) {
    return first < prints->count &&
           touches_tile(prints->batch_bounds[first / PRINTS_IN_A_BATCH], job);
}

static uint32_t compare_prints(const Prints *before, const Prints *after, TileJob job) {
    static const Print none;
    const int count = max_int(before->count, after->count);
    uint32_t changed = 0;
    for (int first = 0; first < count; first += PRINTS_IN_A_BATCH) {
        if (!batch_touches(before, first, job) && !batch_touches(after, first, job))
            continue;
        for (int i = first; i < min_int(first + PRINTS_IN_A_BATCH, count); i++) {
            const Print *was = i < before->count ? &before->items[i] : &none,
                        *is = i < after->count ? &after->items[i] : &none;
            if (was->stamp != is->stamp || !box_equal(was->bounds, is->bounds))
                changed |=
                    blocks_in(was->bounds, job.x, job.y) | blocks_in(is->bounds, job.x, job.y);
        }
    }
    return changed;
}

// A gradient is laid over all the lines, and large glyphs are one figure.
static bool is_plain_print(const Coats *coats) {
    return coats->main.ink.ramp_count == 0 && !coats->main.cover.tiles &&
           !coats->around.cover.tiles;
}

uint32_t KERNEL(compare_coats)(const void *before, const void *after, TileJob job) {
    const Coats *was = before, *is = after;
    if (!is_plain_print(was) || !is_plain_print(is))
        return job.wanted;
    return job.wanted & (compare_prints(&was->main.prints, &is->main.prints, job) |
                         compare_prints(&was->around.prints, &is->around.prints, job));
}
