// A wipe is a part in which each pixel is always a mix of its empty colour and its full one.
// It is stored as those two pictures and a map; docs/smooth.md has the format.
#pragma once

#include "jobs/atlas/wipes/recording.h"

// The two pictures lie in `box`, on the sprite's canvas. The map is as wide, and has its curves
// below.
typedef struct Wipe {
    Picture empty, full, map;
    Box box;
} Wipe;

// What is known of a part before it is drawn again.
typedef struct WipeSource {
    const Atlas *atlas;
    const QueuedClip *queued; // the whole sprite
    const NodeRange *nodes;   // NULL for all
    const FrameList *frames;
} WipeSource;

// Whether its frames allow one, which is quick to tell.
Misfit wipe_judge_frames(WipeSource source);
// Draws it at many values between its frames. If it fits, `wipe` has memory from `arena`.
bool wipe_fit(WipeSource source, Arena *arena, Wipe *wipe, Misfit *misfit, arc_error *error);
// Why a part keeps its frames, for people.
const char *misfit_text(Misfit misfit);
