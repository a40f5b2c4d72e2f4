// Sampling a texture that is neither turned nor bent, as most sprites are: u then depends only on a
// pixel's column, and v only on its row. Each row of texels is mixed across once, for all pixels
// that need it, and nothing is gathered. The results are those of sampling.h, bit for bit.
#pragma once

#include "shader/machine/sampling.h"
#include "shader/machine/wave.h"

#include <stdalign.h>

enum {
    // A grid is a square of a batch, or as many of its rows as a wave has.
    GRID_LANES = WAVE < BATCH_SIDE * BATCH_SIDE ? WAVE : BATCH_SIDE * BATCH_SIDE,
    GRID_ROWS = GRID_LANES / BATCH_SIDE,
    MAX_TEXEL_ROWS = 2 * BATCH_SIDE,
    SIDE_LANES = LANES > BATCH_SIDE ? LANES : BATCH_SIDE, // whole vectors that hold a side
};

// Outlines read only alpha, and masks and noise only red.
enum { RED_ALONE = 1, ALPHA_ALONE = 1 << 3, EVERY_CHANNEL = 15 };

// The neighbours of each column or row.
typedef struct GridAxis {
    uint32_t first[SIDE_LANES], second[SIDE_LANES], shares[SIDE_LANES];
} GridAxis;

// The texels that a grid reads: in some rows, two windows that are 8 wide.
typedef struct GridTexels {
    const uint32_t *firsts, *seconds; // where the windows start in the picture's first row
    uint32_t row_starts[MAX_TEXEL_ROWS];
    int lanes; // 8 for each row
} GridTexels;

INLINE bool is_grid(const SampleJob *job) {
    vu other_bits = {0};
    for (int i = 0; i < GRID_LANES; i += LANES) {
        const uint32_t row_values[] = {job->vs[i - i % BATCH_SIDE],
                                       job->vs[(i + LANES - 1) / BATCH_SIDE * BATCH_SIDE]};
        other_bits |= (v_load_words(job->us + i) ^ v_load_by_column(job->us, i)) |
                      (v_load_words(job->vs + i) ^ v_load_by_row(row_values, 0));
    }
    return !v_any_bits(other_bits);
}

INLINE void find_axis(const SampleJob *job, const uint32_t *coordinates, int size, bool is_flipped,
                      GridAxis *axis) {
    for (int i = 0; i < BATCH_SIDE; i += LANES) {
        const Neighbours own = neighbours(v_from_bits(v_load_by_column(coordinates, i)), size,
                                          job->binding->repeats, job->is_nearest);
        const float last = (float)(size - 1);
        v_store_words(axis->first + i, v_truncate(is_flipped ? last - own.first : own.first));
        v_store_words(axis->second + i, v_truncate(is_flipped ? last - own.second : own.second));
        v_store_words(axis->shares + i, v_to_bits(own.share));
    }
}

// If the indices are in order, which is checked later.
INLINE int lowest_of(const uint32_t *indices) {
    return min_int((int)indices[0], (int)indices[BATCH_SIDE - 1]);
}
INLINE int highest_of(const uint32_t *indices) {
    return max_int((int)indices[0], (int)indices[BATCH_SIDE - 1]);
}

// Makes indices count from `start`, in steps of `size`. A lane is negative unless all that it
// stands for are then below `count`.
INLINE vu rebase(uint32_t *indices, int start, int count, uint32_t size) {
    vu outside = {0};
    for (int i = 0; i < BATCH_SIDE; i += LANES) {
        const vu own = v_load_words(indices + i) - (uint32_t)start;
        outside |= own | ((uint32_t)count - 1 - own);
        v_store_words(indices + i, own * size);
    }
    return outside;
}

// False if they lie too far apart. The axes then point into `texels`.
INLINE bool find_texels(const Picture *picture, GridAxis *x, GridAxis *y, GridTexels *texels) {
    const int last_window = picture->width - BATCH_SIDE,
              first = min_int(lowest_of(x->first), last_window),
              second = min_int(lowest_of(x->second), last_window),
              top = min_int(lowest_of(y->first), lowest_of(y->second)),
              bottom = max_int(highest_of(y->first), highest_of(y->second)),
              rows = bottom - top + 1;
    const vu outside =
        rebase(x->first, first, BATCH_SIDE, 1) | rebase(x->second, second, BATCH_SIDE, 1) |
        rebase(y->first, top, rows, BATCH_SIDE) | rebase(y->second, top, rows, BATCH_SIDE);
    if (last_window < 0 || rows > MAX_TEXEL_ROWS || v_any_bits(outside >> 31))
        return false;
    texels->firsts = picture->pixels + first;
    texels->seconds = picture->pixels + second;
    texels->lanes = rows * BATCH_SIDE;
    for (int row = 0; row < MAX_TEXEL_ROWS; row++)
        texels->row_starts[row] = (uint32_t)min_int(top + row, bottom) * (uint32_t)picture->stride;
    return true;
}

// Much of a sprite is.
INLINE bool is_one_color(const GridTexels *texels, uint32_t color) {
    const vu colors = (vu){0} + color;
    for (int i = 0; i < texels->lanes; i += LANES)
        if (v_any(v_words_differ(v_load_rows(texels->firsts, texels->row_starts, i), colors) |
                  v_words_differ(v_load_rows(texels->seconds, texels->row_starts, i), colors)))
            return false;
    return true;
}

INLINE void fill_grid(const SampleJob *job, uint32_t color) {
    for (int c = 0; c < 4; c++)
        for (int i = 0; job->channels >> c & 1 && i < GRID_LANES; i += LANES)
            v_store_words(job->results + c * BATCH + i,
                          v_to_bits(V((float)channel_of(color, c) * (1.0f / 255))));
}

INLINE void mix_grid(const SampleJob *job, uint32_t channels, const GridAxis *x, const GridAxis *y,
                     const GridTexels *texels) {
    alignas(64) float mixed[4][MAX_TEXEL_ROWS * BATCH_SIDE];
    for (int i = 0; i < texels->lanes; i += LANES) {
        const Texels own =
            mix_bytes((vpair){v_pick_in_rows(texels->firsts, texels->row_starts, x->first, i),
                              v_pick_in_rows(texels->seconds, texels->row_starts, x->second, i)},
                      twin_weight(v_from_bits(v_load_by_column(x->shares, i))));
        for (int c = 0; c < 4; c++)
            if (channels >> c & 1)
                v_store(mixed[c] + i, own.channels[c]);
    }
#pragma GCC unroll 1 // or the axis is kept in vectors, from which each number is costly to take
    for (int i = 0; i < GRID_LANES; i += LANES) {
        const vf share = v_from_bits(v_load_by_row(y->shares, i));
        vu results[4];
        for (int c = 0; c < 4; c++)
            if (channels >> c & 1)
                results[c] = mix_down(v_from_bits(v_load_rows(mixed[c], y->first, i)),
                                      v_from_bits(v_load_rows(mixed[c], y->second, i)), share);
        for (int c = 0; c < 4; c++)
            if (channels >> c & 1)
                v_store_words(job->results + c * BATCH + i, results[c]);
    }
}

// From a first level of plain bytes. Returns false, with nothing written, if the pixels are no such
// grid.
INLINE bool sample_grid(const SampleJob *job) {
    const Picture *picture = job->binding->levels;
    if (has_one_texel(job->binding)) { // Godot 4 reads one in every plain rect
        fill_grid(job, *picture->pixels);
        return true;
    }
    if (!is_grid(job))
        return false;
    uint32_t vs[BATCH_SIDE];
    for (int row = 0; row < BATCH_SIDE; row++)
        vs[row] = job->vs[min_int(row, GRID_ROWS - 1) * BATCH_SIDE];
    GridAxis x, y;
    GridTexels texels;
    find_axis(job, job->us, picture->width, false, &x);
    find_axis(job, vs, picture->height, job->binding->is_flipped, &y);
    if (!find_texels(picture, &x, &y, &texels))
        return false;
    const uint32_t color = texels.firsts[texels.row_starts[0]];
    if (is_one_color(&texels, color))
        fill_grid(job, color);
    else if (job->channels == ALPHA_ALONE)
        mix_grid(job, ALPHA_ALONE, &x, &y, &texels);
    else if (job->channels == RED_ALONE)
        mix_grid(job, RED_ALONE, &x, &y, &texels);
    else
        mix_grid(job, EVERY_CHANNEL, &x, &y, &texels);
    return true;
}
