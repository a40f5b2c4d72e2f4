// The frames that one job handles, as a single numbered queue across all clips.
#pragma once

#include "base/path.h"
#include "batch/batch.h"

// A clip's part of the queue.
typedef struct Entry {
    const arc_clip *clip;
    const int *frames; // NULL when they are 0, 1, 2...
    int skip, step;    // a shard takes every step'th of them
    int count;
    int first_item;
    double fps; // lower than the clip's if it takes every n'th frame
} Entry;

typedef struct Plan {
    Arena arena;
    Entry *entries; // none is empty
    int entry_count;
    int total;
} Plan;

enum PlanFlags {
    SHARD_BY_CLIP = 1,      // a clip's frames stay together
    SHARD_NOTHING = 2,      // the work of all shards
    ONLY_GOLDEN_FRAMES = 4, // unless the batch has its own selection
};

bool plan_make(const arc_batch *batch, unsigned flags, Plan *plan, arc_error *error);
const Entry *plan_entry(const Plan *plan, int item);
void plan_free(Plan *plan);

// The clip's number for the entry's index'th frame.
static inline int entry_frame(const Entry *entry, int index) {
    const int position = entry->skip + index * entry->step;
    return entry->frames ? entry->frames[position] : position;
}

static inline bool entry_loops(const Entry *entry) {
    return entry->clip->timeline.loop != LOOP_NONE;
}

// SCENE[_VARIANT][_FRAME]
typedef struct FrameName {
    char text[4096];
} FrameName;
FrameName frame_name(const arc_clip *clip, int frame);
FrameName item_name(const Plan *plan, int item);
// FOLDER/NAME.png
bool frame_path(const char *folder, const char *name, Path *path, arc_error *error);
