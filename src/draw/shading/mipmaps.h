// The smaller levels of a texture as GPUs make them: in straight alpha, with sides rounded down.
#pragma once

#include "base/arena.h"
#include "draw/shading/texture.h"

// Gives a texture of one level all the rest, still empty. False when out of memory.
bool mipmaps_add(Texture *texture, Arena *arena);
// Each texel is the mean of those that it covers.
void mipmaps_average(const Texture *texture);
// With the wide blur that Godot 3 gives the screen's. `scratch` is as large as the second level.
void mipmaps_blur(const Texture *texture, uint32_t *scratch);
