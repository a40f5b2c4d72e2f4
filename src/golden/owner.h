// Whose a golden is. Its name cannot say: hp_bar.png may be the scene hp_bar, a variant that hp
// once had, or another folder's hp. So --update labels each golden with its scene's name, and with
// the way from the golden to the scene's file. Version 1.0 wrote the name alone.
#pragma once

#include "base/output.h"
#include "batch/batch.h"
#include "image/picture.h"

typedef struct Label {
    int width, height;              // 0 if the file is not a PNG
    char scene[MAX_NAME_BYTES + 1]; // "" without a label, or with one that another name came with
    Path source;                    // from the working folder; "" if the label has none
    bool is_picture;                // it was approved from a suite, and `source` is that picture
} Label;

bool label_read(const char *golden, Label *label, arc_error *error);
bool golden_save(Changes *changes, const char *path, const Picture *picture, const arc_scene *scene,
                 int threads, arc_error *error);

// The file of a suite's picture as it is, but for its label.
bool golden_copy(Changes *changes, const char *path, const char *picture, arc_error *error);

// What is known of the scenes, in the batch and around it. Set the first two members.
typedef struct Owners {
    const arc_batch *batch;
    const char *golden; // the folder
    Arena arena;
    Map by_identity, by_name;
    bool is_indexed, has_searched, has_seen_all;
    int folders_entered;
} Owners;

typedef enum Whereabouts { IN_BATCH, ELSEWHERE, GONE, UNCERTAIN } Whereabouts;

typedef struct Owner {
    Whereabouts is;
    const arc_scene *scene; // if IN_BATCH
    const char *path;       // if ELSEWHERE; it lives as long as the label and the Owners
    bool has_moved;         // the label's source is gone, so only its name was looked for
} Owner;

// For a label that names a scene. `likely`, unless NULL, is preferred among links to one file.
bool owner_find(Owners *owners, const Label *label, const arc_scene *likely, Owner *owner,
                arc_error *error);
void owners_free(Owners *owners);
