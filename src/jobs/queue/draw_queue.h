// Draws every frame of a queue and hands it on. With enough frames each thread takes whole ones;
// with few, the threads share each frame.
#pragma once

#include "jobs/queue/frame_queue.h"
#include "picture/picture.h"

typedef struct Frame {
    const QueuedClip *queued;
    int item;   // in the queue
    int index;  // among the clip's frames in the queue
    int number; // in the clip
    Picture picture;
    Box changed; // since this worker's last frame
    Box step;    // with `finds_steps`: what differs from the clip's item before
    int worker;
    int threads; // that this frame may use
} Frame;

typedef bool FrameTask(void *context, const Frame *frame, arc_error *error);

typedef struct DrawOptions {
    FrameTask *work;   // optional; on any worker
    FrameTask *finish; // optional; after it, on the same worker, in order
    void *context;
    bool premultiply;
    bool finds_steps;
    bool is_quiet;      // gives no warnings, since another pass will
    bool skips_drawing; // the tasks need no picture
} DrawOptions;

// Workers are numbered below batch->threads.
bool draw_queue(const arc_batch *batch, const FrameQueue *queue, DrawOptions options,
                arc_error *error);
