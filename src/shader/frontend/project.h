// The Godot project that a shader lies in.
#pragma once

#include "shader/compilation.h"
#include "shader/interface.h"

// Reads the nearest project.godot, from the shader's own folder upwards, or returns NULL. It gives
// the dialect of the Godot that wrote it, or DIALECT_BY_FILE if it does not say.
const Dialect *find_project(Compilation *compilation, Path *folder);
