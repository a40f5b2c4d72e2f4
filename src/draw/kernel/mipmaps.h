// The smaller levels of a texture.
#pragma once

#include "base/arena.h"
#include "draw/kernel/texture.h"

// For art: gives a texture of one level all the rest, with sides rounded up, and with a filter that
// minds alpha. False when out of memory.
bool mipmaps_make_for_art(Texture *texture, Arena *arena);

// Gives a texture smaller levels of its own, of the same sizes, whose texels are means of light.
// Those of art are filtered as above, and others as on a GPU. False when out of memory.
bool mipmaps_remake_of_light(Texture *texture, bool is_art, Arena *arena);

// The rest makes them as GPUs do: in straight alpha, with sides rounded down.

// Gives a texture of one level all the rest, still empty. False when out of memory.
bool mipmaps_add(Texture *texture, Arena *arena);
// Each texel is the mean of those that it covers.
void mipmaps_average(const Texture *texture);
// As Godot imports them: each is the mean of 2×2, and an odd last row or column is left out.
void mipmaps_halve(const Texture *texture);
// With the wide blur that Godot 3 gives the screen's. `scratch` is as large as the second level.
void mipmaps_blur(const Texture *texture, bool is_linear, uint32_t *scratch);
// As Godot 4's Forward+ does: each is halved, and then blurred alike both ways. False when out of
// memory.
bool mipmaps_blur_evenly(const Texture *texture, bool is_linear);
