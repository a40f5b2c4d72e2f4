// The pictures that scenes name, each decoded once. A zeroed Assets is ready to use.
#pragma once

#include "image/picture.h"

enum { MAX_TEXTURE_LEVELS = 21 };

// Each level is half the size of the one before, rounded up.
typedef struct Texture {
    Picture levels[MAX_TEXTURE_LEVELS];
    int level_count;
} Texture;

// As png_read_levels gives it.
typedef Picture DepthMap;

typedef struct Asset {
    struct Asset *next;
    bool is_depth;
    Texture texture;
    char path[];
} Asset;

typedef struct Assets {
    Asset *first;
} Assets;

// NULL on failure. The result lives until assets_free.
const Texture *assets_texture(Assets *assets, const char *path, arc_error *error);
const DepthMap *assets_depth(Assets *assets, const char *path, arc_error *error);
void assets_free(Assets *assets);
