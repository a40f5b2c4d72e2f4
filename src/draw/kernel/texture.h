// The pictures that layers read.
#pragma once

#include "base/arena.h"
#include "picture/picture.h"

enum { MAX_TEXTURE_LEVELS = 21 };

// Each level is half the size of the one before.
typedef struct Texture {
    Picture levels[MAX_TEXTURE_LEVELS];
    int level_count;
    const uint32_t *float_texels; // or NULL; see Binding
    const struct Svg *svg;        // that it is a picture of, or NULL
} Texture;
