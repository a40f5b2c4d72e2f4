#include "queue/draw_queue.h"

#include "base/parallel.h"
#include "render/renderer.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct Worker {
    alignas(64) Renderer renderer; // on cache lines of its own
    Picture picture, premultiplied, before;
    Frame frame;
} Worker;

typedef struct Runner {
    const arc_batch *batch;
    const Plan *plan;
    Run run;
    Worker *workers;
    int threads_per_frame;
    atomic_int done;
    Arena arena;
    _Atomic Remarks **remarks; // by entry and layer
} Runner;

static bool make_room_for_remarks(Runner *runner) {
    const Plan *plan = runner->plan;
    runner->remarks =
        arena_alloc(&runner->arena, (size_t)plan->entry_count, sizeof *runner->remarks);
    for (int i = 0; runner->remarks && i < plan->entry_count; i++) {
        runner->remarks[i] = arena_alloc(&runner->arena, (size_t)plan->entries[i].clip->layer_count,
                                         sizeof **runner->remarks);
        if (!runner->remarks[i])
            return false;
    }
    return runner->remarks != NULL;
}

static void gather_remarks(Runner *runner, const Entry *entry, const Renderer *renderer) {
    _Atomic Remarks *all = runner->remarks[entry - runner->plan->entries];
    for (int i = 0; i < entry->clip->layer_count; i++)
        if (renderer->tree.remarks[i] & ~all[entry->clip->layers[i].original])
            all[entry->clip->layers[i].original] |= renderer->tree.remarks[i];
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

// In the plan's order, whatever the threads did, and once for all variants of a scene.
static void tell_remarks(const Runner *runner) {
    const Entry *entries = runner->plan->entries;
    Remarks told[MAX_LAYERS_IN_ALL];
    for (int i = 0; i < runner->plan->entry_count; i++) {
        const arc_clip *clip = entries[i].clip;
        if (i == 0 || clip->scene != entries[i - 1].clip->scene)
            memset(told, 0, sizeof told);
        for (int layer = 0; layer < clip->layer_count; layer++) {
            warn_of_layer(runner->batch, clip, layer, runner->remarks[i][layer] & ~told[layer]);
            told[layer] |= runner->remarks[i][layer];
        }
    }
}

static void free_pictures(Worker *worker) {
    picture_free(&worker->picture);
    picture_free(&worker->premultiplied);
    picture_free(&worker->before);
}

static bool start_clip(const Runner *runner, Worker *worker, const arc_clip *clip,
                       arc_error *error) {
    const bool is_new_size =
        worker->picture.width != clip->width || worker->picture.height != clip->height;
    if (is_new_size) {
        free_pictures(worker);
        if (!picture_create(&worker->picture, clip->width, clip->height, error) ||
            (runner->run.finds_steps &&
             !picture_create(&worker->before, clip->width, clip->height, error)) ||
            (runner->run.premultiply &&
             !picture_create(&worker->premultiplied, clip->width, clip->height, error)))
            return false;
    }
    worker->renderer.machine = (Machine){runner->batch->isa, .threads = runner->threads_per_frame};
    return renderer_start(&worker->renderer, clip, worker->picture, is_new_size, error);
}

static bool draw(Runner *runner, Worker *worker, int number, arc_error *error) {
    Frame *frame = &worker->frame;
    Renderer *renderer = &worker->renderer;
    const arc_clip *clip = frame->entry->clip;
    if (renderer->tree.clip != clip && !start_clip(runner, worker, clip, error))
        return false;
    if (!renderer_draw(renderer, number, error))
        return false;
    gather_remarks(runner, frame->entry, renderer);
    frame->changed = box_union(frame->changed, renderer->changed);
    frame->picture = runner->run.premultiply ? worker->premultiplied : worker->picture;
    if (runner->run.premultiply)
        picture_copy_premultiplied(&worker->premultiplied, &worker->picture, frame->changed);
    return true;
}

// Drawing the frame before is cheap beside encoding, and spares the workers waiting for each other.
static bool draw_with_step(Runner *runner, Worker *worker, arc_error *error) {
    Frame *frame = &worker->frame;
    const bool has_step = runner->run.finds_steps && frame->index > 0;
    if (has_step) {
        if (!draw(runner, worker, entry_frame(frame->entry, frame->index - 1), error))
            return false;
        picture_copy(&worker->before, &worker->picture);
    }
    if (!draw(runner, worker, frame->number, error))
        return false;
    frame->step = has_step ? picture_changed_box(&worker->before, &worker->picture)
                           : picture_box(&worker->picture);
    return true;
}

static bool work_on_item(void *context, int worker_index, int item, arc_error *error) {
    Runner *runner = context;
    Worker *worker = &runner->workers[worker_index];
    const Entry *entry = plan_entry(runner->plan, item);
    const int index = item - entry->first_item;
    worker->frame = (Frame){entry,
                            item,
                            index,
                            entry_frame(entry, index),
                            .worker = worker_index,
                            .threads = runner->threads_per_frame};
    return (runner->run.skips_drawing || draw_with_step(runner, worker, error)) &&
           (!runner->run.work || runner->run.work(runner->run.context, &worker->frame, error)) &&
           batch_progress(runner->batch, ++runner->done, runner->plan->total, error);
}

static bool finish_item(void *context, int worker, int item, arc_error *error) {
    (void)item;
    const Runner *runner = context;
    return runner->run.finish(runner->run.context, &runner->workers[worker].frame, error);
}

// Threads share a very large frame, since each worker needs a picture of its own.
static int worker_count(const arc_batch *batch, const Plan *plan) {
    const int64_t most_pixels = 1 << 26; // of all workers together
    int count = min_int(plan->total, batch->threads);
    for (int i = 0; i < plan->entry_count; i++)
        count = min_int(count, (int)(most_pixels / ((int64_t)plan->entries[i].clip->width *
                                                    plan->entries[i].clip->height)));
    return max_int(count, 1);
}

bool run_plan(const arc_batch *batch, const Plan *plan, Run run, arc_error *error) {
    const int count = worker_count(batch, plan);
    Runner runner = {batch, plan, run,
                     aligned_alloc(alignof(Worker), (size_t)count * sizeof(Worker)),
                     .threads_per_frame = batch->threads / count};
    if (!runner.workers)
        return fail_memory(error);
    for (int i = 0; i < count; i++)
        runner.workers[i] = (Worker){0};
    const bool succeeded = (make_room_for_remarks(&runner) || fail_memory(error)) &&
                           parallel_for(count, plan->total, work_on_item,
                                        run.finish ? finish_item : NULL, &runner, error) &&
                           batch_progress(batch, plan->total, plan->total, error);
    for (int i = 0; i < count; i++) {
        renderer_free(&runner.workers[i].renderer);
        free_pictures(&runner.workers[i]);
    }
    free(runner.workers);
    if (succeeded && !run.is_quiet)
        tell_remarks(&runner);
    arena_free(&runner.arena);
    return succeeded;
}
