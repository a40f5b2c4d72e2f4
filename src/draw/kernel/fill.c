#include "draw/kernel/fill.h"

bool fill_prepare(Color color, const Texture *image, int filter, const LayerContext *context,
                  Shading *shading) {
    static ShadeTile *const kernels[] = KERNEL_TABLE(shade_fill);
    FillState *state = arena_alloc(context->arena, 1, sizeof *state);
    if (!state)
        return false;
    *state = (FillState){placement_of(context), .color = premul_of(color, context->is_linear)};
    if (image)
        state->sampler = sampler_make(image, filter, context);
    *shading = (Shading){kernels, state, .bounds = rect_bounds(context, 0)};
    return true;
}
