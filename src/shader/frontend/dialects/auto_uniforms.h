// The uniforms of plain GLSL that other players fill in by their names, such as glslViewer's
// u_frame. Unlike the built-ins of dialects.c they stay uniforms, so a scene may set them too.
#pragma once

#include "shader/compilation.h"
#include "shader/shader.h"

// Finds them among the shader's uniforms, and gives their constant parts to `defaults`.
void find_auto_uniforms(Compilation *compilation, Shader *shader, uint32_t *defaults);
// Fills them in from the rest of the host's numbers.
void apply_auto_uniforms(const Shader *shader, uint32_t *numbers);
