// The pictures that scenes name.
#pragma once

#include "base/files/assets.h"
#include "draw/kernel/texture.h"

// The content of each texture asset. Its first level is the decoded picture itself, unless it needs
// one of its own.
typedef struct TextureView {
    Texture texture;
    Picture own;
    Arena arena; // for the smaller levels
    const char *path;
    const char *difference; // from an engine's import, as the rest of a sentence; or NULL
} TextureView;

// `picture` must outlive it. These two fail when out of memory.
TextureView *texture_view_new(const Picture *picture, const char *path, arc_error *error);
bool texture_view_copy_first_level(TextureView *view, arc_error *error);
void texture_view_free(void *view);

extern const AssetType SVG_ASSET, GODOT_SVG_ASSET; // an Svg

// A file is decoded once, however it is used. Each of these gives a Texture that shows it:
extern const AssetType ART_TEXTURE;     // in sRGB, with smaller levels
extern const AssetType SAMPLER_TEXTURE; // as an engine loads it, with one level until it needs more
extern const AssetType DEPTH_TEXTURE;   // in one level, as picture_read_depth gives it

// Gives the content of a SAMPLER_TEXTURE the smaller levels of mipmaps.h. Any thread may call it.
// Returns false when out of memory.
bool sampler_texture_add_levels(Texture *texture);

// The content of an ART_TEXTURE, for pixels that outlive it. NULL on failure.
Texture *texture_of(const Picture *picture, arc_error *error);
