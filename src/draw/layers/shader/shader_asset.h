// Loading a shader: from its own file, or from that which a material of Unity's names.
#pragma once

#include "draw/layers/shader/uniforms.h"
#include "shader/compilation.h"

// A file is another asset with other options, which the type keeps a copy of. Its content is a
// ShaderAsset. NULL when out of memory.
const AssetType *shader_asset_type(Assets *assets, const ShaderOptions *options);

// A shader of Godot 4, compiled for the polygons of a mesh.
extern const AssetType MESH_SHADER_ASSET;
// The content of that, for code that is in no file of its own. NULL on failure.
ShaderAsset *mesh_shader_from(const SourceFile *code, Assets *assets, arc_error *warning,
                              arc_error *error);

// Gives a sampler the picture that the shader's material has for it, if any.
bool take_material_texture(const ShaderAsset *asset, const char *name, SamplerValue *value,
                           arc_error *error);
