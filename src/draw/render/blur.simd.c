#include "draw/render/blur.h"

#include "draw/shading/kernel.h"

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

// Between which two cells each of a block's columns or rows lies.
typedef struct Between {
    int start; // the first of those cells, from the surface's first. The others count from it.
    int32_t first[BLOCK], second[BLOCK];
    float share[BLOCK]; // of the second
} Between;

INLINE void find_between(int pixel, int cell, int first_cell, Between *between) {
    // In halves of a pixel, from the centre of the surface's first cell.
    const int halves = 2 * (pixel - first_cell * cell) + 1 - cell,
              shift = __builtin_ctz((unsigned)(2 * cell));
    const float per_half = 1 / (float)(2 * cell);
    between->start = halves >> shift;
    for (int i = 0; i < BLOCK; i++) {
        const int at = (halves & (2 * cell - 1)) + 2 * i;
        between->first[i] = at >> shift;
        between->second[i] = (at >> shift) + (cell > 1);
        between->share[i] = (float)(at & (2 * cell - 1)) * per_half;
    }
}

INLINE void enlarge_block(const Blur *blur, int plane, const Between *restrict columns,
                          const Between *restrict rows, float *restrict pixels) {
    const float *cells = blur_cell(blur, plane, columns->start, rows->start);
    const int stride = box_width(blur->cells);
    float wide[BLOCK][BLOCK];
    for (int row = 0; row <= rows->second[BLOCK - 1]; row++) {
        float left[BLOCK], right[BLOCK];
        v_pick_row(left, cells + row * stride, columns->first);
        v_pick_row(right, cells + row * stride, columns->second);
        for (int i = 0; i < BLOCK; i++)
            wide[row][i] = left[i] + (right[i] - left[i]) * columns->share[i];
    }
    for (int row = 0; row < BLOCK; row++) {
        const float *above = wide[rows->first[row]], *below = wide[rows->second[row]];
        for (int i = 0; i < BLOCK; i++)
            pixels[row * BLOCK + i] = above[i] + (below[i] - above[i]) * rows->share[row];
    }
}

// Of the planes from `first` to before `end`. A shadow's only plane is its alpha.
INLINE void read_blocks(const Blur *blur, int first, int end, TileJob job, uint32_t blocks,
                        Tile *tile) {
    const int first_channel = blur->is_shadow ? ALPHA : 0;
    FOR_EACH_BLOCK(block, blocks) {
        const int x = job.x + block_x(block), y = job.y + block_y(block);
        float(*planes)[BLOCK_PIXELS] = tile->pixels[block] + first_channel;
        if (blur_is_enlarged(blur)) {
            Between columns, rows;
            find_between(x, blur->x.cell, blur->cells.x0, &columns);
            find_between(y, blur->y.cell, blur->cells.y0, &rows);
            for (int plane = first; plane < end; plane++)
                enlarge_block(blur, plane, &columns, &rows, planes[plane]);
            continue;
        }
        for (int plane = first; plane < end; plane++) {
            const float *cells = blur_cell(blur, plane, x - blur->cells.x0, y - blur->cells.y0);
            for (int row = 0; row < BLOCK; row++)
                v_copy_row(planes[plane] + row * BLOCK, cells + row * RUN);
        }
    }
}

static void read_surface(const Blur *blur, TileJob job, Tile *tile) {
    const int alpha_plane = blur_planes(blur) - 1;
    fill_tile(tile, (Paint){0});
    read_blocks(blur, alpha_plane, alpha_plane + 1, job, job.wanted, tile);
    uint32_t shown = 0;
    FOR_EACH_BLOCK(block, job.wanted) {
        vmask shows = {0};
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            shows |= v_gt(v_load(tile->pixels[block][ALPHA] + i), 0.0f);
        shown |= (uint32_t)v_any(shows) << block;
    }
    tile->varied = shown;
    if (!blur->is_shadow) {
        read_blocks(blur, 0, alpha_plane, job, shown, tile);
        return;
    }
    const vcolor color = color_of(blur->color);
    FOR_EACH_BLOCK(block, shown)
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(tile, block, i,
                         color_scale(color, v_load(tile->pixels[block][ALPHA] + i)));
}

OUTLINE void shade_unkept(const Blur *blur, TileJob job, Tile *tile) {
    alignas(64) float room[4 * TILE * TILE];
    Blur part;
    if (job.wanted && blur_tile(blur, job, room, &part))
        read_surface(&part, job, tile);
    else
        fill_tile(tile, (Paint){0});
}

void KERNEL(shade_blur)(const void *state, TileJob job, Tile *tile) {
    const Blur *blur = state;
    (blur->surface ? read_surface : shade_unkept)(blur, job, tile);
}
