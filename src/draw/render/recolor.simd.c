#include "draw/render/recolor.h"

#include "draw/kernel/kernel.h"
#include "draw/kernel/transfer.h"

#include <float.h>

// As on a screen, a channel stops at full. Added light may be beyond that already.
INLINE vf tinted_channel(vf channel, float factor, vf alpha) {
    return v_min(channel * factor, v_max(alpha, channel));
}

INLINE vcolor tinted(const Tinting *tinting, vcolor c) {
    return color_scale((vcolor){tinted_channel(c.r, tinting->factors[0], c.a),
                                tinted_channel(c.g, tinting->factors[1], c.a),
                                tinted_channel(c.b, tinting->factors[2], c.a), c.a},
                       V(tinting->alpha));
}

void KERNEL(shade_tinted)(const void *state, TileJob job, Tile *tile) {
    const Tinting *tinting = state;
    shade(&tinting->source, job, tile);
    for (int i = 0; i < TILE_BLOCKS; i += LANES)
        store_flats(tile, i, tinted(tinting, load_flats(tile, i)));
    FOR_EACH_BLOCK(block, tile->varied)
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(tile, block, i, tinted(tinting, load_pixels(tile, block, i)));
}

typedef struct Levels {
    vf r, g, b;
} Levels;

INLINE vf dot(Levels a, Levels b) {
    return a.r * b.r + a.g * b.g + a.b * b.b;
}

INLINE Levels way_between(Levels from, Levels to) {
    return (Levels){to.r - from.r, to.g - from.g, to.b - from.b};
}

INLINE Levels levels_of_swatch(const Swatch *swatch) {
    return (Levels){V(swatch->levels[0]), V(swatch->levels[1]), V(swatch->levels[2])};
}

INLINE vf look_up(const float *table, vu index) {
    return v_from_bits(v_gather((const uint32_t *)(const void *)table, index));
}

INLINE Levels straight_levels(vcolor color, bool is_linear) {
    const vf scale = 1.0f / v_max(color.a, FAINTEST_ALPHA / 2);
    const Levels own = {v_saturate(color.r * scale), v_saturate(color.g * scale),
                        v_saturate(color.b * scale)};
    return is_linear ? (Levels){srgb_encode(own.r), srgb_encode(own.g), srgb_encode(own.b)} : own;
}

// The index of the nearest colour; of several, the first.
INLINE vf nearest(const Quantising *palette, Levels color) {
    vf best = V(0.0f), least = V(FLT_MAX);
    for (int i = 0; i < palette->count; i++) {
        const Levels way = way_between(color, levels_of_swatch(&palette->swatches[i]));
        const vf distance2 = dot(way, way);
        best = v_select(v_lt(distance2, least), (float)i, best);
        least = v_min(distance2, least);
    }
    return best;
}

// The colour whose mix with the nearest one comes closest, and its share of that mix.
typedef struct Partner {
    vf index, share;
} Partner;

INLINE Partner find_partner(const Quantising *palette, Levels color, vf first) {
    const float contrast_cost = 0.1f; // a pattern of distant colours is true, but looks like noise
    const float *levels = palette->swatches->levels;
    const vu at = v_truncate(first) * 3;
    const Levels start = {look_up(levels, at), look_up(levels + 1, at), look_up(levels + 2, at)},
                 off = way_between(start, color);
    Partner best = {first, V(0.0f)};
    vf least = V(FLT_MAX);
    for (int i = 0; i < palette->count; i++) {
        const Levels way = way_between(start, levels_of_swatch(&palette->swatches[i]));
        const vf along = dot(off, way), share = along / v_max(dot(way, way), FLT_MIN);
        // The square of the mix's error, less that of the first colour alone, and its variance.
        const vf cost = along * (contrast_cost * (1.0f - share) - share);
        const vmask is_better = v_gt(along, 0.0f) & v_lt(cost, least);
        best = (Partner){v_select(is_better, (float)i, best.index),
                         v_select(is_better, share, best.share)};
        least = v_select(is_better, cost, least);
    }
    return best;
}

// `pattern` is from -0.5 to 0.5.
INLINE vcolor quantised(const Quantising *palette, vcolor color, vf pattern) {
    const vmask shows = v_not(v_lt(color.a, palette->alpha_cut + pattern * palette->alpha_span));
    if (!v_any(shows))
        return (vcolor){0};
    const Levels levels = straight_levels(color, palette->is_linear);
    vf index = nearest(palette, levels);
    if (palette->dither > 0) {
        const Partner partner = find_partner(palette, levels, index);
        // Halfway, the two change roles. So that the pattern goes on, it is then turned over.
        const vf own = v_select(v_lt(index, partner.index), pattern, -pattern);
        index = v_select(v_gt(partner.share, 0.5f + own * palette->dither), partner.index, index);
    }
    const vu at = v_truncate(index);
    return color_select(shows,
                        (vcolor){look_up(palette->colors[0], at), look_up(palette->colors[1], at),
                                 look_up(palette->colors[2], at), look_up(palette->colors[3], at)},
                        (vcolor){0});
}

// Bayer's 4×4 matrix. It lies still on the canvas, since blocks do.
INLINE vf bayer_pattern(int i) {
    static const uint8_t rows[BLOCK_PIXELS / 2] = {0, 8,  2,  10, 0,  8, 2,  10, 12, 4, 14,
                                                   6, 12, 4,  14, 6,  3, 11, 1,  9,  3, 11,
                                                   1, 9,  15, 7,  13, 5, 15, 7,  13, 5};
    return (v_load_bytes(rows + i % COUNT_OF(rows)) - 7.5f) * (1.0f / 16);
}

void KERNEL(shade_quantised)(const void *state, TileJob job, Tile *tile) {
    const Quantising *palette = state;
    job.below = NULL; // what looks cut off may be too faint to stay
    shade(&palette->source, job, tile);
    const uint32_t varied =
        palette->dither > 0 || palette->alpha_span > 0 ? drawn_blocks(tile) : tile->varied;
    FOR_EACH_BLOCK(block, varied)
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(tile, block, i,
                         quantised(palette, block_color(tile, block, i), bayer_pattern(i)));
    for (int i = 0; i < TILE_BLOCKS; i += LANES)
        store_flats(tile, i, quantised(palette, load_flats(tile, i), V(0.0f)));
    tile->varied = varied;
}
