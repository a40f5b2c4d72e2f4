// Compiles a user's shader:
//
//     file → preprocess → rewrite to GLSL → glslang → SPIR-V → lower to a graph → assemble
#pragma once

#include "shader/shader.h"

// The shader starts zeroed, and its arena must be freed in any case.
bool shader_compile(const char *path, Dialect dialect, Assets *assets, Shader *shader,
                    arc_error *warning, arc_error *error);
