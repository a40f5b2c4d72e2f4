// Reading a table of cells, for the pixels of one wave.
#pragma once

#include "base/simd/moves.h"
#include "shader/machine/wave.h"

// Where the keys are, and where the values go.
typedef struct CellLookup {
    const CellTable *table;
    const uint32_t *xs, *ys;
    uint32_t *others, *last;
} CellLookup;

INLINE uint32_t *value_place(CellLookup lookup, int value) {
    return value == lookup.table->program->output_count - 1 ? lookup.last
                                                            : lookup.others + value * BATCH;
}

// How far whole numbers lie above `origin`. Those below it or far above, and NaNs, give over 2^22.
INLINE vu cells_above(const uint32_t *keys, float origin) {
    return v_to_bits(v_from_bits(v_load_words(keys)) + (0x1p23f - origin)) - v_to_bits(V(0x1p23f));
}

// The table's zero is positive, and a shader could tell the other from it.
INLINE bool has_negative_zero(const uint32_t *keys) {
    vmask is_found = {0};
    FOR_EACH_VECTOR(i)
        is_found |= v_not(v_words_differ(v_load_words(keys + i * LANES), (vu){0} + SIGN_BIT));
    return v_any(is_found);
}

INLINE float as_float(uint32_t bits) {
    return (NativeConstant){.bits = bits}.number;
}

INLINE float lesser(float a, float b) {
    return a < b ? a : b;
}

// A guess at the least key, which is right if the keys come from a plane.
INLINE float least_at_corners(const uint32_t *keys) {
    enum { PIXELS = WAVE < BATCH / 2 ? WAVE : BATCH / 2, LAST_ROW = PIXELS - BATCH_SIDE };
    float least[WAVE / PIXELS];
    for (int i = 0; i < COUNT_OF(least); i++, keys += PIXELS)
        least[i] = lesser(lesser(as_float(keys[0]), as_float(keys[BATCH_SIDE - 1])),
                          lesser(as_float(keys[LAST_ROW]), as_float(keys[PIXELS - 1])));
    return lesser(least[0], least[COUNT_OF(least) - 1]);
}

// The indices count in a window at `from`, and lie within so many cells each way.
INLINE void read_square(CellLookup lookup, const uint32_t *from, int side, const vu *indices) {
    const size_t width = (size_t)box_width(lookup.table->cells), stride = lookup.table->stride;
    for (int value = 0; value < lookup.table->program->output_count; value++, from += stride) {
        uint32_t *to = value_place(lookup, value);
        const vu same = (vu){0} + *from;
        const vsquare square = v_load_square(from, width);
        FOR_EACH_VECTOR(i)
            v_store_words(to + i * LANES, side == 1   ? same
                                          : side == 2 ? v_pick_from_corner(&square, indices[i])
                                                      : v_pick_from_square(&square, indices[i]));
    }
}

INLINE bool read_window(CellLookup lookup) {
    const CellTable *table = lookup.table;
    const Box cells = table->cells;
    const float left = least_at_corners(lookup.xs), top = least_at_corners(lookup.ys);
    if (!(left >= (float)cells.x0 && left <= (float)(cells.x1 - CELL_WINDOW) &&
          top >= (float)cells.y0 && top <= (float)(cells.y1 - CELL_WINDOW)))
        return false;
    vu indices[VECTORS], spread = {0};
    FOR_EACH_VECTOR(i) {
        const vu x = cells_above(lookup.xs + i * LANES, left),
                 y = cells_above(lookup.ys + i * LANES, top);
        spread |= x | y;
        indices[i] = y * CELL_WINDOW + x;
    }
    if (v_any_bits(spread / CELL_WINDOW) ||
        (left <= 0 && left > -CELL_WINDOW && has_negative_zero(lookup.xs)) ||
        (top <= 0 && top > -CELL_WINDOW && has_negative_zero(lookup.ys)))
        return false;
    const size_t width = (size_t)box_width(cells);
    const uint32_t *first =
        table->values + (size_t)((int)top - cells.y0) * width + ((int)left - cells.x0);
    if (!v_any_bits(spread))
        read_square(lookup, first, 1, indices);
    else if (!v_any_bits(spread / 2))
        read_square(lookup, first, 2, indices);
    else
        read_square(lookup, first, CELL_WINDOW, indices);
    return true;
}

static bool gather_cells(CellLookup lookup) {
    const CellTable *table = lookup.table;
    const uint32_t width = (uint32_t)box_width(table->cells),
                   height = (uint32_t)box_height(table->cells);
    vu indices[VECTORS], is_outside = {0};
    for (size_t i = 0; i < VECTORS; i++) {
        const vu x = cells_above(lookup.xs + i * LANES, (float)table->cells.x0),
                 y = cells_above(lookup.ys + i * LANES, (float)table->cells.y0);
        is_outside |= V_HOLDS(x >= width) | V_HOLDS(y >= height);
        indices[i] = y * width + x;
    }
    if (v_any_bits(is_outside) || has_negative_zero(lookup.xs) || has_negative_zero(lookup.ys))
        return false;
    for (int value = 0; value < table->program->output_count; value++)
        for (size_t i = 0; i < VECTORS; i++)
            v_store_words(value_place(lookup, value) + i * LANES,
                          v_gather(table->values + (size_t)value * table->stride, indices[i]));
    return true;
}

// False if the table lacks a cell.
INLINE bool read_cells(CellLookup lookup) {
    return lookup.table->values && (read_window(lookup) || gather_cells(lookup));
}
