// The preview's work: frames of its scenes, as the page has tuned them. It writes no files.
#pragma once

#include "draw/render/renderer.h"
#include "programs/preview/catalog.h"
#include "programs/preview/knobs.h"

// What the page asks for.
typedef struct Wish {
    Subject *subject;
    int frame;
    const char *variant; // the first stands in for one that the scene lacks
    Buffer overrides;    // "PATH=VALUE", each ending with NUL; those of no knob are passed over
} Wish;

// The clip that was last drawn, kept for its next frame.
typedef struct Take {
    Buffer key; // what it was made from; empty if there is none
    arc_scene *scene;
    Buffer tunings;                 // those of the page's overrides that it has
    arc_clip *plain, *tuned;        // without them, and with them
    Knobs plain_knobs, tuned_knobs; // the second only if the clips differ
    Picture picture;
    Renderer renderer;
} Take;

// Zero it, then set the first three members. Any thread may use it.
typedef struct Studio {
    Catalog catalog;
    Machine machine;
    double scale;
    Lock lock;
    Take take;
} Studio;

// A number that changes when one of the scene's files is saved.
int studio_version(Studio *studio, Subject *subject);
// Adds a line of JSON, and then the frame's pixels unless that has an error.
void studio_answer(Studio *studio, const Wish *wish, Buffer *out);
void studio_free(Studio *studio);
