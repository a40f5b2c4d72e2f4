// The Godot project that a shader lies in.
#pragma once

#include "shader/compilation.h"
#include "shader/interface.h"

// The folder of the nearest project.godot, from the shader's own upwards. False if there is none.
bool find_project(const char *shader_path, Path *folder);
// That of the Godot which wrote the shader's project, or DIALECT_BY_FILE if none says.
Dialect project_dialect(Compilation *compilation);
