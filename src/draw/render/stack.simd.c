#include "draw/render/stack.h"

#include "base/progress.h"
#include "draw/kernel/kernel.h"
#include "draw/render/equation.h"

#include <float.h>

// One premultiplied channel of `top` on `bottom`. The same formula serves for alpha, but in
// subtracting.
INLINE vf blend_channel(Blend mode, vf top, vf top_alpha, vf bottom, vf bottom_alpha) {
    switch (mode) {
    case BLEND_ADD:
        return v_min(top + bottom, 1.0f);
    case BLEND_SCREEN:
        return top + bottom * (1.0f - top);
    case BLEND_MULTIPLY:
        return top * (bottom + (1.0f - bottom_alpha)) + bottom * (1.0f - top_alpha);
    case BLEND_SUBTRACT:
        return v_max(bottom - top * bottom_alpha, 0.0f);
    default:
        break;
    }
    return top + bottom * (1.0f - top_alpha);
}

INLINE vcolor blend_colors(Blend mode, vcolor top, float opacity, vcolor bottom) {
    top = color_scale(top, V(opacity));
    return (vcolor){blend_channel(mode, top.r, top.a, bottom.r, bottom.a),
                    blend_channel(mode, top.g, top.a, bottom.g, bottom.a),
                    blend_channel(mode, top.b, top.a, bottom.b, bottom.a),
                    mode == BLEND_SUBTRACT ? bottom.a
                                           : blend_channel(mode, top.a, top.a, bottom.a, bottom.a)};
}

// Each pairing of flat and varied blocks has its own loop.
INLINE void blend_in_mode(Tile *restrict canvas, const Tile *restrict layer, Blend mode,
                          float opacity) {
    FOR_EACH_BLOCK(block, layer->varied & canvas->varied)
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(canvas, block, i,
                         blend_colors(mode, load_pixels(layer, block, i), opacity,
                                      load_pixels(canvas, block, i)));
    FOR_EACH_BLOCK(block, layer->varied & ~canvas->varied) {
        const vcolor bottom = flat_color(canvas, block);
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(canvas, block, i,
                         blend_colors(mode, load_pixels(layer, block, i), opacity, bottom));
    }
    FOR_EACH_BLOCK(block, drawn_blocks(layer) & ~layer->varied & canvas->varied) {
        const vcolor top = flat_color(layer, block);
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(canvas, block, i,
                         blend_colors(mode, top, opacity, load_pixels(canvas, block, i)));
    }
    for (int i = 0; i < TILE_BLOCKS; i += LANES)
        store_flats(canvas, i,
                    blend_colors(mode, load_flats(layer, i), opacity, load_flats(canvas, i)));
    canvas->varied |= layer->varied;
}

static void blend(Tile *canvas, const Tile *layer, Blend mode, float opacity) {
    if (mode == BLEND_NORMAL && opacity == 1) // the usual case gets code of its own
        blend_in_mode(canvas, layer, BLEND_NORMAL, 1);
    else
        blend_in_mode(canvas, layer, mode, opacity);
}

// `cover` is the share of the pixel that the blend acts on, which includes the layer's shadow.
INLINE vcolor blend_as_godot(Blend mode, vcolor top, vf cover, float opacity, vcolor bottom) {
    top = color_scale(top, V(opacity));
    if (mode == BLEND_GODOT_SUB) { // it takes the square of its alpha from the backdrop's
        const vf kept = v_saturate(1.0f - top.a * top.a / v_max(bottom.a, FLT_MIN));
        return color_scale(blend_colors(BLEND_SUBTRACT, top, 1, bottom), kept);
    }
    return color_add(mode == BLEND_GODOT_MUL ? color_multiply(top, bottom) : top,
                     color_scale(bottom, 1.0f - v_max(cover * opacity, top.a)));
}

INLINE vcolor blend_as_engine(const BlendedLayer *blended, vcolor top, vf cover, vcolor bottom) {
    if (blended->blend == BLEND_BY_EQUATION)
        return blend_by_equation(blended->equation, top, blended->cover ? &cover : NULL,
                                 blended->opacity, bottom);
    return blend_as_godot(blended->blend, top, cover, blended->opacity, bottom);
}

NOINLINE void blend_tile_as_engine(Tile *canvas, const Tile *layer, const BlendedLayer *blended,
                                   TileJob job) {
    Tile own_cover;
    const Tile *cover = blended->cover ? &own_cover : layer;
    if (blended->cover)
        shade(blended->cover,
              (TileJob){job.x, job.y, job.wanted & blocks_in(blended->cover->bounds, job.x, job.y),
                        .exhaustive = job.exhaustive},
              &own_cover);
    const uint32_t varied = job.wanted & (canvas->varied | layer->varied | cover->varied);
    FOR_EACH_BLOCK(block, varied)
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(canvas, block, i,
                         blend_as_engine(blended, block_color(layer, block, i),
                                         block_color(cover, block, i).a,
                                         block_color(canvas, block, i)));
    for (int i = 0; i < TILE_BLOCKS; i += LANES)
        store_flats(canvas, i,
                    blend_as_engine(blended, load_flats(layer, i), load_flats(cover, i).a,
                                    load_flats(canvas, i)));
    canvas->varied |= varied;
}

static void inspect(const BlendedLayer *blended, TileJob job, const Tile *own) {
    const Inspector inspector = blended->shading.inspector;
    const PixelWarnings found = inspector.inspect(
        inspector.state, &(Inspection){job, KERNEL(ISA), own, *blended->pixel_warnings});
    if (found)
        *blended->pixel_warnings |= found;
}

static bool blend_stack(const Stack *stack, PremulColor background, TileJob job, Tile *tile,
                        bool is_empty);

// An empty tile has not been written yet, not even with the background. Returns whether it still
// is.
INLINE bool blend_layers(const BlendedLayer *const *next, const BlendedLayer *const *end,
                         PremulColor background, TileJob job, Tile *tile, bool is_empty) {
    const Backdrop so_far = {tile, job.below};
    Tile above;
    for (; next < end; next++) {
        const BlendedLayer *blended = *next;
        const uint32_t wanted = touches_tile(blended->shading.bounds, job)
                                    ? job.wanted & blocks_in(blended->shading.bounds, job.x, job.y)
                                    : 0;
        if (!wanted)
            continue;
        if (progress_is_cancelled())
            break;
        if (blended->inner) {
            is_empty = blend_stack(blended->inner, background, job, tile, is_empty);
            continue;
        }
        // On nothing, the modes before subtracting give the layer itself.
        Tile *own = is_empty && background.a == 0 && blended->opacity == 1 &&
                            blended->blend < BLEND_SUBTRACT
                        ? tile
                        : &above;
        if (own == &above && is_empty)
            fill_tile(tile, background);
        const TileJob part = {job.x, job.y, wanted, job.exhaustive,
                              own == &above && job.below ? &so_far : job.below};
        shade(&blended->shading, part, own);
        if (blended->shading.inspector.inspect && job.below)
            inspect(blended, part, own);
        if (blended->blend > BLEND_SUBTRACT)
            blend_tile_as_engine(tile, &above, blended, part);
        else if (own == &above)
            blend(tile, &above, blended->blend, blended->opacity);
        is_empty = false;
    }
    return is_empty;
}

static bool blend_stack(const Stack *stack, PremulColor background, TileJob job, Tile *tile,
                        bool is_empty) {
    const BlendedLayer *const *next = stack->layers, *const *end = next + stack->count;
    if (stack->row_starts) {
        const Box tiles = tiles_of(stack->bounds);
        const int row = floor_div(job.y, TILE);
        const bool is_listed = row >= tiles.y0 && row < tiles.y1;
        next = stack->by_row + (is_listed ? stack->row_starts[row - tiles.y0] : 0);
        end = stack->by_row + (is_listed ? stack->row_starts[row - tiles.y0 + 1] : 0);
    }
    return blend_layers(next, end, background, job, tile, is_empty);
}

void KERNEL(shade_stack)(const void *state, TileJob job, Tile *tile) {
    const Stack *stack = state;
    if (blend_stack(stack, stack->background, job, tile, true))
        fill_tile(tile, stack->background);
}

void KERNEL(shade_growing_stack)(const void *state, TileJob job, Tile *tile) {
    const GrowingStack *growing = state;
    const Stack *stack = &growing->stack;
    const int place = job.y / TILE * tiles_of(stack->bounds).x1 + job.x / TILE;
    TileProgress *progress = &growing->progress[place];
    if (progress->update != growing->update)
        *progress = (TileProgress){growing->update, .is_empty = true};
    progress->is_empty =
        blend_layers(stack->layers + progress->layers, stack->layers + stack->count,
                     stack->background, job, &growing->tiles[place], progress->is_empty);
    progress->layers = stack->count;
    if (progress->is_empty)
        fill_tile(tile, stack->background);
    else
        *tile = growing->tiles[place];
}

INLINE vf share_kept(bool inverts, vf mask_alpha) {
    return v_saturate(inverts ? 1.0f - mask_alpha : mask_alpha);
}

void KERNEL(shade_masked)(const void *state, TileJob job, Tile *tile) {
    const Masking *masking = state;
    const bool inverts = masking->inverts;
    Tile mask;
    job.below = NULL; // what looks cut off may be hidden by the mask
    shade(&masking->mask, job, &mask);
    uint32_t open = mask.varied, whole = 0;
    for (int i = 0; i < TILE_BLOCKS; i += LANES) {
        const vf kept = share_kept(inverts, v_load(mask.flat[ALPHA] + i));
        open |= v_lanes(v_gt(kept, 0.0f)) << i;
        whole |= v_lanes(v_not(v_lt(kept, 1.0f))) << i;
    }
    job.wanted &= open;
    if (!job.wanted) {
        fill_tile(tile, (PremulColor){0});
        return;
    }
    shade(&masking->layer, job, tile);
    const uint32_t varied = tile->varied | (mask.varied & drawn_blocks(tile));
    FOR_EACH_BLOCK(block, varied & mask.varied)
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(tile, block, i,
                         color_scale(block_color(tile, block, i),
                                     share_kept(inverts, v_load(mask.pixels[block][ALPHA] + i))));
    FOR_EACH_BLOCK(block, varied & ~mask.varied & ~whole) {
        const vf kept = share_kept(inverts, V(mask.flat[ALPHA][block]));
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(tile, block, i, color_scale(load_pixels(tile, block, i), kept));
    }
    for (int i = 0; i < TILE_BLOCKS; i += LANES)
        store_flats(
            tile, i,
            color_scale(load_flats(tile, i), share_kept(inverts, v_load(mask.flat[ALPHA] + i))));
    tile->varied = varied;
}
