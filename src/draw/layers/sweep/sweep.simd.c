#include "draw/layers/sweep/sweep.h"

#include "draw/kernel/fan_kernel.h"
#include "draw/kernel/sampler_kernel.h"

INLINE vcolor wipe_shader(const void *state, vpoint p, vmask *varies) {
    const SweepState *sweep = state;
    const Side start = side_of(&sweep->start, p, is_partial(&sweep->removed) ? varies : NULL);
    const vf removed = wedge_cover(&sweep->start, start, &sweep->removed, p, varies);
    const vf cover = rect_cover(&sweep->place, p, varies);
    return color_add(color_scale(color_of(sweep->color), (1.0f - removed) * cover),
                     color_scale(color_of(sweep->wiped_color), removed * cover));
}

void KERNEL(shade_sweep)(const void *state, TileJob job, Tile *tile) {
    const SweepState sweep =
        *(const SweepState *)state; // a copy, which stores to the tile cannot alias
    shade_tile(wipe_shader, &sweep, &sweep.place, job, tile);
    if (sweep.sampler.level.pixels)
        apply_texture(&sweep.sampler, &sweep.place, job, tile);
}
