// Where two states of a mesh can differ.
#pragma once

#include "draw/layers/mesh/state.h"

// A CompareTile, for any instruction set.
uint32_t compare_meshes(const void *before, const void *after, TileJob job);
