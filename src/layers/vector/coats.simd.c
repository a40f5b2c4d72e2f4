#include "layers/vector/coats.h"

#include "layers/kernel.h"

// What the coats cover of one block. Each is NULL if nothing.
typedef struct Covers {
    const CoverBlock *base, *around, *main;
} Covers;

INLINE vf cover_at(const CoverBlock *block, int i) {
    return block ? v_load_bytes((const uint8_t *)block + i) * (1.0f / WHOLLY) : V(0.0f);
}

INLINE vcolor ink_at(const Ink *ink, vf place) {
    return add_ramps(color_of(ink->color), ink->ramps, ink->ramp_count, place);
}

INLINE vcolor coats_color(const Coats *coats, Covers covers, int i, vf place) {
    const vf main = cover_at(covers.main, i);
    vcolor color = {0};
    if (covers.main)
        color = color_scale(ink_at(&coats->main.ink, place), main);
    if (covers.around)
        color = color_add(color, color_scale(color_of(coats->around.ink.color),
                                             v_max(cover_at(covers.around, i) - main, 0.0f)));
    if (covers.base)
        color = color_over(color,
                           color_scale(ink_at(&coats->base.ink, place), cover_at(covers.base, i)));
    return color;
}

INLINE vf gradient_place(const GradientPlane *plane, TileJob job, int block, int i) {
    const vpoint p = pixel_centres(&plane->place, job, block, i);
    const vf u = slope_at(plane->place.x, p), v = slope_at(plane->place.y, p);
    return plane->is_radial ? v_sqrt(u * u + v * v) : u;
}

static bool is_even(const CoverBlock *block) {
    return !block || block == &FULL_BLOCK;
}

static void keep_flat(const Coats *coats, Covers covers, int block, Tile *tile) {
    const vcolor color = coats_color(coats, covers, 0, V(0.0f));
    const vf channels[] = {color.r, color.g, color.b, color.a};
    for (int c = 0; c < COUNT_OF(channels); c++)
        memcpy(&tile->flat[c][block], &channels[c], sizeof(float));
}

void KERNEL(shade_coats)(const void *state, TileJob job, Tile *tile) {
    const Coats *coats = state;
    memset(tile->flat, 0, sizeof tile->flat);
    tile->varied = 0;
    FOR_EACH_BLOCK(block, job.wanted) {
        const int x = job.x + block_x(block), y = job.y + block_y(block);
        const Covers covers = {coverage_block(&coats->base.cover, x, y),
                               coverage_block(&coats->around.cover, x, y),
                               coverage_block(&coats->main.cover, x, y)};
        const bool has_gradient = (covers.base && coats->base.ink.ramp_count > 0) ||
                                  (covers.main && coats->main.ink.ramp_count > 0);
        if (is_even(covers.base) && is_even(covers.around) && is_even(covers.main) &&
            !has_gradient && !job.exhaustive) {
            keep_flat(coats, covers, block, tile);
            continue;
        }
        tile->varied |= 1U << block;
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(
                tile, block, i,
                coats_color(coats, covers, i,
                            has_gradient ? gradient_place(&coats->plane, job, block, i) : V(0.0f)));
    }
}
