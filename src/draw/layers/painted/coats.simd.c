#include "draw/layers/painted/coats.h"

#include "draw/shading/kernel.h"

// What the coats cover of one block. Each is NULL if nothing.
typedef struct Covers {
    const CoverBlock *base, *around, *main;
} Covers;

// What one coat covers of a tile.
typedef struct TileCover {
    const CoverBlock *blocks[TILE_BLOCKS];
    alignas(64) CoverBlock printed[TILE_BLOCKS];
} TileCover;

// Letters that touch add up, so that joined ones have no seam. Their outlines overlap at any
// angle, and so lie over each other.
INLINE void add_print(const uint8_t *more, bool overlaps, const uint8_t *before, uint8_t *after) {
    uint8_t sums[BLOCK_PIXELS];
    for (int i = 0; i < BLOCK_PIXELS; i++) {
        const uint8_t room = (uint8_t)~before[i];
        const uint16_t product = (uint16_t)(more[i] * room + WHOLLY);
        sums[i] = (uint8_t)(before[i] + (overlaps         ? product >> 8
                                         : more[i] < room ? more[i]
                                                          : room));
    }
    memcpy(after, sums, sizeof sums);
}

INLINE void print_on_tile(const Print *print, bool overlaps, TileJob job, TileCover *cover) {
    const Stamp *stamp = print->stamp;
    FOR_EACH_BLOCK(block, job.wanted & blocks_in(print->bounds, job.x, job.y)) {
        const uint8_t *rows =
            stamp->pixels + stamp_index(stamp, job.x + block_x(block) - print->bounds.x0,
                                        job.y + block_y(block) - print->bounds.y0);
        uint8_t *printed = (uint8_t *)&cover->printed[block];
        alignas(64) uint8_t more[BLOCK_PIXELS];
        const CoverBlock *before = cover->blocks[block];
        v_gather_rows(rows, stamp->stride, before ? more : printed);
        if (before)
            add_print(more, overlaps, (const uint8_t *)before, printed);
        cover->blocks[block] = &cover->printed[block];
    }
}

INLINE void cover_tile(const Coat *coat, bool overlaps, TileJob job, TileCover *cover) {
    memset(cover->blocks, 0, sizeof cover->blocks);
    FOR_EACH_BLOCK(block, coat->cover.tiles ? job.wanted : 0)
        cover->blocks[block] =
            coverage_block(&coat->cover, job.x + block_x(block), job.y + block_y(block));
    const Prints *prints = &coat->prints;
    for (int first = 0; first < prints->count; first += PRINTS_IN_A_BATCH) {
        if (!touches_tile(prints->batch_bounds[first / PRINTS_IN_A_BATCH], job))
            continue;
        for (int i = first; i < min_int(first + PRINTS_IN_A_BATCH, prints->count); i++)
            if (touches_tile(prints->items[i].bounds, job))
                print_on_tile(&prints->items[i], overlaps, job, cover);
    }
}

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

// The usual case: one colour, perhaps with another around it.
INLINE void paint_evenly(const Coats *coats, Covers covers, int block, Tile *tile) {
    const vcolor ink = color_of(coats->main.ink.color),
                 ink_around = color_of(coats->around.ink.color);
    if (!covers.around) {
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(tile, block, i, color_scale(ink, cover_at(covers.main, i)));
        return;
    }
    for (int i = 0; i < BLOCK_PIXELS; i += LANES) {
        const vf main = cover_at(covers.main, i),
                 around = v_max(cover_at(covers.around, i) - main, 0.0f);
        store_pixels(tile, block, i,
                     color_add(color_scale(ink, main), color_scale(ink_around, around)));
    }
}

void KERNEL(shade_coats)(const void *state, TileJob job, Tile *tile) {
    const Coats *coats = state;
    fill_tile(tile, (Paint){0});
    TileCover base, around, main;
    cover_tile(&coats->base, false, job, &base);
    cover_tile(&coats->around, true, job, &around);
    cover_tile(&coats->main, false, job, &main);
    FOR_EACH_BLOCK(block, job.wanted) {
        const Covers covers = {base.blocks[block], around.blocks[block], main.blocks[block]};
        if (!covers.base && !covers.around && !covers.main)
            continue;
        const bool has_gradient = (covers.base && coats->base.ink.ramp_count > 0) ||
                                  (covers.main && coats->main.ink.ramp_count > 0);
        if (is_even(covers.base) && is_even(covers.around) && is_even(covers.main) &&
            !has_gradient && !job.exhaustive) {
            keep_flat(coats, covers, block, tile);
            continue;
        }
        tile->varied |= 1U << block;
        if (!has_gradient && !covers.base) {
            paint_evenly(coats, covers, block, tile);
            continue;
        }
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(
                tile, block, i,
                coats_color(coats, covers, i,
                            has_gradient ? gradient_place(&coats->plane, job, block, i) : V(0.0f)));
    }
}
