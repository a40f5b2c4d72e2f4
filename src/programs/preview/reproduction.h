// How to get the picture on screen without the preview.
#pragma once

#include "base/json_writer.h"
#include "draw/compile/clip.h"

typedef struct Reproduction {
    const arc_clip *clip;
    int frame;
    const char *const *overrides; // of the command line, as typed; the list ends with NULL
    const Buffer *tunings;        // the page's: "PATH=VALUE", each ending with NUL
    const Map *excluded;          // as in Controls
} Reproduction;

// Adds two texts: "flags" for `render`, and "json" for a new variant of the scene.
void add_reproduction_json(const Reproduction *reproduction, JsonWriter *json);
