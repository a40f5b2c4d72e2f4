// Bilinear sampling. Texels are premultiplied first, so hidden colours make no fringe.
#pragma once

#include "draw/kernel/kernel.h"
#include "draw/kernel/sampler.h"

INLINE vf unpack_channel(vu bytes, const uint32_t *decode_table) {
    return decode_table ? v_from_bits(v_gather(decode_table, bytes & 255))
                        : v_from_words(bytes & 255);
}

INLINE vcolor unpack_texels(vu texels, const uint32_t *decode_table) {
    const vf alpha = v_from_words(texels >> 24) * (1.0f / 255), scale = alpha * (1.0f / 255);
    return (vcolor){unpack_channel(texels, decode_table) * scale,
                    unpack_channel(texels >> 8, decode_table) * scale,
                    unpack_channel(texels >> 16, decode_table) * scale, alpha};
}

typedef struct Tap {
    vu first, second;
    vf blend;
} Tap;

INLINE Tap tap_at(const SamplerAxis *axis, vpoint p, int tap, bool may_repeat) {
    const float shift =
        axis->taps > 1 ? axis->spread * ((float)tap / (float)(axis->taps - 1) - 0.5f) : 0;
    const bool repeats = may_repeat && axis->repeats;
    vf at = slope_at(axis->slope, p) + (axis->at_origin + shift);
    if (repeats) {
        const float period = axis->last + 1 - axis->first;
        at -= period * v_floor((at - axis->first) / period);
    }
    at = v_clamp(at, axis->first, repeats ? axis->last + 1 : axis->last);
    const vu first = v_truncate(repeats ? v_min(at, axis->last) : at);
    const vf whole = v_from_words(first);
    // 0.49999: a pixel's centre on the border of two texels takes the later one.
    const vf blend = axis->sharpness > 1
                         ? v_saturate((at - whole - 0.49999f) * axis->sharpness + 0.5f)
                         : at - whole;
    const vf second = repeats ? v_select(v_lt(whole, axis->last), whole + 1.0f, axis->first)
                              : v_min(whole + 1.0f, axis->last);
    return (Tap){first, v_truncate(second), blend};
}

INLINE vcolor sample_row(const Picture *level, const uint32_t *decode_table, vu y, Tap x) {
    const vu row = y * (uint32_t)level->stride;
    const vpair texels = v_gather_two(level->pixels, row + x.first, row + x.second);
    return color_mix(unpack_texels(texels.first, decode_table),
                     unpack_texels(texels.second, decode_table), x.blend);
}

// `may_repeat` is a constant, so that plain pictures leave out the code for tiles.
INLINE vcolor sample_axes(const Picture *level, const uint32_t *decode_table,
                          const SamplerAxis *across, const SamplerAxis *down, vpoint p,
                          bool may_repeat) {
    vcolor sum = color_of((PremulColor){0});
    for (int j = 0; j < down->taps; j++) {
        const Tap y = tap_at(down, p, j, may_repeat);
        for (int i = 0; i < across->taps; i++) {
            const Tap x = tap_at(across, p, i, may_repeat);
            sum = color_add(sum, color_mix(sample_row(level, decode_table, y.first, x),
                                           sample_row(level, decode_table, y.second, x), y.blend));
        }
    }
    return color_scale(sum, V(1.0f / (float)(across->taps * down->taps)));
}

INLINE void multiply_by_texels(const Sampler *sampler, const uint32_t *decode_table,
                               const Placement *place, TileJob job, Tile *tile) {
    const uint32_t drawn = drawn_blocks(tile);
    const Box aligned = sampler->aligned;
    // All rows are copied before any is used, since a wide load would wait for fresh narrow stores.
    uint32_t texels[TILE_BLOCKS][BLOCK_PIXELS], copied = 0;
    FOR_EACH_BLOCK(block, drawn) {
        const int x = job.x + block_x(block), y = job.y + block_y(block);
        if (x < aligned.x0 || y < aligned.y0 || x + BLOCK > aligned.x1 || y + BLOCK > aligned.y1)
            continue;
        for (int row = 0; row < BLOCK; row++)
            memcpy(&texels[block][row * BLOCK],
                   picture_row(&sampler->level, y - aligned.y0 + row) + (x - aligned.x0),
                   BLOCK * sizeof **texels);
        copied |= 1U << block;
    }
    FOR_EACH_BLOCK(block, copied)
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(
                tile, block, i,
                color_multiply(block_color(tile, block, i),
                               unpack_texels(v_load_words(texels[block] + i), decode_table)));
    FOR_EACH_BLOCK(block, drawn & ~copied)
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(
                tile, block, i,
                color_multiply(block_color(tile, block, i),
                               sample_axes(&sampler->level, decode_table, &sampler->x, &sampler->y,
                                           pixel_centres(place, job, block, i), false)));
    tile->varied = drawn;
}

// Multiplies what a tile holds by the texture. Scenes in sRGB get code of their own.
INLINE void apply_texture(const Sampler *sampler, const Placement *place, TileJob job, Tile *tile) {
    if (sampler->decode_table)
        multiply_by_texels(sampler, sampler->decode_table, place, job, tile);
    else
        multiply_by_texels(sampler, NULL, place, job, tile);
}
