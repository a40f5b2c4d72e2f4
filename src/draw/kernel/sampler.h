// A texture stretched over a layer's rect.
#pragma once

#include "draw/kernel/layer_context.h"
#include "draw/kernel/texture.h"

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
    SamplerAxis x, y;
    Box aligned; // if not empty, the image lies pixel for pixel in this box of the output
} Sampler;

Sampler sampler_make(const Texture *texture, int filter, const LayerContext *context);
// `density` is texels for each local unit along `axis`. Which texels is left to the caller.
SamplerAxis sampler_axis(const LayerContext *context, Vec2 axis, double density, int filter,
                         int max_taps);
