#pragma once

#include "draw/layers/shader/state.h"

// Gives a face's uniforms the tables of this frame: see shader/graph/cells.h. False when out of
// memory.
bool make_cell_tables(const ShaderState *state, const LayerContext *context,
                      const SplitShader *split, Face *face);
