// The Godot project that a shader lies in.
#pragma once

#include "godot/project.h"
#include "shader/compilation.h"

// That of the nearest project.godot, from the shader's own folder upwards. Its settings are NULL if
// there is none.
const GodotProject *find_project(Compilation *compilation);
