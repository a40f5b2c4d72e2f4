// The atlas job. Every scale is packed, and every name checked, before any file is written,
// and all files change together.
#include "importers/importer.h"
#include "jobs/atlas/loose/clips.h"
#include "jobs/atlas/metadata/earlier.h"
#include "jobs/atlas/packing/collect.h"
#include "jobs/atlas/packing/pack.h"
#include "jobs/atlas/packing/page.h"
#include "jobs/atlas/parts/parts.h"
#include "jobs/atlas/summary.h"
#include "jobs/batch/output_checks.h"
#include "picture/encoders/owner_mark.h"
#include "picture/png/write.h"

#include <stdlib.h>

typedef struct AtlasJob {
    Request request;
    LooseClips pictures;
    Atlas atlases[MAX_SCALES];
    EarlierFile earlier[MAX_SCALES]; // of the same names
    Buffer companions[MAX_SCALES];
    int count;
    FileTransaction changes;
} AtlasJob;

// One output: a companion, a page's picture if `format` is negative, or else metadata.
typedef struct AtlasFile {
    const Atlas *atlas;
    int format, page;
    const Companion *companion;
} AtlasFile;

// Pictures come before the metadata that names them. Past the last, `atlas` is NULL.
static AtlasFile nth_file(const AtlasJob *job, int index) {
    for (const Atlas *atlas = job->atlases; atlas < job->atlases + job->count; atlas++) {
        for (int format = -1; format < job->request.format_count; format++) {
            const int files =
                format < 0 || job->request.formats[format]->by_page ? atlas_page_count(atlas) : 1;
            if (index < files)
                return (AtlasFile){atlas, format, index, NULL};
            index -= files;
        }
        const Buffer *companions = &job->companions[atlas - job->atlases];
        if (index < BUFFER_COUNT(companions, Companion))
            return (AtlasFile){atlas, .companion = &BUFFER_ITEMS(companions, Companion)[index]};
        index -= BUFFER_COUNT(companions, Companion);
    }
    return (AtlasFile){0};
}

// The files, then the depfile.
static bool name_file(const void *context, int index, Path *path, const char **owner,
                      arc_error *error) {
    const AtlasJob *job = context;
    const AtlasFile file = nth_file(job, index);
    *owner = file.companion ? PROVED_OURS : file.atlas ? "the atlas" : "the depfile";
    if (!file.atlas)
        return path_format(path, error, "%s",
                           job->request.options.depfile ? job->request.options.depfile : "");
    if (file.companion)
        return path_format(path, error, "%s", file.companion->path);
    *path = atlas_file(file.atlas, file.page,
                       file.format < 0 ? "png" : job->request.extensions[file.format]);
    return true;
}

// The frames, then the animations.
static bool name_frame(const void *context, int index, Path *path, const char **owner,
                       arc_error *error) {
    const FrameQueue *queue = context;
    const arc_clip *clip =
        (index < queue->total ? queue_clip_of(queue, index) : &queue->clips[index - queue->total])
            ->clip;
    *owner = clip->scene->path;
    if (index < queue->total)
        return path_format(path, error, "frame %s", item_name(queue, index).text);
    return path_format(path, error, "animation %s", clip->name);
}

static bool check_names(const FrameQueue *queue, arc_error *error) {
    return output_list_check_names((OutputList){name_frame, queue, queue->total + queue->clip_count,
                                                "rename a scene, a variant or a picture"},
                                   error);
}

// A scene that names no colour space takes that of the project which the atlas goes into.
static bool add_clips(const Request *request, arc_batch *batch, Atlas *atlas, arc_error *error) {
    arc_scene *own = NULL;
    bool is_asked = false;
    for (int i = 0; i < batch_clip_count(batch); i++) {
        const arc_clip *clip = batch_clip(batch, i);
        if (!own || clip->scene != batch_clip(batch, i - 1)->scene) {
            if (!(own = arena_alloc(&atlas->arena, 1, sizeof *own)))
                return fail_memory(error);
            memcpy(own, clip->scene, sizeof *own);
            is_asked = false;
        }
        const bool asks = !is_asked && clip_settings(clip)->color_space < 0;
        is_asked |= asks;
        if (asks &&
            !project_color_space(&batch->assets, request->stem.text, &own->is_linear, error))
            return false;
        if (!batch_add_clip(&atlas->batch, own, clip->variant_index, atlas->scale, error))
            return false;
        if (request->options.from && batch_clip(&atlas->batch, i)->is_linear != clip->is_linear) {
            fail(error, ARC_BAD_INPUT, own->path,
                 "the atlas goes into a project of another colour space than `render` draws this "
                 "scene in");
            return hint(error, "give both `render` and `atlas` --set color_space=%s",
                        own->is_linear ? "linear" : "srgb");
        }
    }
    return true;
}

static bool start_atlas(const AtlasJob *job, arc_batch *batch, double scale, Atlas *atlas,
                        arc_error *error) {
    const Request *request = &job->request;
    *atlas = (Atlas){*batch, request->options, .scale = scale};
    atlas->batch.clips = (Buffer){0};
    atlas->batch.loose = (LooseFiles){0};
    if (!add_clips(request, batch, atlas, error) ||
        !loose_clips_add(&job->pictures, batch, atlas, error) ||
        !batch_check_frames(&atlas->batch, error) ||
        !request_check_names(request, &atlas->batch, error))
        return false;
    Buffer stem = {0};
    buffer_add_text(&stem, request->stem.text);
    if (request->options.scale_count > 1 && scale != 1)
        add_scale_suffix(&stem, scale);
    const bool named =
        stem.failed ? fail_memory(error) : path_format(&atlas->stem, error, "%s", stem.data);
    buffer_free(&stem);
    if (!named || !queue_make(&atlas->batch, 0, &atlas->wholes, error))
        return false;
    atlas->queue = atlas->wholes;
    return check_names(&atlas->queue, error);
}

static bool make_page(const AtlasJob *job, AtlasFile file, Buffer *png, arc_error *error) {
    const OwnerMarkText mark = owner_mark_text((OwnerMark){BY_ATLAS, file.page});
    const PngWriter settings = {job->request.compression, file.atlas->batch.threads,
                                .mark = mark.text};
    Picture picture = {0};
    const bool is_made = atlas_draw_page(file.atlas, file.page, &picture, error) &&
                         png_make(&picture, settings, png, error);
    picture_free(&picture);
    return is_made;
}

static bool make_file(const AtlasJob *job, AtlasFile file, const char *path, Buffer *content,
                      arc_error *error) {
    if (file.companion) {
        file.companion->write(file.atlas, file.companion->index, content);
        return true;
    }
    if (file.format < 0)
        return make_page(job, file, content, error);
    const MetadataFormat *format = job->request.formats[file.format];
    if (format->rewrite)
        return format->rewrite(file.atlas, file.page, path,
                               &job->earlier[file.atlas - job->atlases], content, error);
    format->write(file.atlas, file.page, content);
    return true;
}

static bool write_atlas_file(AtlasJob *job, int index, arc_error *error) {
    Path path;
    const char *owner = NULL;
    Buffer content = {0};
    const bool written = name_file(job, index, &path, &owner, error) &&
                         make_file(job, nth_file(job, index), path.text, &content, error) &&
                         changes_write(&job->changes, path.text, &content, error);
    buffer_free(&content);
    return written;
}

static void warn_of_splits(const Atlas *atlas) {
    for (const QueuedClip *queued = atlas->queue.clips;
         queued < atlas->queue.clips + atlas->queue.clip_count; queued++) {
        if (atlas->cells[queued->first_item].page !=
            atlas->cells[queued->first_item + queued->count - 1].page) {
            arc_error warning;
            fail(&warning, ARC_OK, queued->clip->scene->path,
                 "%s spans several pages, and PixiJS builds an animation from one",
                 queued->clip->name);
            hint(&warning, "raise --max-size, or look up its frames by name");
            batch_warn(&atlas->batch, &warning);
        }
    }
}

static bool make_atlases(AtlasJob *job, arc_batch *batch, arc_error *error) {
    const arc_atlas_options *options = &job->request.options;
    while (job->count < max_int(options->scale_count, 1)) {
        const double scale =
            options->scale_count ? options->scales[job->count] : batch->options.scale;
        if (!start_atlas(job, batch, scale, &job->atlases[job->count++], error))
            return false;
    }
    for (int item = 0; options->from && item < job->atlases->queue.total; item++) {
        Path path;
        if (queue_clip_of(&job->atlases->queue, item)->clip->files)
            continue;
        if (!frame_path(options->from, item_name(&job->atlases->queue, item).text, &path, error) ||
            !inputs_add(&batch->inputs, input_now(path.text), error))
            return false;
    }
    for (Atlas *atlas = job->atlases; atlas < job->atlases + job->count; atlas++) {
        if (!atlas_collect(atlas, error) || !atlas_pack(atlas, error))
            return false;
        const double whole_bytes = atlas_bytes(atlas);
        if (options->parts && !(atlas_split(atlas, error) && check_names(&atlas->queue, error)))
            return false;
        if (job->request.format_count > 0 && job->request.formats[0] == &JSON_METADATA)
            warn_of_splits(atlas);
        atlas_summarise(atlas, whole_bytes, &batch->summary);
    }
    return true;
}

static bool list_companions(AtlasJob *job, arc_error *error) {
    for (int i = 0; i < job->count; i++) {
        for (int k = 0; k < job->request.format_count; k++) {
            const Companions *companions = job->request.formats[k]->companions;
            if (companions && !companions->list(&job->atlases[i], &job->companions[i], error))
                return false;
        }
    }
    return true;
}

static bool write_atlases(AtlasJob *job, arc_batch *batch, arc_error *error) {
    const arc_atlas_options *options = &job->request.options;
    int files = 0;
    while (nth_file(job, files).atlas)
        files++;
    const OutputList outputs = {
        name_file, job, files + 1,
        "give each scale once, and the depfile and each sprite a name of its own"};
    Buffer depfile = {0};
    bool written = check_outputs(batch, outputs, error) &&
                   loose_clips_warn_of_skipped(&job->pictures, batch, error) &&
                   (!options->depfile || make_depfile(batch, outputs, options->dep_target,
                                                      options->depfile, &depfile, error));
    for (int i = 0; written && i < job->count; i++)
        written = take_over_earlier_atlas(&job->atlases[i], &job->request, &job->changes,
                                          &job->earlier[i], error);
    for (int i = 0; written && i < files; i++)
        written = write_atlas_file(job, i, error) && progress_report(i + 1, files, error);
    written = written && (!options->depfile ||
                          changes_write(&job->changes, options->depfile, &depfile, error));
    buffer_free(&depfile);
    return written && changes_commit(&job->changes, error);
}

arc_status arc_batch_atlas(arc_batch *batch, const arc_atlas_options *options, arc_error *error) {
    batch_new_summary(batch);
    AtlasJob *job = calloc(1, sizeof *job);
    if (!job)
        return status_of(fail_memory(error), error);
    job->changes.inputs = &batch->inputs;
    Progress progress;
    batch_begin_progress(batch, &progress);
    const bool made = request_parse(options, &job->request, error) &&
                      loose_clips_gather(batch, &job->request, &job->pictures, error) &&
                      make_atlases(job, batch, error) && list_companions(job, error) &&
                      write_atlases(job, batch, error);
    progress_end(&progress);
    changes_free(&job->changes);
    for (int i = 0; i < job->count; i++) {
        atlas_free(&job->atlases[i]);
        earlier_file_free(&job->earlier[i]);
        buffer_free(&job->companions[i]);
    }
    loose_clips_free(&job->pictures);
    free(job);
    return status_of(made, error);
}
