// Compiles a user's shader:
//
//     file → preprocess → rewrite to GLSL → glslang → SPIR-V → lower to a graph → assemble
#pragma once

#include "shader/shader.h"

// The shader starts with only its `dialect` and `is_for_meshes`. Its arena must be freed in any
// case.
bool shader_compile(const SourceFile *file, Assets *assets, Shader *shader, arc_error *warning,
                    arc_error *error);
