// Finding the scene that a golden's label names, also after it has moved.
#pragma once

#include "jobs/batch/batch.h"
#include "jobs/check/label.h"
#include "jobs/check/scene_index.h"

typedef enum SceneLocation { IN_BATCH, ELSEWHERE, GONE, UNCERTAIN } SceneLocation;

typedef struct Owner {
    SceneLocation is;
    const arc_scene *scene; // if IN_BATCH
    const char *path;       // if ELSEWHERE; it lives as long as the label and the SceneIndex
    bool has_moved;         // the label's source is gone, so only its name was looked for
} Owner;

// For a label that names a scene. `likely`, unless NULL, is preferred among links to one file.
bool owner_find(SceneIndex *scene_index, const Label *label, const arc_scene *likely, Owner *owner,
                arc_error *error);
