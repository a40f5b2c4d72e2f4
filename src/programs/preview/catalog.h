// The scenes and shaders that the preview offers, as its folders hold them at the moment.
#pragma once

#include "programs/preview/watched_scene.h"

// Zero it, then set the first three members. Any thread may use it.
typedef struct Catalog {
    const char *const *paths;     // of files and folders; the list ends with NULL
    const char *const *overrides; // for every watched scene
    bool is_recursive;
    Lock lock;
    Arena arena;
    Map files;      // all that were ever seen, by path
    Buffer watched; // pointers, by number
} Catalog;

// Makes the first list, and fails for a path that gives nothing.
bool catalog_start(Catalog *catalog, arc_error *error);
// Lists them anew, as a JSON document. A path keeps its number, so a request need not name a file.
void add_catalog_json(Catalog *catalog, Buffer *out);
// NULL if none has had that number.
WatchedScene *catalog_watched_scene(Catalog *catalog, int number);
void catalog_free(Catalog *catalog);
