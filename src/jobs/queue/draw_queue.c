#include "jobs/queue/draw_queue.h"

#include "base/aligned.h"
#include "base/parallel.h"
#include "draw/render/renderer.h"
#include "picture/color/premultiply.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct Worker {
    alignas(64) Renderer renderer; // on cache lines of its own
    Picture picture, premultiplied, before;
    Frame frame;
} Worker;

typedef struct QueueDrawing {
    const arc_batch *batch;
    const FrameQueue *queue;
    DrawOptions options;
    Worker *workers;
    int threads_per_frame;
    atomic_int done;
    Arena arena;
    _Atomic PixelWarnings **pixel_warnings; // by queued clip and layer
} QueueDrawing;

static bool make_room_for_pixel_warnings(QueueDrawing *drawing) {
    const FrameQueue *queue = drawing->queue;
    drawing->pixel_warnings =
        arena_alloc(&drawing->arena, (size_t)queue->clip_count, sizeof *drawing->pixel_warnings);
    for (int i = 0; drawing->pixel_warnings && i < queue->clip_count; i++) {
        drawing->pixel_warnings[i] =
            arena_alloc(&drawing->arena, (size_t)queue->clips[i].clip->layer_count,
                        sizeof **drawing->pixel_warnings);
        if (!drawing->pixel_warnings[i])
            return false;
    }
    return drawing->pixel_warnings != NULL;
}

static void gather_pixel_warnings(QueueDrawing *drawing, const QueuedClip *queued,
                                  const Renderer *renderer) {
    _Atomic PixelWarnings *all = drawing->pixel_warnings[queued - drawing->queue->clips];
    for (int i = 0; i < queued->clip->layer_count; i++)
        if (renderer->tree.pixel_warnings[i] & ~all[queued->clip->layers[i].original])
            all[queued->clip->layers[i].original] |= renderer->tree.pixel_warnings[i];
}

static void warn_of_layer(const arc_batch *batch, const arc_clip *clip, int layer,
                          PixelWarnings pixel_warnings) {
    for (PixelWarning pixel_warning = 0; pixel_warning < PIXEL_WARNING_COUNT; pixel_warning++) {
        if (pixel_warnings & pixel_warning_bit(pixel_warning)) {
            arc_error warning;
            pixel_warning_describe(pixel_warning, clip->scene->path, &warning);
            clip_blame_layer(clip, layer, &warning);
            batch_warn(batch, &warning);
        }
    }
}

// In the queue's order, whatever the threads did, and once for all variants of a scene.
static void give_pixel_warnings(const QueueDrawing *drawing) {
    const QueuedClip *clips = drawing->queue->clips;
    PixelWarnings told[MAX_LAYERS_IN_ALL];
    for (int i = 0; i < drawing->queue->clip_count; i++) {
        const arc_clip *clip = clips[i].clip;
        if (i == 0 || clip->scene != clips[i - 1].clip->scene)
            memset(told, 0, sizeof told);
        for (int layer = 0; layer < clip->layer_count; layer++) {
            warn_of_layer(drawing->batch, clip, layer,
                          drawing->pixel_warnings[i][layer] & ~told[layer]);
            told[layer] |= drawing->pixel_warnings[i][layer];
        }
    }
}

static void free_pictures(Worker *worker) {
    picture_free(&worker->picture);
    picture_free(&worker->premultiplied);
    picture_free(&worker->before);
}

static bool start_clip(const QueueDrawing *drawing, Worker *worker, const arc_clip *clip,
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
    worker->renderer.cpu = (CpuOptions){drawing->batch->isa, .threads = drawing->threads_per_frame};
    return renderer_start(&worker->renderer, clip, worker->picture, is_new_size, error);
}

static bool draw(QueueDrawing *drawing, Worker *worker, int number, arc_error *error) {
    Frame *frame = &worker->frame;
    Renderer *renderer = &worker->renderer;
    const arc_clip *clip = frame->queued->clip;
    if (renderer->tree.clip != clip && !start_clip(drawing, worker, clip, error))
        return false;
    if (!renderer_draw(renderer, number, error))
        return false;
    gather_pixel_warnings(drawing, frame->queued, renderer);
    frame->changed = box_union(frame->changed, renderer->changed);
    frame->picture = drawing->options.premultiply ? worker->premultiplied : worker->picture;
    if (drawing->options.premultiply)
        picture_copy_premultiplied(&worker->premultiplied, &worker->picture, frame->changed,
                                   clip->is_linear);
    return true;
}

// Drawing the frame before is cheap beside encoding, and spares the workers waiting for each other.
static bool draw_with_step(QueueDrawing *drawing, Worker *worker, arc_error *error) {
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
    QueueDrawing *drawing = context;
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
    const QueueDrawing *drawing = context;
    return drawing->options.finish(drawing->options.context, &drawing->workers[worker].frame,
                                   error);
}

// Threads share a very large frame, since each worker needs a picture of its own.
static int worker_count(const arc_batch *batch, const FrameQueue *queue) {
    const int64_t max_pixels = 1 << 26; // of all workers together
    int count = min_int(queue->total, batch->threads);
    for (int i = 0; i < queue->clip_count; i++)
        count = min_int(count, (int)(max_pixels / ((int64_t)queue->clips[i].clip->width *
                                                   queue->clips[i].clip->height)));
    return max_int(count, 1);
}

bool draw_queue(const arc_batch *batch, const FrameQueue *queue, DrawOptions options,
                arc_error *error) {
    const int count = worker_count(batch, queue);
    QueueDrawing drawing = {batch, queue, options, aligned_new((size_t)count, sizeof(Worker)),
                            .threads_per_frame = batch->threads / count};
    if (!drawing.workers)
        return fail_memory(error);
    for (int i = 0; i < count; i++)
        drawing.workers[i] = (Worker){0};
    const bool succeeded = (make_room_for_pixel_warnings(&drawing) || fail_memory(error)) &&
                           parallel_for(count, queue->total, work_on_item,
                                        options.finish ? finish_item : NULL, &drawing, error) &&
                           progress_report(queue->total, queue->total, error);
    for (int i = 0; i < count; i++) {
        renderer_free(&drawing.workers[i].renderer);
        free_pictures(&drawing.workers[i]);
    }
    aligned_free(drawing.workers);
    if (succeeded && !options.is_quiet)
        give_pixel_warnings(&drawing);
    arena_free(&drawing.arena);
    return succeeded;
}
