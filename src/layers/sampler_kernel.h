// Bilinear, clamped sampling. Texels are premultiplied first, so hidden colours make no fringe.
#pragma once

#include "layers/kernel.h"
#include "layers/sampler.h"

INLINE vcolor unpack_texels(vu texels) {
    const vf alpha = v_from_words(texels >> 24) * (1.0f / 255), scale = alpha * (1.0f / 255);
    return (vcolor){v_from_words(texels & 255) * scale, v_from_words(texels >> 8 & 255) * scale,
                    v_from_words(texels >> 16 & 255) * scale, alpha};
}

typedef struct Tap {
    vu first, second;
    vf blend;
} Tap;

INLINE Tap tap_at(const SamplerAxis *axis, vpoint p, int tap) {
    const float shift =
        axis->taps > 1 ? axis->spread * ((float)tap / (float)(axis->taps - 1) - 0.5f) : 0;
    const vf at = v_clamp(slope_at(axis->slope, p) + (axis->at_origin + shift), 0.0f, axis->last);
    const vu first = v_truncate(at);
    const vf whole = v_from_words(first);
    // 0.49999: a pixel's centre on the border of two texels takes the later one.
    const vf blend = axis->sharpness > 1
                         ? v_saturate((at - whole - 0.49999f) * axis->sharpness + 0.5f)
                         : at - whole;
    return (Tap){first, v_truncate(v_min(whole + 1.0f, axis->last)), blend};
}

INLINE vcolor sample_row(const Picture *level, vu y, Tap x) {
    const vu row = y * (uint32_t)level->stride;
    return color_mix(unpack_texels(v_gather(level->pixels, row + x.first)),
                     unpack_texels(v_gather(level->pixels, row + x.second)), x.blend);
}

INLINE vcolor sample_texture(const Sampler *sampler, vpoint p) {
    vcolor sum = color_of((Paint){0});
    for (int j = 0; j < sampler->y.taps; j++) {
        const Tap y = tap_at(&sampler->y, p, j);
        for (int i = 0; i < sampler->x.taps; i++) {
            const Tap x = tap_at(&sampler->x, p, i);
            sum = color_add(sum, color_mix(sample_row(&sampler->level, y.first, x),
                                           sample_row(&sampler->level, y.second, x), y.blend));
        }
    }
    return color_scale(sum, V(1.0f / (float)(sampler->x.taps * sampler->y.taps)));
}

// Multiplies what a tile holds by the texture.
INLINE void apply_texture(const Sampler *sampler, const Placement *place, TileJob job, Tile *tile) {
    const uint32_t drawn = drawn_blocks(tile);
    const Box aligned = sampler->aligned;
    FOR_EACH_BLOCK(block, drawn) {
        const int x = job.x + block_x(block), y = job.y + block_y(block);
        if (x >= aligned.x0 && y >= aligned.y0 && x + BLOCK <= aligned.x1 &&
            y + BLOCK <= aligned.y1) {
            uint32_t texels[BLOCK][BLOCK];
            for (int row = 0; row < BLOCK; row++)
                memcpy(texels[row],
                       picture_row(&sampler->level, y - aligned.y0 + row) + (x - aligned.x0),
                       sizeof texels[row]);
            for (int i = 0; i < BLOCK_PIXELS; i += LANES)
                store_pixels(
                    tile, block, i,
                    color_multiply(block_color(tile, block, i),
                                   unpack_texels(v_load_words((const uint32_t *)texels + i))));
        } else {
            for (int i = 0; i < BLOCK_PIXELS; i += LANES)
                store_pixels(
                    tile, block, i,
                    color_multiply(block_color(tile, block, i),
                                   sample_texture(sampler, pixel_centres(place, job, block, i))));
        }
    }
    tile->varied = drawn;
}
