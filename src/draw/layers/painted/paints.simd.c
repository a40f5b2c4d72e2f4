#include "draw/layers/painted/paints.h"

#include "draw/kernel/kernel.h"

// What the paints cover of one block. Each is NULL if nothing.
typedef struct Covers {
    const CoverBlock *base, *around, *main;
} Covers;

// What one paint covers of a tile.
typedef struct TileCover {
    const CoverBlock *blocks[TILE_BLOCKS];
    alignas(64) CoverBlock printed[TILE_BLOCKS];
} TileCover;

// Letters that touch add up, so that joined ones have no seam. Their outlines overlap at any
// angle, and so lie over each other.
INLINE void add_placed_stamp(const uint8_t *more, bool overlaps, const uint8_t *before,
                             uint8_t *after) {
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

INLINE void placed_stamp_on_tile(const PlacedStamp *placed_stamp, bool overlaps, TileJob job,
                                 TileCover *cover) {
    const Stamp *stamp = placed_stamp->stamp;
    FOR_EACH_BLOCK(block, job.wanted & blocks_in(placed_stamp->bounds, job.x, job.y)) {
        const uint8_t *rows =
            stamp->pixels + stamp_index(stamp, job.x + block_x(block) - placed_stamp->bounds.x0,
                                        job.y + block_y(block) - placed_stamp->bounds.y0);
        uint8_t *printed = (uint8_t *)&cover->printed[block];
        alignas(64) uint8_t more[BLOCK_PIXELS];
        const CoverBlock *before = cover->blocks[block];
        v_gather_rows(rows, stamp->stride, before ? more : printed);
        if (before)
            add_placed_stamp(more, overlaps, (const uint8_t *)before, printed);
        cover->blocks[block] = &cover->printed[block];
    }
}

INLINE void cover_tile(const CoveredPaint *paint, bool overlaps, TileJob job, TileCover *cover) {
    memset(cover->blocks, 0, sizeof cover->blocks);
    FOR_EACH_BLOCK(block, paint->cover.tiles ? job.wanted : 0)
        cover->blocks[block] =
            coverage_block(&paint->cover, job.x + block_x(block), job.y + block_y(block));
    const PlacedStamps *placed_stamps = &paint->placed_stamps;
    for (int first = 0; first < placed_stamps->count; first += PLACED_STAMPS_IN_A_BATCH) {
        if (!touches_tile(placed_stamps->batch_bounds[first / PLACED_STAMPS_IN_A_BATCH], job))
            continue;
        for (int i = first; i < min_int(first + PLACED_STAMPS_IN_A_BATCH, placed_stamps->count);
             i++)
            if (touches_tile(placed_stamps->items[i].bounds, job))
                placed_stamp_on_tile(&placed_stamps->items[i], overlaps, job, cover);
    }
}

INLINE vf cover_at(const CoverBlock *block, int i) {
    return block ? v_load_bytes((const uint8_t *)block + i) * (1.0f / WHOLLY) : V(0.0f);
}

INLINE vcolor brush_at(const Brush *brush, vf place) {
    return add_ramps(color_of(brush->color), brush->ramps, brush->ramp_count, place);
}

INLINE vcolor paints_color(const Paints *paints, Covers covers, int i, vf place) {
    const vf main = cover_at(covers.main, i);
    vcolor color = {0};
    if (covers.main)
        color = color_scale(brush_at(&paints->main.brush, place), main);
    if (covers.around)
        color = color_add(color, color_scale(color_of(paints->around.brush.color),
                                             v_max(cover_at(covers.around, i) - main, 0.0f)));
    if (covers.base)
        color = color_over(
            color, color_scale(brush_at(&paints->base.brush, place), cover_at(covers.base, i)));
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

static void keep_flat(const Paints *paints, Covers covers, int block, Tile *tile) {
    const vcolor color = paints_color(paints, covers, 0, V(0.0f));
    const vf channels[] = {color.r, color.g, color.b, color.a};
    for (int c = 0; c < COUNT_OF(channels); c++)
        memcpy(&tile->flat[c][block], &channels[c], sizeof(float));
}

// The usual case: one colour, perhaps with another around it.
INLINE void paint_evenly(const Paints *paints, Covers covers, int block, Tile *tile) {
    const vcolor brush = color_of(paints->main.brush.color),
                 brush_around = color_of(paints->around.brush.color);
    if (!covers.around) {
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(tile, block, i, color_scale(brush, cover_at(covers.main, i)));
        return;
    }
    for (int i = 0; i < BLOCK_PIXELS; i += LANES) {
        const vf main = cover_at(covers.main, i),
                 around = v_max(cover_at(covers.around, i) - main, 0.0f);
        store_pixels(tile, block, i,
                     color_add(color_scale(brush, main), color_scale(brush_around, around)));
    }
}

void KERNEL(shade_paints)(const void *state, TileJob job, Tile *tile) {
    const Paints *paints = state;
    fill_tile(tile, (PremulColor){0});
    TileCover base, around, main;
    cover_tile(&paints->base, false, job, &base);
    cover_tile(&paints->around, true, job, &around);
    cover_tile(&paints->main, false, job, &main);
    FOR_EACH_BLOCK(block, job.wanted) {
        const Covers covers = {base.blocks[block], around.blocks[block], main.blocks[block]};
        if (!covers.base && !covers.around && !covers.main)
            continue;
        const bool has_gradient = (covers.base && paints->base.brush.ramp_count > 0) ||
                                  (covers.main && paints->main.brush.ramp_count > 0);
        if (is_even(covers.base) && is_even(covers.around) && is_even(covers.main) &&
            !has_gradient && !job.exhaustive) {
            keep_flat(paints, covers, block, tile);
            continue;
        }
        tile->varied |= 1U << block;
        if (!has_gradient && !covers.base) {
            paint_evenly(paints, covers, block, tile);
            continue;
        }
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(tile, block, i,
                         paints_color(paints, covers, i,
                                      has_gradient ? gradient_place(&paints->plane, job, block, i)
                                                   : V(0.0f)));
    }
}
