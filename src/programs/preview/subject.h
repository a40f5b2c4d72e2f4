// A scene that the preview shows. It is read when it is first wanted, and again after each save.
#pragma once

#include "scene/document/scene.h"

// Zero it, then set the first two members. It must stay in place.
typedef struct Subject {
    const char *path;
    const char *const *overrides; // "PATH=VALUE"; the list ends with NULL
    int version;                  // counts the readings
    arc_scene *scene;             // NULL if the last one failed
    arc_error error;              // of that
    arc_error warning;
    double retry_at; // on the steady clock, after a fault; else 0
    Inputs inputs;
    Assets assets;
} Subject;

bool subject_is_current(const Subject *subject);
// No clip of its old scene may be left.
void subject_read(Subject *subject);
// Has it read again once a fault may be mended, although that is in no file that it has read.
void subject_note_fault(Subject *subject, const arc_error *error);
void subject_free(Subject *subject);
