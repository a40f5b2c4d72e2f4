// The render job: frames into files.
#include "base/suggest.h"
#include "jobs/batch/output_checks.h"
#include "jobs/queue/cues.h"
#include "jobs/queue/draw_queue.h"
#include "jobs/render/earlier_files.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

typedef struct RenderJob {
    arc_batch *batch;
    arc_render_options options;
    Pattern pattern;
    FrameQueue queue;
    Encoder *encoders; // one a worker
    void **states;     // the format's, one a queued clip
    Output output;     // the file being written in order
    Buffer depfile;
    const arc_scene *warned;
    atomic_int files, unchanged;
} RenderJob;

static OutputFrame output_frame_of(const Frame *frame) {
    return (OutputFrame){
        frame->picture,
        frame->changed,
        frame->step,
        frame->index,
        frame->queued->count,
        frame->queued->fps,
        queued_loops(frame->queued),
        owner_mark_text((OwnerMark){BY_RENDER, frame->queued->clip->timeline.frames})};
}

static void **state_of(const RenderJob *job, const Frame *frame) {
    return &job->states[frame->queued - job->queue.clips];
}

static void release_state(const RenderJob *job, void **state) {
    if (*state)
        job->pattern.format->release(*state);
    *state = NULL;
}

// Passes on a format's warning, if it has one, once for a scene.
static void warn(RenderJob *job, const arc_scene *scene, arc_error *warning) {
    if (!*warning->message || job->warned == scene)
        return;
    job->warned = scene;
    snprintf(warning->file, sizeof warning->file, "%s", scene->path);
    batch_warn(job->batch, warning);
}

static bool check_format_fits(RenderJob *job, arc_error *error) {
    const Format *format = job->pattern.format;
    for (int i = 0; format->check && i < job->queue.clip_count; i++) {
        const QueuedClip *queued = &job->queue.clips[i];
        const OutputFrame clip = {
            .picture = {.width = queued->clip->width, .height = queued->clip->height},
            .count = queued->count,
            .fps = queued->fps,
            .loops = queued_loops(queued)};
        arc_error warning = {0};
        if (!format->check(&clip, &warning, error)) {
            snprintf(error->file, sizeof error->file, "%s", queued->clip->scene->path);
            return false;
        }
        warn(job, queued->clip->scene, &warning);
    }
    return true;
}

static bool first_pass_frame(void *context, const Frame *frame, arc_error *error) {
    RenderJob *job = context;
    const OutputFrame output = output_frame_of(frame);
    arc_error warning = {0};
    const bool first_passed =
        job->pattern.format->first_pass(state_of(job, frame), &output, &warning, error);
    warn(job, frame->queued->clip->scene, &warning);
    return first_passed;
}

static bool encode_frame(void *context, const Frame *frame, arc_error *error) {
    const RenderJob *job = context;
    const Format *format = job->pattern.format;
    const OutputFrame output = output_frame_of(frame);
    job->encoders[frame->worker].png.threads = frame->threads;
    return !format->encode || format->encode(format->first_pass ? *state_of(job, frame) : NULL,
                                             &job->encoders[frame->worker], &output, error);
}

static void count_file(RenderJob *job, bool changed) {
    job->files++;
    job->unchanged += !changed;
}

static bool write_own_file(void *context, const Frame *frame, arc_error *error) {
    RenderJob *job = context;
    const Buffer pixels = {.data = (char *)frame->picture.pixels,
                           .size = picture_bytes(&frame->picture)};
    Path path;
    bool changed = false;
    if (!encode_frame(job, frame, error) ||
        !pattern_expand(&job->pattern, frame->queued->clip, frame->number, &path, error) ||
        !write_file(&job->batch->inputs, path.text,
                    job->pattern.format->encode ? &job->encoders[frame->worker].bytes : &pixels,
                    &changed, error))
        return false;
    count_file(job, changed);
    return true;
}

static bool write_in_order(void *context, const Frame *frame, arc_error *error) {
    RenderJob *job = context;
    const Format *format = job->pattern.format;
    Encoder *encoder = &job->encoders[frame->worker];
    const OutputFrame output = output_frame_of(frame);
    Path path;
    if (!job->output.is_open &&
        !(pattern_expand(&job->pattern, frame->queued->clip, 0, &path, error) &&
          output_open(&job->output, &job->batch->inputs, path.text, error)))
        return false;
    if (!(format->write
              ? format->write(state_of(job, frame), encoder, &output, &job->output, error)
              : output_write(&job->output, encoder->bytes.data, encoder->bytes.size, error)))
        return false;
    if (job->pattern.is_stream ? frame->item + 1 < job->queue.total
                               : output.index + 1 < output.count)
        return true;
    release_state(job, state_of(job, frame));
    bool changed = false;
    if (!output_commit(&job->output, &changed, error))
        return false;
    count_file(job, changed);
    return true;
}

// The pictures of a queue, then the cues and the depfile.
typedef struct JobFiles {
    const RenderJob *job;
    const FrameQueue *queue;
} JobFiles;

static int picture_file_count(const JobFiles *files) {
    const Pattern *pattern = &files->job->pattern;
    return pattern->is_stream  ? min_int(files->queue->total, 1)
           : pattern->by_frame ? files->queue->total
                               : files->queue->clip_count;
}

static bool name_output(const void *context, int index, Path *path, const char **owner,
                        arc_error *error) {
    const JobFiles *files = context;
    const RenderJob *job = files->job;
    const int extra = index - picture_file_count(files);
    if (extra >= 0) {
        const char *given = extra == 0 ? job->options.cues : job->options.depfile;
        *owner = extra == 0 ? "the cues" : "the depfile";
        return path_format(path, error, "%s", given ? given : "");
    }
    const QueuedClip *queued =
        job->pattern.by_frame ? queue_clip_of(files->queue, index) : &files->queue->clips[index];
    *owner = queued->clip->scene->path;
    return pattern_expand(
        &job->pattern, queued->clip,
        job->pattern.by_frame ? queued_frame(queued, index - queued->first_item) : 0, path, error);
}

static OutputList list_outputs(const JobFiles *files) {
    return (OutputList){
        name_output, files, picture_file_count(files) + 2,
        "write to a folder (-o out/) or an animation (.webp), choose one --frame or --variant, or "
        "add {scene}, {variant} or {frame}; scenes of one name need a folder each"};
}

// The commonest cause of two outputs with one name gets words of its own.
static bool check_variants_differ(const RenderJob *job, const FrameQueue *queue, arc_error *error) {
    if (job->pattern.is_stream || job->pattern.is_folder ||
        strstr(job->pattern.text.text, "{variant}"))
        return true;
    for (int i = 1; i < queue->clip_count; i++) {
        const arc_clip *first = queue->clips[i - 1].clip;
        if (queue->clips[i].clip->scene != first->scene)
            continue;
        Suggestion names = {.word = ""};
        for (i--; i < queue->clip_count && queue->clips[i].clip->scene == first->scene; i++)
            suggestion_offer(&names, queue->clips[i].clip->variant);
        fail(error, ARC_BAD_INPUT, job->pattern.text.text,
             "two outputs have this name, because %.300s has variants", first->scene->path);
        return hint(error, "put {variant} in the name, write to a folder, or with --variant %s",
                    names.known);
    }
    return true;
}

// So does the next commonest.
static bool check_frames_differ(const RenderJob *job, const FrameQueue *queue, arc_error *error) {
    const Pattern *pattern = &job->pattern;
    for (int i = 0; pattern->by_frame && i < queue->clip_count; i++) {
        const QueuedClip *queued = &queue->clips[i];
        Path first, second;
        if (queued->count < 2)
            continue;
        if (!pattern_expand(pattern, queued->clip, 0, &first, error) ||
            !pattern_expand(pattern, queued->clip, 1, &second, error))
            return false;
        if (strcmp(first.text, second.text) != 0)
            return true;
        fail(error, ARC_BAD_INPUT, first.text,
             "two outputs have this name, because %.300s has %d frames", queued->clip->scene->path,
             queued->count);
        return hint(error, "add --frame 0 for one picture, write to an animation (.webp) or a "
                           "folder (-o out/), or put {frame} in the name");
    }
    return true;
}

// Names must differ across all shards, not just this one.
static bool check_names(const RenderJob *job, arc_error *error) {
    FrameQueue whole;
    bool is_safe = queue_make(job->batch, SHARD_NOTHING, &whole, error) &&
                   check_variants_differ(job, &whole, error) &&
                   check_frames_differ(job, &whole, error) &&
                   check_outputs(job->batch, list_outputs(&(JobFiles){job, &whole}), error);
    if (is_safe && job->pattern.is_stream && job->pattern.format->holds == ONE_CLIP &&
        whole.clip_count > 1) {
        fail(error, ARC_BAD_INPUT, NULL, "%d animations cannot share one output", whole.clip_count);
        is_safe = hint(error, "choose one scene and --variant, or write to a folder");
    }
    queue_free(&whole);
    return is_safe;
}

static bool check_earlier_files(const RenderJob *job, arc_error *error) {
    const JobFiles files = {job, &job->queue};
    return check_pictures_are_ours(
        job->batch, &job->pattern,
        (OutputList){name_output, &files, .count = picture_file_count(&files)}, error);
}

static bool write_frames(RenderJob *job, arc_error *error) {
    const arc_batch *batch = job->batch;
    const bool premultiply = job->options.premultiply, by_frame = job->pattern.by_frame;
    if (job->pattern.format->first_pass &&
        !draw_queue(batch, &job->queue,
                    (DrawOptions){NULL, first_pass_frame, job, .premultiply = premultiply,
                                  .is_quiet = true},
                    error))
        return false;
    return draw_queue(batch, &job->queue,
                      (DrawOptions){by_frame ? write_own_file : encode_frame,
                                    by_frame ? NULL : write_in_order, job,
                                    .premultiply = premultiply,
                                    .finds_steps = job->pattern.format->holds == ONE_CLIP},
                      error);
}

static bool render(RenderJob *job, arc_error *error) {
    const arc_batch *batch = job->batch;
    const arc_render_options *options = &job->options;
    Compression compression = COMPRESSION_DEFAULT;
    if (!compression_parse(options->compression, &compression, error) ||
        !pattern_parse(options->output, options->format, &job->pattern, error))
        return false;
    if (options->depfile && !options->dep_target && job->pattern.is_stream) {
        fail(error, ARC_BAD_INPUT, options->depfile, "a stream gives the depfile no file to name");
        return hint(error, "add --dep-target NAME");
    }
    const bool splits_clips =
        job->pattern.by_frame || (job->pattern.is_stream && job->pattern.format->holds != ONE_CLIP);
    if (!check_names(job, error) ||
        !queue_make(batch, splits_clips ? 0 : SHARD_BY_CLIP, &job->queue, error) ||
        !check_format_fits(job, error) || !check_earlier_files(job, error) ||
        (options->depfile &&
         !make_depfile(batch, list_outputs(&(JobFiles){job, &job->queue}), options->dep_target,
                       options->depfile, &job->depfile, error)))
        return false;
    job->states = arena_alloc(&job->queue.arena, (size_t)job->queue.clip_count, sizeof(void *));
    job->encoders = arena_alloc(&job->queue.arena, (size_t)batch->threads, sizeof *job->encoders);
    if (!job->states || !job->encoders)
        return fail_memory(error);
    for (int i = 0; i < batch->threads; i++)
        job->encoders[i].png.compression = compression;
    return write_frames(job, error) &&
           (!options->cues || write_cues(batch, options->cues, error)) &&
           (!options->depfile ||
            write_file(&batch->inputs, options->depfile, &job->depfile, NULL, error));
}

arc_status arc_batch_render(arc_batch *batch, const arc_render_options *options, arc_error *error) {
    RenderJob job = {batch, .options = ARC_RENDER_OPTIONS_INIT};
    adopt_options(&job.options, sizeof job.options, options);
    Buffer *summary = batch_new_summary(batch);
    Progress progress;
    batch_begin_progress(batch, &progress);
    const bool rendered = render(&job, error);
    progress_end(&progress);
    output_abandon(&job.output);
    buffer_free(&job.depfile);
    for (int i = 0; job.encoders && i < batch->threads; i++)
        encoder_free(&job.encoders[i]);
    for (int i = 0; job.states && i < job.queue.clip_count; i++)
        release_state(&job, &job.states[i]);
    if (rendered) {
        warn_of_stale_frames(batch, &job.pattern, &job.queue);
        buffer_printf(summary, "%d frame%s to %s", job.queue.total, plural(job.queue.total),
                      *job.pattern.text.text ? job.pattern.text.text : "./");
        if (!job.pattern.is_stream)
            buffer_printf(summary, ": %d file%s written, %d unchanged", job.files - job.unchanged,
                          plural(job.files - job.unchanged), job.unchanged);
        buffer_add_text(summary, "\n");
    }
    queue_free(&job.queue);
    return status_of(rendered, error);
}
