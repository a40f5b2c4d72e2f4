#include "draw/layers/image/image.h"

#include "draw/kernel/sampler_kernel.h"

// How much of a pixel each slice has. The shares add up to 1.
INLINE void share_out(const Slice *slices, vf at, float pixels_per_unit, bool antialias,
                      vf *shares) {
    vf before = V(0.0f);
    for (int i = 0; i < SLICES_ACROSS; i++) {
        const vf up_to_end = antialias ? v_saturate(0.5f + (slices[i].end - at) * pixels_per_unit)
                                       : v_step(v_lt(at, slices[i].end));
        shares[i] = v_max(up_to_end - before, 0.0f);
        before = up_to_end;
    }
}

INLINE vcolor sample_slices(const SlicedState *sliced, vpoint p) {
    const Placement *place = &sliced->fill.place;
    const Slices *slices = &sliced->slices;
    vf across[SLICES_ACROSS], down[SLICES_ACROSS];
    share_out(slices->columns, slope_at(place->x, p), place->pixels_per_x, place->antialias,
              across);
    share_out(slices->rows, slope_at(place->y, p), place->pixels_per_y, place->antialias, down);
    vcolor sum = color_of((PremulColor){0});
    for (int row = 0; row < SLICES_ACROSS; row++) {
        for (int column = 0; column < SLICES_ACROSS; column++) {
            const vf share = across[column] * down[row];
            if (v_any(v_gt(share, 0.0f)))
                sum = color_add(sum, color_scale(sample_axes(&slices->picture, slices->decode_table,
                                                             &slices->columns[column].texels,
                                                             &slices->rows[row].texels, p, true),
                                                 share));
        }
    }
    return sum;
}

void KERNEL(shade_sliced)(const void *state, TileJob job, Tile *tile) {
    const SlicedState *sliced = state;
    KERNEL(shade_fill)(&sliced->fill, job, tile);
    const uint32_t drawn = drawn_blocks(tile);
    FOR_EACH_BLOCK(block, drawn)
        for (int i = 0; i < BLOCK_PIXELS; i += LANES)
            store_pixels(tile, block, i,
                         color_multiply(block_color(tile, block, i),
                                        sample_slices(sliced, pixel_centres(&sliced->fill.place,
                                                                            job, block, i))));
    tile->varied = drawn;
}
