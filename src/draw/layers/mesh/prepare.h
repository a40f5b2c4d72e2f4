// Sets a mesh up for its kernel.
#pragma once

#include "draw/layers/mesh/mesh.h"

// The context's local coordinates are the layer's. It fails as a layer's `prepare` does, and keeps
// nothing of the mesh but its textures and its shader.
bool mesh_prepare(const Mesh *mesh, const LayerContext *context, Shading *shading);
