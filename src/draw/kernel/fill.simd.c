#include "draw/kernel/fill.h"

#include "draw/kernel/sampler_kernel.h"

INLINE vcolor fill_color(const void *state, vpoint p, vmask *varies) {
    const FillState *fill = state;
    return color_scale(color_of(fill->color), rect_cover(&fill->place, p, varies));
}

void KERNEL(shade_fill)(const void *state, TileJob job, Tile *tile) {
    const FillState fill = *(const FillState *)state; // a copy, which the tile cannot alias
    shade_tile(fill_color, &fill, &fill.place, job, tile);
    if (fill.sampler.level.pixels)
        apply_texture(&fill.sampler, &fill.place, job, tile);
}
