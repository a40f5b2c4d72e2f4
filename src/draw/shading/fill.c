#include "draw/shading/fill.h"

bool fill_prepare(Color color, const Texture *image, int filter, const Stage *stage,
                  Shading *shading) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_fill);
    FillState *state = arena_alloc(stage->arena, 1, sizeof *state);
    if (!state)
        return false;
    *state = (FillState){stage_placement(stage), .color = paint_of(color)};
    if (image)
        state->sampler = sampler_make(image, filter, stage);
    *shading = (Shading){kernels, state, .bounds = stage_bounds(stage, 0)};
    return true;
}
