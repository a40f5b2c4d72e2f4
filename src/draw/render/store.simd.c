#include "draw/render/store.h"

#include "draw/kernel/kernel.h"
#include "draw/kernel/transfer.h"

// A pixel whose alpha rounds to 0 has no colour.
INLINE vu pack_levels(vcolor color) {
    const vf alpha = color.a * 255.0f + 0.5f;
    const vf scale =
        v_select(v_lt(alpha, 1.0f), 0.0f, 255.0f / v_max(v_min(color.a, 1.0f), FAINTEST_ALPHA / 2));
    return v_pack_bytes(color.r * scale + 0.5f, color.g * scale + 0.5f, color.b * scale + 0.5f,
                        alpha);
}

// A step of alpha is up to 13 levels of light over black. So alpha is rounded first, and up if the
// light needs that, and the colour is the one that gives the light with it.
INLINE vu pack_light(vcolor color) {
    const float unseen = 0.5f / 12.92f; // half of the first level, in steps of alpha
    const vf brightest = v_max(v_max(color.r, color.g), color.b),
             alpha = v_floor(v_clamp(
                 v_max(color.a * 255.0f + 0.5f, brightest * 255.0f + (1 - unseen)), 0.0f, 255.0f)),
             scale = v_select(v_lt(alpha, 1.0f), 0.0f, 255.0f / v_max(alpha, 1.0f));
    return v_pack_bytes(srgb_encode(v_saturate(color.r * scale)) * 255.0f + 0.5f,
                        srgb_encode(v_saturate(color.g * scale)) * 255.0f + 0.5f,
                        srgb_encode(v_saturate(color.b * scale)) * 255.0f + 0.5f, alpha);
}

INLINE vu pack(vcolor color, bool is_linear) {
    return is_linear ? pack_light(color) : pack_levels(color);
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
            v_copy_row(to + row * stride, words + row * step);
        return;
    }
    for (size_t row = 0; row < (size_t)min_int(BLOCK, picture->height - y); row++)
        memcpy(to + row * stride, words + row * step,
               (size_t)min_int(BLOCK, picture->width - x) * sizeof *words);
}

INLINE void store(const Tile *canvas, TileJob job, const Picture *target, StoredTile *stored,
                  bool is_linear) {
    const Picture picture = *target;
    alignas(64) uint32_t flat[TILE_BLOCKS], words[BLOCK_PIXELS];
    for (int i = 0; i < TILE_BLOCKS; i += LANES)
        v_store_words(flat + i, pack(load_flats(canvas, i), is_linear));
    const uint32_t flats = job.wanted & ~canvas->varied;
    uint32_t stale = stored->unknown;
    for (int i = 0; i < TILE_BLOCKS; i += LANES)
        stale |= v_lanes(v_words_differ(v_load_words(flat + i), v_load_words(stored->flat + i)))
                 << i;
    FOR_EACH_BLOCK(block, flats & stale) {
        for (int i = 0; i < BLOCK; i++)
            words[i] = flat[block];
        write_block(&picture, job, block, words, 0);
        stored->flat[block] = flat[block];
    }
    stored->unknown = (stored->unknown & ~job.wanted) | canvas->varied;
    FOR_EACH_BLOCK(block, canvas->varied) {
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            v_store_words(words + i, pack(load_pixels(canvas, block, i), is_linear));
        write_block(&picture, job, block, words, BLOCK);
    }
}

void KERNEL(store_tile)(const Tile *canvas, TileJob job, const Picture *target,
                        StoredTile *stored) {
    store(canvas, job, target, stored, false);
}

void KERNEL(store_light)(const Tile *canvas, TileJob job, const Picture *target,
                         StoredTile *stored) {
    store(canvas, job, target, stored, true);
}
