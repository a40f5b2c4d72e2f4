// Draws every frame of a plan and hands it on. With enough frames each thread takes whole ones;
// with few, the threads share each frame.
#pragma once

#include "image/picture.h"
#include "queue/frame_queue.h"

typedef struct Frame {
    const Entry *entry;
    int item;   // in the plan
    int index;  // in the entry
    int number; // in the clip
    Picture picture;
    Box changed; // since this worker's last frame
    Box step;    // if the run finds steps: what differs from the entry's frame before
    int worker;
    int threads; // that this frame may use
} Frame;

typedef bool FrameTask(void *context, const Frame *frame, arc_error *error);

typedef struct Run {
    FrameTask *work;   // optional; on any worker
    FrameTask *finish; // optional; after it, on the same worker, in order
    void *context;
    bool premultiply;
    bool finds_steps;
    bool is_quiet;      // gives no warnings, since another run will
    bool skips_drawing; // the tasks need no picture
} Run;

// Workers are numbered below batch->threads.
bool run_plan(const arc_batch *batch, const Plan *plan, Run run, arc_error *error);
