// The check job: frames against their goldens, and approving them.
#include "batch/output_checks.h"
#include "golden/html_report.h"
#include "golden/leftovers.h"
#include "png/read.h"
#include "queue/draw_queue.h"
#include "render/extent.h"

#include <stdlib.h>
#include <string.h>

typedef struct CheckJob {
    arc_batch *batch;
    arc_check_options options;
    Leeway leeway;
    Path page; // of the report, or ""
    FrameQueue queue;
    Changes changes; // nothing is written or removed unless all goes well
    Buffer leftovers;
    Lock lock; // for those below
    Owners owners;
    Arena arena;
    Buffer findings;
} CheckJob;

// Names in `other` the scene that a golden was written for, if that is not `scene`.
static bool find_other_owner(CheckJob *job, const char *golden, const arc_scene *scene, Path *other,
                             arc_error *error) {
    Label label;
    Owner owner;
    *other->text = '\0';
    if (!label_read(golden, &label, error))
        return false;
    const bool has_our_name = strcmp(label.scene, path_name(scene->name)) == 0;
    if (!*label.scene || (has_our_name && !is_file(label.source.text)))
        return true;
    os_lock(&job->lock);
    const bool found = owner_find(&job->owners, &label, scene, &owner, error);
    os_unlock(&job->lock);
    if (!found || owner.is == GONE || owner.scene == scene)
        return found;
    if (owner.is == UNCERTAIN)
        return path_format(other, error, "%s", label.scene);
    Path here, there;
    return path_resolve(&here, ".", error) && path_resolve(&there, owner.path, error) &&
           path_relative(other, here.text, there.text, error);
}

static bool record(CheckJob *job, Finding finding, const Buffer *message, arc_error *error) {
    Buffer layers = {0};
    if (finding.verdict == DIFFERS && !sizes_differ(&finding.difference))
        layers.failed |= !find_layers_in(finding.clip, finding.frame, job->batch->isa,
                                         finding.difference.box, &layers, error);
    os_lock(&job->lock);
    finding.name = arena_string(&job->arena, finding.name);
    finding.message = arena_string(&job->arena, buffer_text(message));
    finding.layers = arena_keep(&job->arena, &layers);
    finding.layer_count = BUFFER_COUNT(&layers, int);
    buffer_free(&layers);
    bool recorded = finding.name && finding.message && !message->failed && finding.layers;
    buffer_add(&job->findings, &finding, sizeof finding);
    recorded &= !job->findings.failed;
    os_unlock(&job->lock);
    return recorded || fail_memory(error);
}

// Sets the verdict, and says why unless the frame passes.
static bool compare_with_golden(const CheckJob *job, const char *path, const Picture *actual,
                                Picture *golden, Finding *finding, Buffer *message,
                                arc_error *error) {
    const FileKind kind = os_status(path).kind;
    arc_error warning = {0};
    finding->verdict = kind == FILE_ABSENT ? MISSING : UNREADABLE;
    if (kind == FILE_ABSENT) {
        buffer_add_text(message, "the golden is missing");
    } else if (kind != FILE_REGULAR) {
        buffer_add_text(message, "this is a folder, a pipe or a device: move it away");
        return !job->options.update ||
               fail(error, ARC_CANNOT_WRITE, path, "%s", buffer_text(message));
    } else if (png_read_rgba(path, (int64_t)MAX_SIDE * MAX_SIDE, golden, &warning, error)) {
        finding->verdict = DIFFERS;
        finding->difference = compare_pictures(golden, actual, job->leeway);
        if (!finding->difference.passes)
            describe_difference(&finding->difference, message);
        if (*warning.message)
            batch_warn(job->batch, &warning);
    } else {
        buffer_printf(message, "%s: %s", error->message, error->hint);
        return error->status != ARC_NO_MEMORY;
    }
    return true;
}

static bool handle_failure(CheckJob *job, const Frame *frame, const char *path,
                           const Picture *golden, Finding finding, Buffer *message,
                           arc_error *error) {
    Path other = {""};
    if (finding.verdict != MISSING && is_file(path) &&
        !find_other_owner(job, path, finding.scene, &other, error))
        return false;
    if (*other.text && job->options.update) {
        fail(error, ARC_BAD_INPUT, path, "this golden belongs to the scene %.200s, not to %.200s",
             other.text, finding.scene->path);
        return hint(
            error,
            "rename a scene or a variant, give each its own golden folder, or delete the golden");
    }
    if (*other.text)
        buffer_printf(message, "; the golden belongs to the scene %s", other.text);
    return record(job, finding, message, error) &&
           (!job->options.report || report_pictures(&job->changes, job->page.text, finding.name,
                                                    golden, &frame->picture, job->leeway, error)) &&
           (!job->options.update || golden_save(&job->changes, path, &frame->picture, finding.scene,
                                                frame->threads, error));
}

static bool check_frame(void *context, const Frame *frame, arc_error *error) {
    CheckJob *job = context;
    const arc_clip *clip = frame->queued->clip;
    const FrameName name = frame_name(clip, frame->number);
    Finding finding = {DIFFERS, frame->item, clip->scene, clip, frame->number, .name = name.text};
    Path path;
    Picture golden = {0};
    Buffer message = {0};
    const bool handled =
        frame_path(job->options.golden, name.text, &path, error) &&
        compare_with_golden(job, path.text, &frame->picture, &golden, &finding, &message, error) &&
        (finding.difference.passes ||
         handle_failure(job, frame, path.text, &golden, finding, &message, error));
    picture_free(&golden);
    buffer_free(&message);
    return handled;
}

static bool record_stale(CheckJob *job, const Leftover *leftover, const char *path,
                         arc_error *error) {
    const Finding finding = {STALE, MAX_BATCH_FRAMES + BUFFER_COUNT(&job->findings, Finding),
                             leftover->scene, .name = leftover->name,
                             .message = FATES[leftover->fate].message};
    buffer_add(&job->findings, &finding, sizeof finding);
    Picture golden = {0};
    bool recorded = !job->findings.failed || fail_memory(error);
    if (recorded && job->options.report)
        recorded = png_read_rgba(path, MAX_IMAGE_PIXELS, &golden, NULL, error)
                       ? report_pictures(&job->changes, job->page.text, finding.name, &golden,
                                         &(Picture){0}, job->leeway, error)
                       : error->status != ARC_NO_MEMORY;
    picture_free(&golden);
    return recorded;
}

// Decides what is removed. A run that is not the plain scenes removes only if told to prune.
static bool handle_leftover(CheckJob *job, Leftover *leftover, bool *needs_prune,
                            arc_error *error) {
    const arc_batch *batch = job->batch;
    const Fate fate = leftover->fate;
    const bool is_stale = fate <= STALE_BY_ITS_LOOKS;
    const bool update_removes = fate == STALE_FOR_SURE && !leftover->scene->overrides &&
                                batch->options.scale == 1 && batch->frame_choice.ranges.size == 0;
    const bool prune_removes =
        fate == STALE_FOR_SURE || fate == STALE_SINCE_A_MOVE || fate == ORPHANED;
    const bool is_updated = job->options.update && update_removes;
    if (job->options.prune && prune_removes && !is_updated)
        leftover->state = IS_PRUNED;
    else if (is_updated || (is_stale && !job->options.update))
        leftover->state = IS_A_FINDING;
    *needs_prune |= is_stale && prune_removes && !update_removes;
    Path path;
    return frame_path(job->options.golden, leftover->name, &path, error) &&
           (leftover->state != IS_A_FINDING || record_stale(job, leftover, path.text, error)) &&
           (!(is_updated || leftover->state == IS_PRUNED) ||
            changes_remove(&job->changes, path.text, error));
}

// The goldens of every shard, then the reports.
static bool name_output(const void *context, int index, Path *path, const char **owner,
                        arc_error *error) {
    const CheckJob *job = context;
    const char *const reports[] = {job->options.junit, job->options.json, job->page.text};
    static const char *const owners[] = {"the JUnit XML", "the JSON", "the report"};
    if (index >= job->queue.total) {
        *owner = owners[index - job->queue.total];
        return path_format(path, error, "%s",
                           reports[index - job->queue.total] ? reports[index - job->queue.total]
                                                             : "");
    }
    const QueuedClip *queued = queue_clip_of(&job->queue, index);
    *owner = queued->clip->scene->path;
    return frame_path(job->options.golden, item_name(&job->queue, index).text, path, error);
}

static bool prepare(CheckJob *job, arc_error *error) {
    const arc_check_options *options = &job->options;
    if (!options->golden || !*options->golden || is_file(options->golden)) {
        fail(error, ARC_BAD_INPUT, options->golden, "a folder of goldens is needed");
        return hint(error, "name one with --golden DIR; --update creates it");
    }
    job->owners = (Owners){job->batch, options->golden, .is_indexed = false};
    job->leeway = (Leeway){options->tolerance, options->max_pixels};
    const bool is_safe =
        (!options->report || path_join(&job->page, options->report, "index.html", error)) &&
        queue_make(job->batch, SHARD_NOTHING | ONLY_GOLDEN_FRAMES, &job->queue, error) &&
        check_outputs(
            job->batch,
            (OutputList){
                name_output, job, job->queue.total + 3,
                "rename a scene, a variant or a report, or give each scene its own golden folder"},
            error);
    queue_free(&job->queue);
    return is_safe && queue_make(job->batch, ONLY_GOLDEN_FRAMES, &job->queue, error) &&
           (!options->report || report_clear(&job->changes, job->page.text, error));
}

static int by_order(const void *a, const void *b) {
    return ((const Finding *)a)->order - ((const Finding *)b)->order;
}

static bool write_report(CheckJob *job, void (*add)(const Outcome *, Buffer *),
                         const Outcome *outcome, const char *path, arc_error *error) {
    if (!path || !*path)
        return true;
    Buffer text = {0};
    add(outcome, &text);
    const bool written = changes_write(&job->changes, path, &text, error);
    buffer_free(&text);
    return written;
}

static bool check(CheckJob *job, Buffer *summary, arc_error *error) {
    const arc_batch *batch = job->batch;
    const arc_check_options *options = &job->options;
    if (!prepare(job, error) ||
        !draw_queue(batch, &job->queue, (DrawOptions){check_frame, .context = job}, error) ||
        (batch->options.shard == 1 &&
         !find_leftovers(&job->owners, &job->arena, &job->leftovers, error)))
        return false;
    Leftover *leftovers = BUFFER_ITEMS(&job->leftovers, Leftover);
    Outcome outcome = {batch, options, &job->queue, .leftovers = leftovers,
                       .leftover_count = BUFFER_COUNT(&job->leftovers, Leftover)};
    for (int i = 0; i < outcome.leftover_count; i++)
        if (!handle_leftover(job, &leftovers[i], &outcome.needs_prune, error))
            return false;
    outcome.findings = BUFFER_ITEMS(&job->findings, Finding);
    outcome.count = BUFFER_COUNT(&job->findings, Finding);
    if (outcome.count > 0)
        qsort(job->findings.data, (size_t)outcome.count, sizeof(Finding), by_order);
    warn_of_leftovers(&outcome);
    explain_outcome(&outcome, summary);
    return (!summary->failed || fail_memory(error)) &&
           write_report(job, add_outcome_html, &outcome, job->page.text, error) &&
           write_report(job, add_outcome_junit, &outcome, options->junit, error) &&
           write_report(job, add_outcome_json, &outcome, options->json, error) &&
           changes_commit(&job->changes, error);
}

arc_status arc_batch_check(arc_batch *batch, const arc_check_options *options, int *failures,
                           arc_error *error) {
    CheckJob job = {batch, .options = ARC_CHECK_OPTIONS_INIT, .changes.inputs = &batch->inputs};
    adopt_options(&job.options, sizeof job.options, options);
    const bool checked = check(&job, batch_new_summary(batch), error);
    *failures = job.options.update ? 0 : BUFFER_COUNT(&job.findings, Finding);
    changes_free(&job.changes);
    owners_free(&job.owners);
    buffer_free(&job.leftovers);
    buffer_free(&job.findings);
    arena_free(&job.arena);
    queue_free(&job.queue);
    return status_of(checked, error);
}
