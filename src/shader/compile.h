// Compiles a user's shader:
//
//     file → tokens → preprocess → parse and check → lower each stage to a graph → assemble
#pragma once

#include "shader/shader.h"

// The shader starts with only its `dialect` and `is_for_meshes`. Its arena must be freed in any
// case. `common` is a file that comes before the shader's own, or NULL.
bool shader_compile(const SourceFile *common, const SourceFile *file, Assets *assets,
                    Shader *shader, arc_error *warning, arc_error *error);
