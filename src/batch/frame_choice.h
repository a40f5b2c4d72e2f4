// A choice of frames: "5", "0:29", "10:", "0:600:50", or several with commas between.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef struct Selection {
    Buffer ranges; // none chooses every frame
    int highest;   // that was written out
} Selection;

// NULL chooses every frame.
bool selection_parse(const char *text, Selection *selection, arc_error *error);
bool selection_has(const Selection *selection, int frame);
