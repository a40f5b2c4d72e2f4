#include "render/store.h"

#include "layers/kernel.h"

// The clamp also turns a NaN into 0.
INLINE vu to_byte(vf level) {
    return v_truncate(v_clamp(level + 0.5f, 0.0f, 255.0f));
}

INLINE vu pack(vcolor color) {
    const vf alpha = color.a * 255.0f;
    const vmask is_translucent = v_lt(color.a, 1.0f);
    vf scale = V(255.0f);
    if (v_any(is_translucent))
        scale = v_select(v_lt(alpha + 0.5f, 1.0f), 0.0f,
                         v_select(is_translucent, 255.0f / v_max(color.a, 1e-3f), scale));
    return to_byte(color.r * scale) | to_byte(color.g * scale) << 8 |
           to_byte(color.b * scale) << 16 | to_byte(alpha) << 24;
}

// Rows of `words` lie `step` apart.
INLINE void write_block(const Picture *picture, TileJob job, int block, const uint32_t *words,
                        size_t step) {
    const int x = job.x + block_x(block), y = job.y + block_y(block);
    const size_t stride = picture->stride;
    uint32_t *to = picture_row(picture, y) + x;
    if (x + BLOCK <= picture->width && y + BLOCK <= picture->height) {
#pragma GCC unroll 8
        for (size_t row = 0; row < BLOCK; row++)
            memcpy(to + row * stride, words + row * step, BLOCK * sizeof *words);
        return;
    }
    for (size_t row = 0; row < (size_t)min_int(BLOCK, picture->height - y); row++)
        memcpy(to + row * stride, words + row * step,
               (size_t)min_int(BLOCK, picture->width - x) * sizeof *words);
}

void KERNEL(store_tile)(const Tile *canvas, TileJob job, const Picture *target, TileMemo *memo) {
    const Picture picture = *target;
    alignas(64) uint32_t flat[TILE_BLOCKS], words[BLOCK_PIXELS];
    for (int i = 0; i < TILE_BLOCKS; i += LANES)
        v_store_words(flat + i, pack(load_flats(canvas, i)));
    if (memo->unknown || memcmp(flat, memo->flat, sizeof flat) != 0) {
        FOR_EACH_BLOCK(block, job.wanted & ~canvas->varied) {
            if (!(memo->unknown >> block & 1) && memo->flat[block] == flat[block])
                continue;
            for (int i = 0; i < BLOCK; i++)
                words[i] = flat[block];
            write_block(&picture, job, block, words, 0);
        }
        memcpy(memo->flat, flat, sizeof flat);
    }
    memo->unknown = canvas->varied;
    FOR_EACH_BLOCK(block, canvas->varied) {
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            v_store_words(words + i, pack(load_pixels(canvas, block, i)));
        write_block(&picture, job, block, words, BLOCK);
    }
}
