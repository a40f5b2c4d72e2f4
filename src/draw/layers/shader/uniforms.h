// A shader as a scene's asset, with a field for each of its uniforms.
#pragma once

#include "draw/layers/shader/samplers.h"
#include "shader/shader.h"

// Whole numbers up to this are exact in a double, and any float that a shader means lies within it.
static const double LARGEST_UNIFORM = 1e15;

typedef struct ShaderAsset {
    Shader shader;
    Assets *assets;     // that it is one of
    bool is_in_project; // of Godot's, which imports its pictures
    FieldTable table;
    const Field **fields; // for each uniform; NULL for a built-in one
} ShaderAsset;

// Code that comes before a shader's own, as Shadertoy's Common tab does.
typedef struct CommonFile CommonFile;
extern const AssetType COMMON_FILE_ASSET;

// `common` may be NULL.
const AssetType *shader_asset_type(Dialect dialect, const CommonFile *common);
// A shader of Godot 4, compiled for the polygons of a mesh.
extern const AssetType MESH_SHADER_ASSET;
// The content of that, for code that is in no file of its own. NULL on failure.
ShaderAsset *mesh_shader_from(const SourceFile *code, Assets *assets, arc_error *warning,
                              arc_error *error);

// Called for each number of a uniform that the scene sets, and for each sampler in it. Either
// may be NULL.
typedef struct UniformVisitor {
    void (*number)(void *context, int index, uint32_t bits);
    // `value` is NULL if the scene has no place for it. Returns false to stop.
    bool (*sampler)(void *context, int index, SamplerValue *value, const Uniform *uniform);
    void *context;
} UniformVisitor;

bool visit_uniforms(const ShaderAsset *asset, const Record *values, UniformVisitor visitor);
