// The pictures that scenes name, each decoded once. A zeroed Assets is ready to use.
#pragma once

#include "base/inputs.h"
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
    Texture texture;
    arc_error *warning; // or NULL
} Asset;

typedef struct Assets {
    Inputs *inputs; // unless NULL, it is told of every path
    Asset *first;
    // For textures, and for depth maps. One file may have many paths.
    Map by_path[2], by_identity[2];
} Assets;

// NULL on failure. The result lives until assets_free.
const Texture *assets_texture(Assets *assets, const char *path, arc_error *error);
const DepthMap *assets_depth(Assets *assets, const char *path, arc_error *error);
void assets_free(Assets *assets);
