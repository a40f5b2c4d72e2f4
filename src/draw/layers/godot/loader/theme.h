// What a Control does not override, it takes from the themes above it, the project's, or Godot's
// own.
#pragma once

#include "draw/layers/godot/loader/loader.h"

// For a model that has all of its nodes.
void apply_themes(Loader *loader);
