// The files that scenes name, each decoded once for each type. A zeroed Assets is ready to use.
#pragma once

#include "base/files/inputs.h"

struct Assets;

// What a file can be read as: a picture, another scene, and so on.
typedef struct AssetType {
    const char *noun, *example; // for messages
    // Returns NULL on failure. It may fill in `warning`, which starts empty, and get other assets.
    void *(*load)(struct Assets *assets, const char *path, arc_error *warning, arc_error *error);
    void (*free)(void *content);
    bool takes_patterns; // a name that is no file's may stand for several, which it gets itself
    bool holds_paths;    // so that a link to it from another folder has another meaning
    // Optional, if a scene in `folder` has more ways to name one than by its path.
    bool (*locate)(struct Assets *assets, const char *folder, const char *name, Path *path,
                   arc_error *error);
    // In place of `load`, for a type that opens a larger struct.
    void *(*load_as)(const struct AssetType *type, struct Assets *assets, const char *path,
                     arc_error *warning, arc_error *error);
} AssetType;

typedef struct Asset {
    struct Asset *next;
    const AssetType *type;
    void *content;
    arc_error *warning; // or NULL
} Asset;

// What is made from values alone, such as noise. All scenes and threads share it.
typedef struct GeneratedAssets {
    Lock lock;
    Map by_key;
    Arena arena;
} GeneratedAssets;

typedef struct Assets {
    Inputs *inputs; // unless NULL, it is told of every path
    Asset *first;
    Map by_path, by_identity; // one file may have many paths
    bool is_frozen;           // a new path fails, so that any number of threads may get the others
    GeneratedAssets made;
} Assets;

// The content, which lives until assets_free, or NULL on failure.
const void *assets_get(Assets *assets, const AssetType *type, const char *path, arc_error *error);
// What has been loaded or provided under that path, or NULL.
const void *assets_find(const Assets *assets, const AssetType *type, const char *path);
// Lets `path` stand for content that is in no file, and takes that over. Fails if it is NULL.
bool assets_provide(Assets *assets, const AssetType *type, const char *path, void *content,
                    arc_error *error);
void assets_free(Assets *assets);
