// Choosing the parts of one clip. Its runs of layers are drawn alone, joined where that is cheaper
// or where rounding would show, and cut or made wipes.
#pragma once

#include "jobs/atlas/parts/runs.h"
#include "jobs/atlas/wipes/wipe.h"

typedef struct ChosenPart {
    FrameList frames;
    const Wipe *wipe;   // in their place, or NULL
    Misfit misfit;      // with --smooth, if it moves
    const char *layers; // the name of the first that moves; NULL if it is of the whole sprite
} ChosenPart;

// A zeroed ClipSplit is ready to use.
typedef struct ClipSplit {
    Buffer parts; // ChosenPart, bottom first; none if the clip cannot be split
    Box box;      // of all its frames
    Arena arena;
    Atlas drawn[MAX_RUNS]; // they own the pixels
} ClipSplit;

// For a clip whose whole frames `atlas` has collected. Free the split either way.
bool split_clip(const Atlas *atlas, const QueuedClip *queued, ClipSplit *split, arc_error *error);
void split_free(ClipSplit *split);
