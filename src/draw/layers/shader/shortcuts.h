// Spares a shader's layer most of its work, and changes no pixel. See shader/graph/split.h.
#pragma once

#include "draw/layers/shader/state.h"

// Gives a prepared state the shortcuts that pay. Returns false when out of memory.
// Without the layer's cache to itself, a shader gets only native code.
bool take_shortcuts(ShaderState *state, const LayerContext *context, bool has_cache);
