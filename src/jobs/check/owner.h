// Finding the scene that a golden's label names, also after it has moved.
#pragma once

#include "jobs/batch/batch.h"
#include "jobs/check/label.h"

// What is known of the scenes, in the batch and around it. Set the first two members.
typedef struct Owners {
    const arc_batch *batch;
    const char *golden; // the folder
    Arena arena;
    Map by_identity, by_name;
    bool is_indexed, has_searched;
    int folders_entered;
} Owners;

typedef enum SceneLocation { IN_BATCH, ELSEWHERE, GONE, UNCERTAIN } SceneLocation;

typedef struct Owner {
    SceneLocation is;
    const arc_scene *scene; // if IN_BATCH
    const char *path;       // if ELSEWHERE; it lives as long as the label and the Owners
    bool has_moved;         // the label's source is gone, so only its name was looked for
} Owner;

// For a label that names a scene. `likely`, unless NULL, is preferred among links to one file.
bool owner_find(Owners *owners, const Label *label, const arc_scene *likely, Owner *owner,
                arc_error *error);
void owners_free(Owners *owners);
