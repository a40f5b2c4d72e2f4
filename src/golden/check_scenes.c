// Checking the frames of scenes against their goldens, and approving them.
#include "golden/check_job.h"
#include "golden/html_report.h"
#include "golden/leftovers.h"
#include "png/read.h"
#include "queue/draw_queue.h"
#include "render/extent.h"

#include <string.h>

typedef struct SceneCheck {
    CheckJob *job;
    FrameQueue queue;
    Owners owners; // under the job's lock
} SceneCheck;

// One frame and its golden, while they are compared.
typedef struct Pair {
    const Frame *frame;
    Finding finding;
    Path path;
    Picture golden;
    Leeway leeway;
    Arena arena;
    Buffer message, layers;
} Pair;

// Says in `other` what a golden was written for, if that is not `scene`.
static bool find_other_owner(SceneCheck *check, const char *golden, const arc_scene *scene,
                             Path *other, arc_error *error) {
    Label label;
    Owner owner;
    *other->text = '\0';
    if (!label_read(golden, &label, error))
        return false;
    if (label.is_picture)
        return path_format(other, error, "the picture %s", path_name(golden));
    const bool has_our_name = strcmp(label.scene, path_name(scene->name)) == 0;
    if (!*label.scene || (has_our_name && !is_file(label.source.text)))
        return true;
    os_lock(&check->job->lock);
    const bool found = owner_find(&check->owners, &label, scene, &owner, error);
    os_unlock(&check->job->lock);
    if (!found || owner.is == GONE || owner.scene == scene)
        return found;
    if (owner.is == UNCERTAIN)
        return path_format(other, error, "the scene %s", label.scene);
    Path here, there, way;
    return path_resolve(&here, ".", error) && path_resolve(&there, owner.path, error) &&
           path_relative(&way, here.text, there.text, error) &&
           path_format(other, error, "the scene %s", way.text);
}

static bool compare_frame(const CheckJob *job, Pair *pair, arc_error *error) {
    Finding *finding = &pair->finding;
    Path name;
    if (!path_format(&name, error, "%s.png", finding->name) ||
        !rules_check_masks(&job->rules, name.text, &pair->golden, &pair->frame->picture, error) ||
        !rules_leeway(&job->rules, name.text, &pair->arena, &pair->leeway, error))
        return false;
    finding->verdict = DIFFERS;
    finding->difference = compare_pictures(&pair->golden, &pair->frame->picture, &pair->leeway);
    if (finding->difference.passes)
        return true;
    describe_difference(&finding->difference, &pair->message);
    return sizes_differ(&finding->difference) ||
           find_layers_in(finding->clip, finding->frame, job->batch->isa, finding->difference.box,
                          &pair->layers, error);
}

// Sets the verdict, and says why unless the frame passes.
static bool compare_with_golden(const CheckJob *job, Pair *pair, arc_error *error) {
    const char *path = pair->path.text;
    const FileKind kind = os_status(path).kind;
    arc_error warning = {0};
    pair->finding.verdict = kind == FILE_ABSENT ? MISSING : UNREADABLE;
    if (kind == FILE_ABSENT) {
        buffer_add_text(&pair->message, "the golden is missing");
        return true;
    }
    if (kind != FILE_REGULAR) {
        buffer_add_text(&pair->message, "this is a folder, a pipe or a device: move it away");
        return !job->options.update ||
               fail(error, ARC_CANNOT_WRITE, path, "%s", buffer_text(&pair->message));
    }
    if (!png_read_rgba(path, MAX_COMPARED_PIXELS, &pair->golden, &warning, error)) {
        buffer_printf(&pair->message, "%s: %s", error->message, error->hint);
        return error->status != ARC_NO_MEMORY;
    }
    if (*warning.message)
        batch_warn(job->batch, &warning);
    return compare_frame(job, pair, error);
}

static bool handle_failure(SceneCheck *check, Pair *pair, arc_error *error) {
    CheckJob *job = check->job;
    const Finding *finding = &pair->finding;
    const char *path = pair->path.text;
    Path other = {""};
    if (finding->verdict != MISSING && is_file(path) &&
        !find_other_owner(check, path, finding->scene, &other, error))
        return false;
    if (*other.text && job->options.update) {
        fail(error, ARC_BAD_INPUT, path, "this golden belongs to %.210s, not to %.200s", other.text,
             finding->scene->path);
        return hint(
            error,
            "rename a scene or a variant, give each its own golden folder, or delete the golden");
    }
    if (*other.text)
        buffer_printf(&pair->message, "; the golden belongs to %s", other.text);
    const Picture *actual = &pair->frame->picture;
    return (!job->options.report || report_pictures(&job->changes, job->page.text, finding->name,
                                                    &pair->golden, actual, &pair->leeway, error)) &&
           (!job->options.update ||
            golden_save(&job->changes, path, actual, finding->scene, pair->frame->threads, error));
}

static bool record(CheckJob *job, Pair *pair, arc_error *error) {
    Finding *finding = &pair->finding;
    finding->message = buffer_text(&pair->message);
    finding->layers = BUFFER_ITEMS(&pair->layers, int);
    finding->layer_count = BUFFER_COUNT(&pair->layers, int);
    finding->shown = pictures_shown(&pair->golden, &pair->frame->picture);
    return pair->message.failed || pair->layers.failed ? fail_memory(error)
                                                       : check_job_record(job, *finding, error);
}

static bool check_frame(void *context, const Frame *frame, arc_error *error) {
    SceneCheck *check = context;
    const arc_clip *clip = frame->queued->clip;
    const FrameName name = frame_name(clip, frame->number);
    Pair pair = {frame, .finding = {DIFFERS, frame->item, clip->scene, clip, frame->number,
                                    .name = name.text}};
    const bool handled = frame_path(check->job->options.golden, name.text, &pair.path, error) &&
                         compare_with_golden(check->job, &pair, error) &&
                         (pair.finding.difference.passes || handle_failure(check, &pair, error)) &&
                         record(check->job, &pair, error);
    picture_free(&pair.golden);
    arena_free(&pair.arena);
    buffer_free(&pair.message);
    buffer_free(&pair.layers);
    return handled;
}

// Decides what is removed. A run that is not the plain scenes removes only if told to prune.
static bool handle_leftover(CheckJob *job, Leftover *leftover, Outcome *outcome, arc_error *error) {
    const arc_batch *batch = job->batch;
    const Fate fate = leftover->fate;
    const Disposal disposal = {
        .is_stale = fate <= STALE_BY_ITS_LOOKS,
        .update_removes = fate == STALE_FOR_SURE && !leftover->scene->overrides &&
                          batch->options.scale == 1 && batch->frame_choice.ranges.size == 0,
        .prune_removes = fate == STALE_FOR_SURE || fate == STALE_SINCE_A_MOVE || fate == ORPHANED};
    Path path;
    return frame_path(job->options.golden, leftover->name, &path, error) &&
           check_job_leftover(job, leftover, disposal, path.text, outcome, error);
}

static bool name_golden(const void *context, int index, Path *path, const char **owner,
                        arc_error *error) {
    const SceneCheck *check = context;
    *owner = queue_clip_of(&check->queue, index)->clip->scene->path;
    return frame_path(check->job->options.golden, item_name(&check->queue, index).text, path,
                      error);
}

static bool note_names(SceneCheck *check, arc_error *error) {
    Rules *rules = &check->job->rules;
    for (int item = 0; rules->count > 0 && item < check->queue.total; item++) {
        Path name;
        if (!path_format(&name, error, "%s.png", item_name(&check->queue, item).text))
            return false;
        rules_note_name(rules, name.text);
    }
    return true;
}

// The goldens of every shard are looked at, before the queue becomes this shard's.
static bool prepare(SceneCheck *check, arc_error *error) {
    CheckJob *job = check->job;
    const bool is_safe =
        queue_make(job->batch, SHARD_NOTHING | ONLY_GOLDEN_FRAMES, &check->queue, error) &&
        note_names(check, error) &&
        check_job_outputs(
            job,
            (OutputList){
                name_golden, check, check->queue.total,
                "rename a scene, a variant or a report, or give each scene its own golden folder"},
            error);
    queue_free(&check->queue);
    return is_safe && queue_make(job->batch, ONLY_GOLDEN_FRAMES, &check->queue, error);
}

static bool run_check(SceneCheck *check, arc_error *error) {
    CheckJob *job = check->job;
    if (!prepare(check, error) ||
        !draw_queue(job->batch, &check->queue, (DrawOptions){check_frame, .context = check},
                    error) ||
        (job->batch->options.shard == 1 &&
         !find_leftovers(&check->owners, &job->arena, &job->leftovers, error)))
        return false;
    Outcome outcome = {.queue = &check->queue, .total = check->queue.total};
    for (int i = 0; i < BUFFER_COUNT(&job->leftovers, Leftover); i++)
        if (!handle_leftover(job, &BUFFER_ITEMS(&job->leftovers, Leftover)[i], &outcome, error))
            return false;
    return check_job_finish(job, &outcome, error);
}

bool check_scenes(CheckJob *job, arc_error *error) {
    SceneCheck check = {job, .owners = {job->batch, job->options.golden, .is_indexed = false}};
    const bool is_checked = run_check(&check, error);
    owners_free(&check.owners);
    queue_free(&check.queue);
    return is_checked;
}
