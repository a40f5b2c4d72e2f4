// The preview's work: frames of its scenes, as the page has tuned them. It writes no files.
#pragma once

#include "draw/render/renderer.h"
#include "programs/preview/catalog.h"
#include "programs/preview/controls.h"

// What the page asks for.
typedef struct FrameRequest {
    WatchedScene *watched;
    int frame;
    const char *variant; // the first stands in for one that the scene lacks
    Buffer overrides;    // "PATH=VALUE", each ending with NUL; those of no control are passed over
} FrameRequest;

// The clip that was last drawn, kept for its next frame.
typedef struct CachedClip {
    Buffer key; // what it was made from; empty if there is none
    arc_scene *scene;
    Buffer tunings;                          // those of the page's overrides that it has
    arc_clip *plain, *tuned;                 // without them, and with them
    Controls plain_controls, tuned_controls; // the second only if the clips differ
    Picture picture;
    Renderer renderer;
} CachedClip;

// Zero it, then set the first three members. Any thread may use it.
typedef struct Previewer {
    Catalog catalog;
    CpuOptions cpu;
    double scale;
    Lock lock;
    CachedClip cached;
} Previewer;

// A number that changes when one of the scene's files is saved.
int previewer_version(Previewer *previewer, WatchedScene *watched);
// Adds a line of JSON, and then the frame's pixels unless that has an error.
void previewer_answer(Previewer *previewer, const FrameRequest *frame_request, Buffer *out);
void previewer_free(Previewer *previewer);
