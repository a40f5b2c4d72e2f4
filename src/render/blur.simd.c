#include "render/blur.h"

#include "layers/kernel.h"

static void gather(const Tile *tile, int channel, int cell_width, int cell_height,
                   float cells[TILE][TILE]) {
    for (int block = 0; block < TILE_BLOCKS; block++) {
        float flat[BLOCK];
        for (int i = 0; i < BLOCK; i++)
            flat[i] = tile->flat[channel][block];
        const bool is_varied = tile->varied >> block & 1;
        for (int row = 0; row < BLOCK; row++)
            memcpy(&cells[block_y(block) + row][block_x(block)],
                   is_varied ? &tile->pixels[block][channel][row * BLOCK] : flat, sizeof flat);
    }
    for (int row = 0; cell_height > 1 && row < TILE / cell_height; row++) {
        for (int i = 0; i < TILE; i += LANES) {
            vf sum = V(0.0f);
            for (int k = 0; k < cell_height; k++)
                sum += v_load(&cells[row * cell_height + k][i]);
            v_store(&cells[row][i], sum);
        }
    }
    for (int row = 0; cell_width > 1 && row < TILE / cell_height; row++)
        for (int count = TILE / 2; count >= TILE / cell_width; count /= 2)
            for (int i = 0; i < count; i++)
                cells[row][i] = cells[row][2 * i] + cells[row][2 * i + 1];
}

static void convolve(const BlurAxis *axis, const float *from, size_t step, int count, float *to) {
    enum { VECTORS = RUN / LANES };
    for (int start = 0; start < count; start += RUN) {
        vf sums[VECTORS] = {0};
        const float *next = from + start;
        for (int k = 0; k < axis->taps; k++, next += k < axis->taps ? step : 0)
#pragma GCC unroll 8
            for (int i = 0; i < VECTORS; i++)
                sums[i] += v_load(next + i * LANES) * axis->weights[k];
        memcpy(to + start, sums, sizeof sums);
    }
}

const BlurKernels KERNEL(blur_kernels) = {gather, convolve};

// Between which two cells a pixel lies, counted from the surface's first.
typedef struct Between {
    int first, second;
    float share; // of the second
} Between;

static Between between(int pixel, int cell, int first_cell) {
    if (cell == 1)
        return (Between){pixel - first_cell, pixel - first_cell, 0};
    const int halves = 2 * (pixel - first_cell * cell) + 1 - cell; // from the first cell's centre
    const int first = halves / (2 * cell);
    return (Between){first, first + 1, (float)(halves % (2 * cell)) / (float)(2 * cell)};
}

static void enlarge_block(const Blur *blur, int plane, int x, int y, float *pixels) {
    Between columns[BLOCK];
    for (int i = 0; i < BLOCK; i++)
        columns[i] = between(x + i, blur->x.cell, blur->cells.x0);
    float upper[BLOCK][BLOCK], lower[BLOCK][BLOCK], shares[BLOCK][BLOCK];
    for (int row = 0, known = -1; row < BLOCK; row++) {
        const Between rows = between(y + row, blur->y.cell, blur->cells.y0);
        const float *above = blur_row(blur, plane, blur->cells.y0 + rows.first),
                    *below = blur_row(blur, plane, blur->cells.y0 + rows.second);
        for (int i = 0; i < BLOCK; i++)
            shares[row][i] = rows.share;
        if (rows.first == known) {
            memcpy(upper[row], upper[row - 1], sizeof upper[row]);
            memcpy(lower[row], lower[row - 1], sizeof lower[row]);
            continue;
        }
        known = rows.first;
        for (int i = 0; i < BLOCK; i++) {
            const Between at = columns[i];
            upper[row][i] = above[at.first] + (above[at.second] - above[at.first]) * at.share;
            lower[row][i] = below[at.first] + (below[at.second] - below[at.first]) * at.share;
        }
    }
    for (int i = 0; i < BLOCK_PIXELS; i += LANES) {
        const vf from = v_load((const float *)upper + i), to = v_load((const float *)lower + i);
        v_store(pixels + i, from + (to - from) * v_load((const float *)shares + i));
    }
}

static void read_block(const Blur *blur, int plane, int x, int y, float *pixels) {
    if (blur->x.cell > 1 || blur->y.cell > 1) {
        enlarge_block(blur, plane, x, y, pixels);
        return;
    }
    for (int row = 0; row < BLOCK; row++)
        memcpy(pixels + row * BLOCK, blur_row(blur, plane, y + row) + (x - blur->cells.x0),
               BLOCK * sizeof *pixels);
}

void KERNEL(shade_blur)(const void *state, TileJob job, Tile *tile) {
    const Blur *blur = state;
    memset(tile->flat, 0, sizeof tile->flat);
    tile->varied = 0;
    FOR_EACH_BLOCK(block, job.wanted) {
        const int x = job.x + block_x(block), y = job.y + block_y(block);
        float *alpha = tile->pixels[block][ALPHA];
        read_block(blur, blur_planes(blur) - 1, x, y, alpha);
        vmask shows = {0};
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            shows |= v_gt(v_load(alpha + i), 0.0f);
        if (!v_any(shows))
            continue;
        tile->varied |= 1U << block;
        for (int plane = 0; plane < blur_planes(blur) - 1; plane++)
            read_block(blur, plane, x, y, tile->pixels[block][plane]);
        for (int i = 0; blur->is_shadow && i < BLOCK_PIXELS; i += LANES)
            store_pixels(tile, block, i, color_scale(color_of(blur->color), v_load(alpha + i)));
    }
}
