#include "draw/render/blur/blur.h"

#include "draw/kernel/kernel.h"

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
    fill_tile(tile, (PremulColor){0});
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

NOINLINE void shade_unkept(const Blur *blur, TileJob job, Tile *tile) {
    alignas(64) float room[4 * TILE * TILE];
    Blur part;
    if (job.wanted && blur_tile(blur, job, room, &part))
        read_surface(&part, job, tile);
    else
        fill_tile(tile, (PremulColor){0});
}

void KERNEL(shade_blur)(const void *state, TileJob job, Tile *tile) {
    const Blur *blur = state;
    (blur->surface ? read_surface : shade_unkept)(blur, job, tile);
}
