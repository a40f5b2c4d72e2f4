// Checking the frames of scenes against their goldens, and approving them.
#include "draw/render/extent.h"
#include "jobs/check/check_job.h"
#include "jobs/check/compare_clips.h"
#include "jobs/check/leftovers.h"
#include "jobs/queue/draw_queue.h"

#include <string.h>

typedef struct SceneCheck {
    CheckJob *job;
    FrameQueue queue;
    SceneIndex scene_index;              // under the job's lock
    _Atomic bool *is_untimed, *is_timed; // for each clip of the queue: whether some golden is
} SceneCheck;

// One frame and its golden, while they are compared.
typedef struct Pair {
    const Frame *frame;
    Finding finding;
    Path path;
    Player golden;
    Label label;
    bool keeps_pixels; // only the golden's label is to change
    bool has_other_timing;
    Tolerance tolerance;
    Arena arena;
    Buffer message, layers;
} Pair;

// Says in `other` what a golden was written for, if that is not the frame's scene.
static bool find_other_owner(SceneCheck *check, const Pair *pair, Path *other, arc_error *error) {
    const arc_scene *scene = pair->finding.scene;
    const Label *label = &pair->label;
    Owner owner;
    if (label->is_picture)
        return path_format(other, error, "the picture %s", path_name(pair->path.text));
    const bool has_our_name = strcmp(label->scene, path_name(scene->name)) == 0;
    if (!*label->scene || (has_our_name && !is_file(label->source.text)))
        return true;
    os_lock(&check->job->lock);
    const bool found = owner_find(&check->scene_index, label, scene, &owner, error);
    os_unlock(&check->job->lock);
    if (!found || owner.is == GONE || owner.scene == scene)
        return found;
    if (owner.is == UNCERTAIN)
        return path_format(other, error, "the scene %s", label->scene);
    Path way;
    return path_from_here(&way, owner.path, error) &&
           path_format(other, error, "the scene %s", way.text);
}

// Fails a frame whose golden says that its clip played otherwise. One that says nothing of it
// passes, and --update adds that to its label.
static bool compare_timing(const SceneCheck *check, Pair *pair, arc_error *error) {
    const char *was = pair->label.timing.text;
    Timing now;
    if (!timing_of(pair->finding.clip, &now, error))
        return false;
    if (!*now.text)
        return true;
    pair->has_other_timing = timing_contradicts(&pair->label.timing, &now);
    const bool is_added =
        strlen(was) < strlen(now.text) && *pair->label.scene && check->job->options.update;
    (*was || is_added ? check->is_timed
                      : check->is_untimed)[pair->frame->queued - check->queue.clips] = true;
    if (pair->has_other_timing)
        buffer_printf(&pair->message, "the clip played %s, and now plays %s; ", was, now.text);
    else if (is_added)
        buffer_add_text(&pair->message, "the golden does not say how its clip plays; ");
    return true;
}

static bool compare_frame(const SceneCheck *check, Pair *pair, arc_error *error) {
    const CheckJob *job = check->job;
    const Picture *golden = &pair->golden.canvas, *actual = &pair->frame->picture;
    Finding *finding = &pair->finding;
    Path name;
    if (!path_format(&name, error, "%s.png", finding->name) ||
        !rules_check_masks(&job->rules, name.text, golden, actual, error) ||
        !rules_tolerance(&job->rules, name.text, &pair->arena, &pair->tolerance, error) ||
        !compare_timing(check, pair, error))
        return false;
    finding->verdict = DIFFERS;
    finding->difference = compare_pictures(golden, actual, &pair->tolerance);
    // The same bytes look otherwise in the other space, unless they are opaque.
    if (*pair->label.scene && pair->label.is_linear != finding->clip->is_linear)
        buffer_printf(&pair->message, "the scene's color_space was %s; ",
                      pair->label.is_linear ? "linear, and is now srgb"
                                            : "srgb, and is now linear");
    const bool is_animation = pair->golden.frames > 1;
    if (is_animation)
        buffer_add_text(&pair->message, "the golden is an animation; ");
    pair->keeps_pixels =
        !explain_color_change(&pair->golden.color, &(ColorProfile){.kind = COLOR_SRGB},
                              &pair->message) &&
        !is_animation && finding->difference.passes;
    finding->difference.passes &= pair->message.size == 0;
    if (finding->difference.passes)
        return true;
    describe_difference(&finding->difference, &pair->message);
    return sizes_differ(&finding->difference) || finding->difference.pixels == 0 ||
           find_layers_in(finding->clip, finding->frame, job->batch->isa, finding->difference.box,
                          &pair->layers, error);
}

// Sets the verdict, and says why unless the frame passes.
static bool compare_with_golden(const SceneCheck *check, Pair *pair, arc_error *error) {
    const CheckJob *job = check->job;
    const char *path = pair->path.text;
    const FileKind kind = os_status(path).kind;
    pair->finding.verdict = kind == FILE_ABSENT ? MISSING : UNREADABLE;
    if (kind == FILE_ABSENT) {
        buffer_add_text(&pair->message, "the golden is missing");
        return true;
    }
    if (kind != FILE_REGULAR) {
        buffer_add_text(&pair->message, "this is a folder, a pipe or a device: move it away");
        pair->finding.needs_manual_fix = true;
        return !job->options.update ||
               fail(error, ARC_CANNOT_WRITE, path, "%s", buffer_text(&pair->message));
    }
    const bool is_read =
        player_open(&pair->golden, path, error) && player_advance(&pair->golden, error);
    label_parse(path, &pair->golden.head, &pair->label);
    if (!is_read) {
        picture_free(&pair->golden.canvas);
        buffer_printf(&pair->message, "%s: %s", error->message, error->hint);
        return error->status != ARC_NO_MEMORY;
    }
    if (*pair->golden.warning.message)
        batch_warn(job->batch, &pair->golden.warning);
    return compare_frame(check, pair, error);
}

static bool handle_failure(SceneCheck *check, Pair *pair, arc_error *error) {
    CheckJob *job = check->job;
    Finding *finding = &pair->finding;
    const char *path = pair->path.text;
    Path other = {""};
    if (!find_other_owner(check, pair, &other, error))
        return false;
    // Two scenes may share a golden that both pass, and the label stays that of the first.
    if (*other.text && pair->keeps_pixels && !pair->has_other_timing) {
        finding->difference.passes = true;
        return true;
    }
    if (*other.text && job->options.update) {
        fail(error, ARC_BAD_INPUT, path, "this golden belongs to %.210s, not to %.200s", other.text,
             finding->scene->path);
        return hint(
            error,
            "rename a scene or a variant, give each its own golden folder, or delete the golden");
    }
    if (*other.text) {
        buffer_printf(&pair->message, "; the golden belongs to %s", other.text);
        finding->needs_manual_fix = true;
    }
    const Picture *actual = &pair->frame->picture;
    return (!job->options.report ||
            report_pictures(&job->report, finding->name, &pair->golden.canvas, actual,
                            &pair->tolerance, error)) &&
           (!job->options.update ||
            golden_save(&job->changes, path, pair->keeps_pixels ? NULL : actual, finding->clip,
                        pair->frame->threads, error));
}

static bool record(CheckJob *job, Pair *pair, arc_error *error) {
    Finding *finding = &pair->finding;
    finding->message = buffer_text(&pair->message);
    finding->layers = BUFFER_ITEMS(&pair->layers, int);
    finding->layer_count = BUFFER_COUNT(&pair->layers, int);
    finding->shown = pictures_shown(&pair->golden.canvas, &pair->frame->picture);
    return pair->message.failed || pair->layers.failed ? fail_memory(error)
                                                       : check_job_record(job, *finding, error);
}

static bool check_frame(void *context, const Frame *frame, arc_error *error) {
    SceneCheck *check = context;
    const arc_clip *clip = frame->queued->clip;
    const FrameName name = frame_name(clip, frame->number);
    Pair pair = {frame, .finding = {DIFFERS, frame->item, clip->scene, clip, frame->number,
                                    .name = name.text, .source = clip->scene->path}};
    const bool handled = frame_path(check->job->options.golden, name.text, &pair.path, error) &&
                         compare_with_golden(check, &pair, error) &&
                         (pair.finding.difference.passes || handle_failure(check, &pair, error)) &&
                         record(check->job, &pair, error);
    player_close(&pair.golden);
    arena_free(&pair.arena);
    buffer_free(&pair.message);
    buffer_free(&pair.layers);
    return handled;
}

// Decides what is removed. A run that is not the plain scenes removes only if told to prune.
static bool handle_leftover(CheckJob *job, Leftover *leftover, arc_error *error) {
    const arc_batch *batch = job->batch;
    const LeftoverKind kind = leftover->kind;
    const Disposal disposal = {
        .is_stale = kind <= LEFT_OUT,
        .update_removes = kind == STALE_FOR_SURE && !leftover->scene->overrides &&
                          batch->options.scale == 1 && batch->frame_choice.ranges.size == 0,
        .prune_removes = kind == STALE_FOR_SURE || kind == STALE_SINCE_A_MOVE || kind == ORPHANED ||
                         kind == NO_LONGER_A_SCENE};
    Path path;
    return frame_path(job->options.golden, leftover->name, &path, error) &&
           check_job_leftover(job, leftover, disposal, path.text, error);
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
    if (!is_safe || !queue_make(job->batch, ONLY_GOLDEN_FRAMES, &check->queue, error))
        return false;
    check->is_timed =
        arena_alloc(&job->arena, (size_t)check->queue.clip_count, sizeof *check->is_timed);
    check->is_untimed =
        arena_alloc(&job->arena, (size_t)check->queue.clip_count, sizeof *check->is_untimed);
    return (check->is_timed && check->is_untimed) || fail_memory(error);
}

static void warn_of_untimed(const SceneCheck *check) {
    FileTally untimed = {0};
    for (int i = 0; i < check->queue.clip_count; i++)
        if (check->is_untimed[i] && !check->is_timed[i])
            file_tally_add(&untimed, check->queue.clips[i].clip->scene->path);
    batch_warn_of_files(check->job->batch, &untimed, "fps and loop are not checked",
                        "the clip's goldens do not record them",
                        "run --update, but first delete the goldens that have no label");
}

static bool run_check(SceneCheck *check, arc_error *error) {
    CheckJob *job = check->job;
    if (!prepare(check, error) ||
        !draw_queue(job->batch, &check->queue, (DrawOptions){check_frame, .context = check},
                    error) ||
        (job->batch->options.shard == 1 &&
         !find_leftovers(&check->scene_index, &job->arena, &job->leftovers, error)))
        return false;
    warn_of_untimed(check);
    Outcome outcome = {.queue = &check->queue, .total = check->queue.total};
    for (int i = 0; i < BUFFER_COUNT(&job->leftovers, Leftover); i++)
        if (!handle_leftover(job, &BUFFER_ITEMS(&job->leftovers, Leftover)[i], error))
            return false;
    return check_job_finish(job, &outcome, error);
}

bool check_scenes(CheckJob *job, arc_error *error) {
    SceneCheck check = {job, .scene_index = {job->batch, job->options.golden, .is_indexed = false}};
    const bool is_checked = run_check(&check, error);
    scene_index_free(&check.scene_index);
    queue_free(&check.queue);
    return is_checked;
}
