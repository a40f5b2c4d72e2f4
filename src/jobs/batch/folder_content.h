// Telling the scenes in a folder from the other JSON that gathers there.
#pragma once

#include "base/files/path.h"
#include "scene/document/node.h"

typedef enum Content {
    CONTENT_SCENE,   // perhaps a faulty one
    CONTENT_PARAMS,  // params alone, for scenes to include
    CONTENT_BROKEN,  // not JSON, so it may be meant as a scene
    CONTENT_OURS,    // what arclight itself writes: atlas metadata, cues, results or the schema
    CONTENT_FOREIGN, // another program's atlas or cues
    CONTENT_OTHER,
} Content;

Content content_of(const Node *root);
// Fails only when out of memory.
bool content_of_file(const char *path, Content *content, arc_error *error);
// Whether a search for scenes should look into a folder.
bool may_hold_scenes(const char *folder);
