#include "vector/areas.h"

#include <stdlib.h>
#include <string.h>

// A row of a block is summed at once. These are whole numbers, so any instruction set will do.
typedef int32_t Row __attribute__((vector_size(BLOCK * sizeof(int32_t))));
typedef uint8_t RowBytes __attribute__((vector_size(BLOCK)));

bool strip_start(AreaStrip *strip, Box box) {
    const size_t rows = (size_t)box_height(box);
    *strip = (AreaStrip){box.y0, box.y1, calloc(rows, sizeof *strip->changes),
                         calloc(rows / BLOCK, sizeof *strip->is_crossed)};
    return strip->changes && strip->is_crossed;
}

// Goes on with the sums over one block, and clears its changes. Returns false when out of memory.
static bool sum_block(int32_t (*changes)[BLOCK], Row *sums, Arena *arena,
                      const CoverBlock **result) {
    static const CoverBlock empty;
    CoverBlock block;
    for (int y = 0; y < BLOCK; y++) {
        Row row;
        memcpy(&row, changes[y], sizeof row);
        row = *sums += row;
        // In a crowded column, edges that cross can leave a little less than none or more than all.
        row &= ~(row >> 31);
        row += (PIXEL_AREA - row) & (PIXEL_AREA - row) >> 31;
        const RowBytes bytes =
            __builtin_convertvector((row * WHOLLY + PIXEL_AREA / 2) >> AREA_BITS, RowBytes);
        memcpy(block.pixels[y], &bytes, sizeof bytes);
    }
    memset(changes, 0, BLOCK * sizeof *changes);
    *result = memcmp(&block, &FULL_BLOCK, sizeof block) == 0 ? &FULL_BLOCK : NULL;
    if (*result || memcmp(&block, &empty, sizeof block) == 0)
        return true;
    CoverBlock *kept = arena_alloc(arena, 1, sizeof *kept);
    *result = kept ? memcpy(kept, &block, sizeof block) : NULL;
    return kept != NULL;
}

bool strip_flush(AreaStrip *strip, int x, const Coverage *coverage, Arena *arena) {
    Row sums = {0};
    const CoverBlock *block = NULL;
    bool repeats = true; // the block before stands for all that no edge crosses
    for (int y = 0; y < strip->bottom - strip->top; y += BLOCK) {
        bool *is_crossed = &strip->is_crossed[y / BLOCK];
        if ((*is_crossed || !repeats) && !sum_block(strip->changes + y, &sums, arena, &block))
            return false;
        repeats = !*is_crossed;
        *is_crossed = false;
        if (!block)
            continue;
        const CoverBlock **slot = coverage_slot(coverage, x, strip->top + y, arena);
        if (!slot)
            return false;
        *slot = block;
    }
    return true;
}

void strip_free(AreaStrip *strip) {
    free(strip->changes);
    free(strip->is_crossed);
}
