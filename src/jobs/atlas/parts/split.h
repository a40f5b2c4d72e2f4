// Choosing the parts of one clip. Its runs of layers are drawn alone, joined where that is cheaper
// or where rounding would show, and cut.
#pragma once

#include "jobs/atlas/parts/reel.h"
#include "jobs/atlas/parts/runs.h"

// A zeroed Split is ready to use.
typedef struct Split {
    Buffer parts; // Reel, bottom first; none if the clip stays as it is
    Arena arena;
    Atlas drawn[MOST_RUNS]; // they own the pixels
} Split;

// For a clip whose whole frames `atlas` has collected. Free the split either way.
bool split_clip(const Atlas *atlas, const QueuedClip *queued, Split *split, arc_error *error);
void split_free(Split *split);
