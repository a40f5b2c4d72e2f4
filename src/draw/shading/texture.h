// The pictures that layers read.
#pragma once

#include "base/files/assets.h"
#include "picture/picture.h"

enum { MAX_TEXTURE_LEVELS = 21 };

// Each level is half the size of the one before, rounded up.
typedef struct Texture {
    Picture levels[MAX_TEXTURE_LEVELS];
    int level_count;
} Texture;

// Both give a Texture. A depth map has one level, as png_read_levels gives it.
extern const AssetType PICTURE_ASSET, DEPTH_ASSET;

// The content of a PICTURE_ASSET, from a copy of the pixels. NULL on failure.
Texture *texture_of(const Picture *picture, arc_error *error);
