// The check job: frames against their goldens, and approving them.
#include "base/output.h"
#include "batch/run.h"
#include "batch/targets.h"
#include "formats/png_write.h"
#include "golden/finding.h"
#include "image/png_read.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct CheckJob {
    const arc_batch *batch;
    arc_check_options options;
    Leeway leeway;
    Path page; // of the report, or ""
    Plan plan;
    pthread_mutex_t lock; // for the two below
    Arena arena;
    Buffer findings;
} CheckJob;

static bool find_layers(Finding *finding, Arena *arena) {
    const arc_clip *clip = finding->clip;
    int layers[MAX_LAYERS];
    for (int i = 0; finding->verdict == DIFFERS && !sizes_differ(&finding->difference) &&
                    i < clip->layer_count;
         i++) {
        Box extent;
        if (!clip_layer_extent(clip, i, finding->frame, &extent))
            return false;
        if (!box_is_empty(box_overlap(extent, finding->difference.box)))
            layers[finding->layer_count++] = i;
    }
    int *kept = arena_alloc(arena, (size_t)finding->layer_count, sizeof *kept);
    finding->layers = kept;
    return kept && memcpy(kept, layers, (size_t)finding->layer_count * sizeof *kept);
}

static bool record(CheckJob *job, Finding finding, const arc_error *unreadable, arc_error *error) {
    Buffer message = {0};
    if (finding.verdict == DIFFERS)
        describe_difference(&finding.difference, &message);
    else if (finding.verdict == MISSING)
        buffer_add_text(&message, "the golden is missing");
    else
        buffer_printf(&message, "%s: %s", unreadable->message, unreadable->hint);
    pthread_mutex_lock(&job->lock);
    finding.name = arena_string(&job->arena, finding.name);
    finding.message = arena_string(&job->arena, buffer_text(&message));
    bool recorded =
        finding.name && finding.message && !message.failed && find_layers(&finding, &job->arena);
    buffer_add(&job->findings, &finding, sizeof finding);
    recorded &= !job->findings.failed;
    pthread_mutex_unlock(&job->lock);
    buffer_free(&message);
    return recorded || fail_memory(error);
}

static bool check_frame(void *context, const Frame *frame, arc_error *error) {
    CheckJob *job = context;
    const arc_check_options *options = &job->options;
    const arc_clip *clip = frame->entry->clip;
    const FrameName name = frame_name(clip, frame->number);
    Finding finding = {DIFFERS, frame->item, clip->scene, clip, frame->number, .name = name.text};
    Path path;
    Picture golden = {0};
    if (!frame_path(job->options.golden, name.text, &path, error))
        return false;
    if (png_read_rgba(path.text, (int64_t)MAX_SIDE * MAX_SIDE, &golden, NULL, error))
        finding.difference = compare_pictures(&golden, &frame->picture, job->leeway);
    else if (error->status == ARC_NO_MEMORY)
        return false;
    else
        finding.verdict = access(path.text, F_OK) == 0 ? UNREADABLE : MISSING;
    const bool handled =
        finding.difference.passes ||
        (record(job, finding, error, error) &&
         (!options->report || report_pictures(options->report, name.text, &golden, &frame->picture,
                                              job->leeway, error)) &&
         (!options->update || png_save(path.text, &frame->picture, COMPRESSION_DEFAULT,
                                       frame->threads, clip->scene->name, error)));
    picture_free(&golden);
    return handled;
}

static bool handle_stale(const CheckJob *job, const Finding *finding, arc_error *error) {
    Path path;
    Picture golden = {0};
    bool handled = frame_path(job->options.golden, finding->name, &path, error);
    if (handled && job->options.report)
        handled = png_read_rgba(path.text, MAX_IMAGE_PIXELS, &golden, NULL, error)
                      ? report_pictures(job->options.report, finding->name, &golden, &(Picture){0},
                                        job->leeway, error)
                      : error->status != ARC_NO_MEMORY;
    picture_free(&golden);
    return handled &&
           (!job->options.update || unlink(path.text) == 0 || fail_write(error, path.text));
}

// The goldens of every shard, then the reports.
static bool name_target(const void *context, int index, Path *path, const char **owner,
                        arc_error *error) {
    const CheckJob *job = context;
    const char *const reports[] = {job->options.junit, job->options.json, job->page.text};
    if (index >= job->plan.total) {
        *owner = "a report";
        return path_format(path, error, "%s",
                           reports[index - job->plan.total] ? reports[index - job->plan.total]
                                                            : "");
    }
    const Entry *entry = plan_entry(&job->plan, index);
    *owner = entry->clip->scene->path;
    return frame_path(job->options.golden, item_name(&job->plan, index).text, path, error);
}

static bool prepare(CheckJob *job, arc_error *error) {
    const arc_check_options *options = &job->options;
    if (!options->golden || !*options->golden || is_file(options->golden)) {
        fail(error, ARC_BAD_INPUT, options->golden, "a folder of goldens is needed");
        return hint(error, "name one with --golden DIR; --update creates it");
    }
    job->leeway = (Leeway){options->tolerance, options->max_pixels};
    const bool is_safe =
        (!options->report || path_join(&job->page, options->report, "index.html", error)) &&
        plan_make(job->batch, SHARD_NOTHING | ONLY_GOLDEN_FRAMES, &job->plan, error) &&
        targets_check(job->batch,
                      (Targets){name_target, job, job->plan.total + 3,
                                "rename a scene or a variant, or give each its own golden folder"},
                      error);
    plan_free(&job->plan);
    return is_safe && plan_make(job->batch, ONLY_GOLDEN_FRAMES, &job->plan, error) &&
           (!options->report || report_clear(options->report, error));
}

static int by_order(const void *a, const void *b) {
    return ((const Finding *)a)->order - ((const Finding *)b)->order;
}

static bool write_report(void (*add)(const Outcome *, Buffer *), const Outcome *outcome,
                         const char *path, arc_error *error) {
    if (!path)
        return true;
    Buffer text = {0};
    add(outcome, &text);
    const bool written = write_file(path, &text, NULL, error);
    buffer_free(&text);
    return written;
}

static bool check(CheckJob *job, Buffer *summary, arc_error *error) {
    const arc_batch *batch = job->batch;
    const arc_check_options *options = &job->options;
    if (!prepare(job, error) ||
        !run_plan(batch, &job->plan, (Run){check_frame, .context = job}, error) ||
        (batch->options.shard == 1 &&
         !find_stale(batch, options->golden, &job->arena, &job->findings, error)))
        return false;
    const Outcome outcome = {batch, options, &job->plan, BUFFER_ITEMS(&job->findings, Finding),
                             BUFFER_COUNT(&job->findings, Finding)};
    if (outcome.count > 0)
        qsort(job->findings.data, (size_t)outcome.count, sizeof(Finding), by_order);
    for (int i = 0; i < outcome.count; i++)
        if (outcome.findings[i].verdict == STALE && !handle_stale(job, &outcome.findings[i], error))
            return false;
    explain_outcome(&outcome, summary);
    return (!summary->failed || fail_memory(error)) &&
           write_report(add_outcome_junit, &outcome, options->junit, error) &&
           write_report(add_outcome_json, &outcome, options->json, error) &&
           (!options->report || report_write(&outcome, job->page.text, error));
}

arc_status arc_batch_check(arc_batch *batch, const arc_check_options *options, int *failures,
                           arc_error *error) {
    CheckJob job = {batch, .options = ARC_CHECK_OPTIONS_INIT, .lock = PTHREAD_MUTEX_INITIALIZER};
    adopt_options(&job.options, sizeof job.options, options);
    const bool checked = check(&job, batch_new_summary(batch), error);
    *failures = job.options.update ? 0 : BUFFER_COUNT(&job.findings, Finding);
    pthread_mutex_destroy(&job.lock);
    buffer_free(&job.findings);
    arena_free(&job.arena);
    plan_free(&job.plan);
    return status_of(checked, error);
}
