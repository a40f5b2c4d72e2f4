// A user's own shader, as a layer.
#pragma once

#include "draw/layers/layer.h"
#include "draw/layers/shader/shader_asset.h"

typedef struct ShaderLayer {
    Layer layer;
    int dialect; // -1 if not given
    const SourceFile *common;
    const char *entry;
    List keywords; // its offset is 0 if it is not given

    const ShaderAsset *shader;
    Record uniforms;
    SamplerValue image;
    Color color;
    double samples;
    int filter, opaque, mesh; // -1 if not given

} ShaderLayer;

extern const LayerType SHADER_LAYER;
