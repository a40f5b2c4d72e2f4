// A shader that is named in place of a scene gets a scene of one layer, whose id is its name.
#pragma once

#include "draw/layers/shader/shader_asset.h"
#include "importers/importer.h"

enum { BARE_SHADER_SIDE = 256, BARE_SHADER_SECONDS = 2 };

// Compiles it, or finds it among the assets. `dialect` is a name, or NULL to go by the file.
const ShaderAsset *bare_shader_get(const arc_scene *scene, const char *dialect,
                                   const char *common_path, arc_error *error);
const char *dialect_name(Dialect dialect);

// Shadertoy ignores alpha, so its shaders often leave it 0. Other modes show colour without it.
static inline bool needs_opaque(const Shader *shader) {
    return shader->lacks_alpha && shows_only_by_alpha(shader);
}

bool add_shader_template(arc_scene *scene, const arc_template_options *options, Buffer *out,
                         arc_error *error);
// Its type, and its range if it has one.
void describe_uniform(Buffer *out, Dialect dialect, const Uniform *uniform);
