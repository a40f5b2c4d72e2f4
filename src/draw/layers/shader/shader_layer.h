// A user's own shader, as a layer.
#pragma once

#include "draw/layers/layer.h"
#include "draw/layers/shader/uniforms.h"

typedef struct ShaderLayer {
    Layer layer;
    int dialect; // -1 if not given
    const CommonFile *common;
    const ShaderAsset *shader;
    Record uniforms;
    SamplerValue image;
    Color color;
    double samples;
    int filter;
    int opaque; // -1 if not given
} ShaderLayer;

extern const LayerType SHADER_LAYER;
