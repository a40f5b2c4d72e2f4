// Compiles a user's shader:
//
//     file → tokens → preprocess → parse and check → lower each stage to a graph → assemble
#pragma once

#include "shader/compilation.h"
#include "shader/shader.h"

// The shader starts zeroed. It must be freed in any case.
bool shader_compile(const SourceFile *file, const ShaderOptions *options, Assets *assets,
                    Shader *shader, arc_error *warning, arc_error *error);
void shader_free(Shader *shader);
