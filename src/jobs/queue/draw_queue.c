#include "jobs/queue/draw_queue.h"

#include "base/aligned.h"
#include "base/parallel.h"
#include "draw/render/renderer.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct Worker {
    alignas(64) Renderer renderer; // on cache lines of its own
    Picture picture, premultiplied, before;
    Frame frame;
} Worker;

typedef struct Drawing {
    const arc_batch *batch;
    const FrameQueue *queue;
    DrawOptions options;
    Worker *workers;
    int threads_per_frame;
    atomic_int done;
    Arena arena;
    _Atomic Remarks **remarks; // by queued clip and layer
} Drawing;

static bool make_room_for_remarks(Drawing *drawing) {
    const FrameQueue *queue = drawing->queue;
    drawing->remarks =
        arena_alloc(&drawing->arena, (size_t)queue->clip_count, sizeof *drawing->remarks);
    for (int i = 0; drawing->remarks && i < queue->clip_count; i++) {
        drawing->remarks[i] = arena_alloc(
            &drawing->arena, (size_t)queue->clips[i].clip->layer_count, sizeof **drawing->remarks);
        if (!drawing->remarks[i])
            return false;
    }
    return drawing->remarks != NULL;
}

static void gather_remarks(Drawing *drawing, const QueuedClip *queued, const Renderer *renderer) {
    _Atomic Remarks *all = drawing->remarks[queued - drawing->queue->clips];
    for (int i = 0; i < queued->clip->layer_count; i++)
        if (renderer->tree.remarks[i] & ~all[queued->clip->layers[i].original])
            all[queued->clip->layers[i].original] |= renderer->tree.remarks[i];
}

static void warn_of_layer(const arc_batch *batch, const arc_clip *clip, int layer,
                          Remarks remarks) {
    for (Remark remark = 0; remark < REMARK_COUNT; remark++) {
        if (remarks & remark_bit(remark)) {
            arc_error warning;
            remark_describe(remark, clip->scene->path, &warning);
            clip_blame_layer(clip, layer, &warning);
            batch_warn(batch, &warning);
        }
    }
}

// In the queue's order, whatever the threads did, and once for all variants of a scene.
static void tell_remarks(const Drawing *drawing) {
    const QueuedClip *clips = drawing->queue->clips;
    Remarks told[MAX_LAYERS_IN_ALL];
    for (int i = 0; i < drawing->queue->clip_count; i++) {
        const arc_clip *clip = clips[i].clip;
        if (i == 0 || clip->scene != clips[i - 1].clip->scene)
            memset(told, 0, sizeof told);
        for (int layer = 0; layer < clip->layer_count; layer++) {
            warn_of_layer(drawing->batch, clip, layer, drawing->remarks[i][layer] & ~told[layer]);
            told[layer] |= drawing->remarks[i][layer];
        }
    }
}

static void free_pictures(Worker *worker) {
    picture_free(&worker->picture);
    picture_free(&worker->premultiplied);
    picture_free(&worker->before);
}

static bool start_clip(const Drawing *drawing, Worker *worker, const arc_clip *clip,
                       arc_error *error) {
    const bool is_new_size =
        worker->picture.width != clip->width || worker->picture.height != clip->height;
    if (is_new_size) {
        free_pictures(worker);
        if (!picture_create(&worker->picture, clip->width, clip->height, error) ||
            (drawing->options.finds_steps &&
             !picture_create(&worker->before, clip->width, clip->height, error)) ||
            (drawing->options.premultiply &&
             !picture_create(&worker->premultiplied, clip->width, clip->height, error)))
            return false;
    }
    worker->renderer.machine =
        (Machine){drawing->batch->isa, .threads = drawing->threads_per_frame};
    return renderer_start(&worker->renderer, clip, worker->picture, is_new_size, error);
}

static bool draw(Drawing *drawing, Worker *worker, int number, arc_error *error) {
    Frame *frame = &worker->frame;
    Renderer *renderer = &worker->renderer;
    const arc_clip *clip = frame->queued->clip;
    if (renderer->tree.clip != clip && !start_clip(drawing, worker, clip, error))
        return false;
    if (!renderer_draw(renderer, number, error))
        return false;
    gather_remarks(drawing, frame->queued, renderer);
    frame->changed = box_union(frame->changed, renderer->changed);
    frame->picture = drawing->options.premultiply ? worker->premultiplied : worker->picture;
    if (drawing->options.premultiply)
        picture_copy_premultiplied(&worker->premultiplied, &worker->picture, frame->changed);
    return true;
}

// Drawing the frame before is cheap beside encoding, and spares the workers waiting for each other.
static bool draw_with_step(Drawing *drawing, Worker *worker, arc_error *error) {
    Frame *frame = &worker->frame;
    const bool has_step = drawing->options.finds_steps && frame->index > 0;
    if (has_step) {
        if (!draw(drawing, worker, queued_frame(frame->queued, frame->index - 1), error))
            return false;
        picture_copy(&worker->before, &worker->picture);
    }
    if (!draw(drawing, worker, frame->number, error))
        return false;
    frame->step = has_step ? picture_changed_box(&worker->before, &worker->picture)
                           : picture_box(&worker->picture);
    return true;
}

static bool work_on_item(void *context, int worker_index, int item, arc_error *error) {
    Drawing *drawing = context;
    Worker *worker = &drawing->workers[worker_index];
    const QueuedClip *queued = queue_clip_of(drawing->queue, item);
    const int index = item - queued->first_item;
    worker->frame = (Frame){queued,
                            item,
                            index,
                            queued_frame(queued, index),
                            .worker = worker_index,
                            .threads = drawing->threads_per_frame};
    return (drawing->options.skips_drawing || draw_with_step(drawing, worker, error)) &&
           (!drawing->options.work ||
            drawing->options.work(drawing->options.context, &worker->frame, error)) &&
           progress_report(++drawing->done, drawing->queue->total, error);
}

static bool finish_item(void *context, int worker, int item, arc_error *error) {
    (void)item;
    const Drawing *drawing = context;
    return drawing->options.finish(drawing->options.context, &drawing->workers[worker].frame,
                                   error);
}

// Threads share a very large frame, since each worker needs a picture of its own.
static int worker_count(const arc_batch *batch, const FrameQueue *queue) {
    const int64_t most_pixels = 1 << 26; // of all workers together
    int count = min_int(queue->total, batch->threads);
    for (int i = 0; i < queue->clip_count; i++)
        count = min_int(count, (int)(most_pixels / ((int64_t)queue->clips[i].clip->width *
                                                    queue->clips[i].clip->height)));
    return max_int(count, 1);
}

bool draw_queue(const arc_batch *batch, const FrameQueue *queue, DrawOptions options,
                arc_error *error) {
    const int count = worker_count(batch, queue);
    Drawing drawing = {batch, queue, options, aligned_new((size_t)count, sizeof(Worker)),
                       .threads_per_frame = batch->threads / count};
    if (!drawing.workers)
        return fail_memory(error);
    for (int i = 0; i < count; i++)
        drawing.workers[i] = (Worker){0};
    const bool succeeded = (make_room_for_remarks(&drawing) || fail_memory(error)) &&
                           parallel_for(count, queue->total, work_on_item,
                                        options.finish ? finish_item : NULL, &drawing, error) &&
                           progress_report(queue->total, queue->total, error);
    for (int i = 0; i < count; i++) {
        renderer_free(&drawing.workers[i].renderer);
        free_pictures(&drawing.workers[i]);
    }
    aligned_free(drawing.workers);
    if (succeeded && !options.is_quiet)
        tell_remarks(&drawing);
    arena_free(&drawing.arena);
    return succeeded;
}
