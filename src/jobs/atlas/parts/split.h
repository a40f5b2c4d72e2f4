// Choosing the parts of one clip. Its runs of layers are drawn alone, joined where that is cheaper
// or where rounding would show, and cut.
#pragma once

#include "jobs/atlas/parts/frame_list.h"
#include "jobs/atlas/parts/runs.h"

// A zeroed ClipSplit is ready to use.
typedef struct ClipSplit {
    Buffer parts; // FrameList, bottom first; none if the clip stays as it is
    Arena arena;
    Atlas drawn[MAX_RUNS]; // they own the pixels
} ClipSplit;

// For a clip whose whole frames `atlas` has collected. Free the split either way.
bool split_clip(const Atlas *atlas, const QueuedClip *queued, ClipSplit *split, arc_error *error);
void split_free(ClipSplit *split);
