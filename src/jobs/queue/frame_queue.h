// The frames that one job handles, as a single numbered queue across all clips. A place
// in the queue is an item.
#pragma once

#include "base/files/path.h"
#include "jobs/batch/batch.h"

// A clip's part of the queue.
typedef struct QueuedClip {
    const arc_clip *clip;
    const int *frames; // NULL when they are 0, 1, 2...
    int skip, step;    // a shard takes every step'th of them
    int count;
    int first_item;
    double fps; // lower than the clip's if it takes every n'th frame
} QueuedClip;

typedef struct FrameQueue {
    Arena arena;
    QueuedClip *clips; // none is empty
    int clip_count;
    int total;
} FrameQueue;

enum QueueFlags {
    SHARD_BY_CLIP = 1,      // a clip's frames stay together
    SHARD_NOTHING = 2,      // the work of all shards
    ONLY_GOLDEN_FRAMES = 4, // unless the batch has its own choice of frames
};

bool queue_make(const arc_batch *batch, unsigned flags, FrameQueue *queue, arc_error *error);
const QueuedClip *queue_clip_of(const FrameQueue *queue, int item);
void queue_free(FrameQueue *queue);

// The clip's number for the index'th of its frames in the queue.
static inline int queued_frame(const QueuedClip *queued, int index) {
    const int position = queued->skip + index * queued->step;
    return queued->frames ? queued->frames[position] : position;
}

static inline bool queued_loops(const QueuedClip *queued) {
    return queued->clip->timeline.loop != LOOP_NONE;
}

// SCENE[_VARIANT][_FRAME], or a loose picture's own name
typedef struct FrameName {
    char text[4096];
} FrameName;
FrameName frame_name(const arc_clip *clip, int frame);
FrameName item_name(const FrameQueue *queue, int item);
// FOLDER/NAME.png
bool frame_path(const char *folder, const char *name, Path *path, arc_error *error);
