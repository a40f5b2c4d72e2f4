// The scenes of a batch and of the project around it, by their files and their names.
#pragma once

#include "jobs/batch/batch.h"

// Set the first two members.
typedef struct SceneIndex {
    const arc_batch *batch;
    const char *golden; // the folder
    Arena arena;
    Map by_identity, by_name;
    bool is_indexed, has_searched;
    int folders_entered;
} SceneIndex;

// The files of one name that may be scenes.
typedef struct Namesake {
    struct Namesake *next;
    const char *path;
    const arc_scene *scene; // if it is in the batch
    enum { UNREAD, IS_SCENE, IS_NOT } state;
} Namesake;

// Lists the batch's scenes, unless that has been done. Returns false when out of memory.
bool scene_index_start(SceneIndex *index);
// The batch's scene at a path, or NULL.
const arc_scene *scene_index_find(const SceneIndex *index, const char *path);
// The first call searches the project's folders.
bool scene_index_namesakes(SceneIndex *index, const char *name, Namesake **first, arc_error *error);
void scene_index_free(SceneIndex *index);
