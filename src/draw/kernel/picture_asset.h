// The pictures that scenes name.
#pragma once

#include "base/files/assets.h"
#include "draw/kernel/texture.h"

// A file is decoded once, however it is used. Each of these gives a Texture that shows it:
extern const AssetType ART_TEXTURE;     // in sRGB, with smaller levels
extern const AssetType SAMPLER_TEXTURE; // as an engine loads it, with one level until it needs more
extern const AssetType DEPTH_TEXTURE;   // in one level, as picture_read_depth gives it

// Gives the content of a SAMPLER_TEXTURE the smaller levels of mipmaps.h. Any thread may call it.
// Returns false when out of memory.
bool sampler_texture_add_levels(Texture *texture);

// The content of an ART_TEXTURE, for pixels that outlive it. NULL on failure.
Texture *texture_of(const Picture *picture, arc_error *error);
