#include "draw/render/blur/convolve.h"

#include "draw/kernel/kernel.h"

INLINE bool is_one_value(const Tile *tile, int channel) {
    const float *flats = tile->flat[channel];
    uint32_t others = tile->varied;
    for (int i = 0; i < TILE_BLOCKS; i += LANES)
        others |= v_lanes(v_words_differ(v_load_words(flats + i), v_to_bits(V(flats[0]))));
    return !others;
}

// A row of one block.
INLINE void read_row(const Tile *tile, int channel, int x, int y, float *to) {
    const int block = block_at(x, y);
    if (tile->varied >> block & 1)
        v_copy_row(to, &tile->pixels[block][channel][y % BLOCK * BLOCK]);
    else
        for (int i = 0; i < BLOCK; i++)
            to[i] = tile->flat[channel][block];
}

// The rows of `sums` lie `stride` apart.
INLINE void sum_rows(const Tile *restrict tile, int channel, int cell_height, float *restrict sums,
                     size_t stride) {
    for (int top = 0; top < TILE; top += cell_height, sums += stride) {
#pragma GCC unroll 4
        for (int x = 0; x < TILE; x += BLOCK) {
            float sum[BLOCK], row[BLOCK];
            read_row(tile, channel, x, top, sum);
            for (int y = top + 1; y < top + cell_height; y++) {
                read_row(tile, channel, x, y, row);
                for (int i = 0; i < BLOCK; i++)
                    sum[i] += row[i];
            }
            v_copy_row(sums + x, sum);
        }
    }
}

INLINE void sum_pairs(const float *restrict from, int count, float *restrict to) {
    for (int i = 0; i < count; i++)
        to[i] = from[2 * i] + from[2 * i + 1];
}

// A cell's rows are summed one by one, and then its columns in pairs.
static void gather(const Tile *tile, int channel, int cell_width, int cell_height, float *cells,
                   size_t stride) {
    const int across = TILE / cell_width, down = TILE / cell_height;
    if (is_one_value(tile, channel)) {
        float sum = 0;
        for (int y = 0; y < cell_height; y++)
            sum += tile->flat[channel][0];
        sum *= (float)cell_width;
        for (int y = 0; y < down; y++, cells += stride)
            for (int x = 0; x < across; x++)
                cells[x] = sum;
        return;
    }
    if (cell_width == 1) {
        sum_rows(tile, channel, cell_height, cells, stride);
        return;
    }
    alignas(64) float room[2 * TILE * TILE];
    float *sums = room;
    sum_rows(tile, channel, cell_height, sums, TILE);
    for (int count = down * TILE; count > down * across; sums += count, count /= 2)
        sum_pairs(sums, count / 2, sums + count);
    for (int y = 0; y < down; y++, cells += stride)
        for (int x = 0; x < across; x++)
            cells[x] = sums[y * across + x];
}

static void convolve(const BlurAxis *axis, size_t step, const BlurRun *runs, int count,
                     size_t stride) {
    // Eight sums at a time keep the adders busy.
    enum { VECTORS = RUN / LANES, TOGETHER = VECTORS < 8 ? 8 / VECTORS : 1 };
    for (int first = 0; first < count; first += TOGETHER) {
        BlurRun some[TOGETHER];
        for (int r = 0; r < TOGETHER; r++)
            some[r] = runs[min_int(first + r, count - 1)];
        vf sums[TOGETHER * VECTORS];
#pragma GCC unroll 8
        for (int i = 0; i < COUNT_OF(sums); i++)
            sums[i] = v_load(some[i / VECTORS].from + i % VECTORS * LANES) * axis->weights[0];
        for (size_t k = 1; k < (size_t)axis->taps; k++)
#pragma GCC unroll 8
            for (int i = 0; i < COUNT_OF(sums); i++)
                sums[i] += v_load(some[i / VECTORS].from + k * step + i % VECTORS * LANES) *
                           axis->weights[k];
#pragma GCC unroll 4
        for (int r = 0; r < TOGETHER; r++)
            for (size_t row = 0; first + r < count && row < (size_t)some[r].rows; row++)
#pragma GCC unroll 8
                for (int i = 0; i < VECTORS; i++)
                    v_store(some[r].to + row * stride + i * LANES, sums[r * VECTORS + i]);
    }
}

const BlurKernels KERNEL(blur_kernels) = {gather, convolve};
