// A scene that the preview shows. It is read when it is first wanted, and again after each save.
#pragma once

#include "scene/document/scene.h"

// Zero it, then set the first two members. It must stay in place.
typedef struct WatchedScene {
    const char *path;
    const char *const *overrides; // "PATH=VALUE"; the list ends with NULL
    int version;                  // counts the readings
    arc_scene *scene;             // NULL if the last one failed
    arc_error error;              // of that
    arc_error warning;
    double retry_at; // on the steady clock, after a fault; else 0
    Inputs inputs;
    Assets assets;
} WatchedScene;

bool watched_scene_is_current(const WatchedScene *watched);
// No clip of its old scene may be left.
void watched_scene_read(WatchedScene *watched);
// Has it read again once a fault may be mended, although that is in no file that it has read.
void watched_scene_note_fault(WatchedScene *watched, const arc_error *error);
void watched_scene_free(WatchedScene *watched);
