// The faces of a mesh that a user's shader places and colours.
#pragma once

#include "draw/layers/mesh/state.h"

// Each polygon adds two at most. It fails as a layer's `prepare` does.
bool add_shaded_faces(const Mesh *mesh, Affine canvas_to_output, const LayerContext *context,
                      bool may_take_shortcuts, MeshState *state);
