// What a scene gives a sampler: a picture, a gradient or noise, and how it is read.
#pragma once

#include "layers/shader/noise.h"
#include "layers/stage.h"
#include "layers/texture.h"
#include "shader/interface.h"
#include "shader/program.h"

typedef struct SamplerValue {
    struct GpuPicture *image;
    List gradient;
    Noise noise;
    int shape;
    int filter, repeat, mipmaps; // -1 if not given
    const Texture *made;         // of the noise; not a field
} SamplerValue;

extern const Table SAMPLER_TABLE;

static inline bool sampler_is_set(const SamplerValue *value) {
    return value->image || value->gradient.count > 0 || is_given(value->noise.seed);
}

// These two return false when out of memory. Once for a clip: makes its noise and its levels.
bool sampler_settle(SamplerValue *value, Hints hints, Arena *arena);
// For a frame. `value` is NULL if the scene has none; the hints then say what it reads.
bool sampler_bind(const SamplerValue *value, Hints hints, const Stage *stage, Binding *binding);
