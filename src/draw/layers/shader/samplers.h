// What a scene gives a sampler: a picture, a gradient or noise, and how it is read.
#pragma once

#include "base/files/assets.h"
#include "draw/kernel/layer_context.h"
#include "draw/kernel/texture.h"
#include "draw/layers/shader/noise.h"
#include "shader/interface.h"
#include "shader/machine/program.h"

typedef struct SamplerValue {
    double presence; // not a field: the reader makes it NaN if the scene leaves the sampler out
    Texture *image;
    List gradient;
    Noise noise;
    int shape;
    int filter, repeat, mipmaps; // -1 if not given
    bool is_imported, is_data;   // not fields; the second is a picture that is not in sRGB

    const Texture *made; // of the noise; not a field
} SamplerValue;

extern const FieldTable SAMPLER_TABLE;

static inline bool sampler_is_set(const SamplerValue *value) {
    return value->image || value->gradient.count > 0 || is_given(value->noise.seed);
}

// Also as {}, which asks for plain white or for what the hint says.
static inline bool sampler_is_given(const SamplerValue *value) {
    return value && is_given(value->presence);
}

// Puts the picture as Godot imports it in place of the value's own, unless that lies in no project.
bool sampler_import(SamplerValue *value, Assets *assets, arc_error *error);
// Where the scene and the shader leave it open, has the picture read as its .meta of Unity's says.
bool sampler_follow_meta(SamplerValue *value, Hints hints, Assets *assets, arc_error *error);
// These two return false when out of memory or cancelled. Once for a clip: finds its noise and its
// levels.
bool sampler_settle(SamplerValue *value, Hints hints, Assets *assets, Arena *arena);
// For a frame. `value` is NULL if the scene has none; the hints then say what it reads.
bool sampler_bind(const SamplerValue *value, Hints hints, Conventions conventions,
                  const LayerContext *context, Binding *binding);
