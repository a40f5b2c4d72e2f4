#include "jobs/queue/frame_queue.h"

#include <stdio.h>

static int list_frames(const arc_batch *batch, const arc_clip *clip, const List *golden,
                       int *frames) {
    int count = 0;
    if (golden) {
        const double *listed = LIST_ITEMS(golden, double);
        for (int i = 0; i < golden->count; i++) {
            // Past the end they mean the last frame, so a clip that has shrunk is still checked.
            const int frame = min_int((int)listed[i], clip->timeline.frames - 1);
            if (count == 0 || frames[count - 1] != frame)
                frames[count++] = frame;
        }
        return count;
    }
    for (int frame = 0; frame < clip->timeline.frames; frame++)
        if (frame_choice_has(&batch->frame_choice, frame))
            frames[count++] = frame;
    return count;
}

static bool choose_frames(const arc_batch *batch, unsigned flags, FrameQueue *queue,
                          QueuedClip *queued) {
    const arc_clip *clip = queued->clip;
    const List *golden = &clip_settings(clip)->golden_frames;
    const bool has_choice = batch->frame_choice.ranges.size > 0;
    queued->count = clip->timeline.frames;
    // A still is the same at every frame, so every choice includes it.
    if (queued->count == 1 || !(has_choice || ((flags & ONLY_GOLDEN_FRAMES) && golden->count > 0)))
        return true;
    int *frames = arena_alloc(&queue->arena, (size_t)queued->count, sizeof *frames);
    if (!frames)
        return false;
    queued->frames = frames;
    queued->count = list_frames(batch, clip, has_choice ? NULL : golden, frames);
    if (queued->count == 0 && !(flags & SHARD_NOTHING)) {
        arc_error warning;
        fail(&warning, ARC_OK, clip->scene->path,
             "%s is left out, since it has none of the chosen frames", clip->name);
        hint(&warning, "its last is %d", clip->timeline.frames - 1);
        batch_warn(batch, &warning);
    }
    return true;
}

static double playing_fps(const QueuedClip *queued) {
    const int gap = queued->count > 1 ? queued_frame(queued, 1) - queued_frame(queued, 0) : 1;
    for (int i = 2; queued->frames && i < queued->count; i++)
        if (queued_frame(queued, i) - queued_frame(queued, i - 1) != gap)
            return queued->clip->timeline.fps;
    return queued->clip->timeline.fps / gap;
}

// Shards take frames, or clips, in turn, which evens out both their number and their cost.
bool queue_make(const arc_batch *batch, unsigned flags, FrameQueue *queue, arc_error *error) {
    *queue = (FrameQueue){0};
    if (batch->suite.size > 0) {
        fail(error, ARC_BAD_INPUT, NULL, "this batch is a suite, which only a check takes");
        return hint(error, "load scenes with arc_batch_load");
    }
    if (batch->loose.wanted > 0) {
        fail(error, ARC_BAD_INPUT, NULL,
             "this batch holds loose pictures, which only an atlas takes");
        return hint(error, "load it without the option `pictures`");
    }
    queue->clips =
        arena_alloc(&queue->arena, (size_t)batch_clip_count(batch), sizeof *queue->clips);
    if (!queue->clips)
        return fail_memory(error);
    const int shards = flags & SHARD_NOTHING ? 1 : batch->options.shard_count;
    int until_turn = (batch->options.shard - 1) % shards;
    for (int i = 0; i < batch_clip_count(batch); i++) {
        QueuedClip queued = {batch_clip(batch, i), .step = 1, .first_item = queue->total};
        if (!choose_frames(batch, flags, queue, &queued))
            return fail_memory(error);
        const int units = flags & SHARD_BY_CLIP ? queued.count > 0 : queued.count;
        const int taken = units > until_turn ? (units - until_turn - 1) / shards + 1 : 0;
        if (!(flags & SHARD_BY_CLIP))
            queued = (QueuedClip){queued.clip, queued.frames, until_turn,
                                  shards,      taken,         .first_item = queue->total};
        if (taken > 0) {
            queued.fps = playing_fps(&queued);
            queue->clips[queue->clip_count++] = queued;
            queue->total += queued.count;
        }
        until_turn = (int)(until_turn + (int64_t)taken * shards - units);
    }
    return true;
}

const QueuedClip *queue_clip_of(const FrameQueue *queue, int item) {
    int low = 0, high = queue->clip_count - 1;
    while (low < high) {
        const int middle = (low + high + 1) / 2;
        if (queue->clips[middle].first_item <= item)
            low = middle;
        else
            high = middle - 1;
    }
    return &queue->clips[low];
}

void queue_free(FrameQueue *queue) {
    arena_free(&queue->arena);
}

FrameName frame_name(const arc_clip *clip, int frame) {
    FrameName name;
    if (clip->files)
        snprintf(name.text, sizeof name.text, "%s", clip->files[frame].name);
    else if (clip->timeline.frames > 1)
        snprintf(name.text, sizeof name.text, "%s_%04d", clip->name, frame);
    else
        snprintf(name.text, sizeof name.text, "%s", clip->name);
    return name;
}

FrameName item_name(const FrameQueue *queue, int item) {
    const QueuedClip *queued = queue_clip_of(queue, item);
    return frame_name(queued->clip, queued_frame(queued, item - queued->first_item));
}

bool frame_path(const char *folder, const char *name, Path *path, arc_error *error) {
    return path_format(path, error, "%s%s%s.png", folder, *path_name(folder) ? "/" : "", name);
}
