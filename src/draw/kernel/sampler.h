// A texture stretched over a layer's rect.
#pragma once

#include "draw/kernel/layer_context.h"
#include "draw/kernel/texture.h"
#include "picture/color/color_space.h"

typedef enum Filter { FILTER_LINEAR, FILTER_NEAREST } Filter;

#define FILTER_FIELD(Struct)                                                                       \
    {                                                                                              \
        FIELD(Struct, filter, CHOICE, "`nearest` keeps the pixels of an enlarged image square."),  \
            CHOICES("linear", "nearest")                                                           \
    }

typedef struct SamplerAxis {
    Slope slope;
    float at_origin;   // texel centres are whole numbers
    float first, last; // the texels that it keeps to
    bool repeats;      // those come round again, and otherwise the outermost go on
    int taps;          // spread over `spread` texels, to average a shrunken image
    float spread;
    float sharpness; // of the blend from one texel to the next
} SamplerAxis;

typedef struct Sampler {
    Picture level;
    const uint32_t *decode_table; // light_by_level(), or NULL to take levels as they are

    SamplerAxis x, y;
    Box aligned; // if not empty, the image lies pixel for pixel in this box of the output
} Sampler;

static inline const uint32_t *decode_table_for(const LayerContext *context) {
    return context->is_linear ? light_by_level() : NULL;
}
// A lasting texture, with smaller levels that are means of light. Without memory for them, it
// raises the context's fault and gives the texture itself.
const Texture *with_levels_of_light(const Texture *texture, bool is_art,
                                    const LayerContext *context);

Sampler sampler_make(const Texture *texture, int filter, const LayerContext *context);
// `density` is texels for each local unit along `axis`. Which texels is left to the caller.
SamplerAxis sampler_axis(const LayerContext *context, Vec2 axis, double density, int filter,
                         int max_taps);
