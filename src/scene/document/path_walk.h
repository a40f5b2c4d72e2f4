// Paths into a document, as --set, variants, "follow" and expressions write them:
// "layers.0.size", "stamina.amount", "animation.frames".
#pragma once

#include "scene/document/document.h"

enum { PATH_BYTES = sizeof((arc_error *)NULL)->field };

// A path, followed part of the way.
typedef struct PathWalk {
    Document *document;
    Route route;
    const Node *node; // at the end of the route
    const char *rest; // of the path
    arc_error *error; // its place is left to the caller
} PathWalk;

typedef struct Word {
    char text[PATH_BYTES];
} Word;

// Up to the first dot.
Word first_word(const char *path);
// What follows the first `length` bytes and their dot.
const char *path_after(const char *path, size_t length);

// Goes to the object whose id opens the path, or else stays at the root.
bool walk_start(PathWalk *walk, Document *document, const char *path, arc_error *error);
// Enters an item of the list that it has reached, by its number or its id.
bool walk_into_item(PathWalk *walk);
// Enters the member or item of that index.
bool walk_enter(PathWalk *walk, int index);
// Starts, and goes on until the path ends or names a member that is missing.
bool walk_path(PathWalk *walk, Document *document, const char *path, arc_error *error);
