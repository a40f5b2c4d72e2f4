// Loading a batch: finding its scenes, and checking every variant of each.
#include "base/escape.h"
#include "base/files/walk.h"
#include "base/map.h"
#include "base/parallel.h"
#include "base/pool.h"
#include "base/suggest.h"
#include "importers/importer.h"
#include "jobs/batch/batch.h"
#include "jobs/batch/folder_content.h"
#include "jobs/batch/variants.h"
#include "picture/read.h"
#include "scene/document/path_walk.h"

#include <stdlib.h>
#include <string.h>

typedef struct Loader {
    arc_batch *batch;
    arc_error *error; // the latest fault
    bool has_failed;
    int files_found;
    FileTally subfolders, foreign, special;
    int own_files, params_files;
} Loader;

// Loading goes on after a bad scene, so that one run names them all.
static void record_fault(Loader *loader, const arc_error *fault) {
    const arc_batch_options *options = &loader->batch->options;
    if (loader->has_failed && loader->error->status == ARC_CANCELLED)
        return;
    if (loader->has_failed && options->notice && strcmp(fault->file, loader->error->file) != 0)
        options->notice(options->user, loader->error);
    *loader->error = *fault;
    loader->has_failed = true;
}

// Whether a file in a folder is plainly something other than a scene.
static bool passes_over(Loader *loader, const arc_scene *scene) {
    const Content content = content_of(&scene->root);
    loader->own_files += content == CONTENT_OURS;
    if (content == CONTENT_FOREIGN)
        file_tally_add(&loader->foreign, scene->path);
    return content == CONTENT_OURS || content == CONTENT_FOREIGN;
}

// Whether an imported file is worked on. `below` is as for add_scene.
static bool is_scene(Loader *loader, const arc_scene *scene, const char *below) {
    const bool holds_params = content_of(&scene->root) == CONTENT_PARAMS;
    loader->params_files += holds_params;
    return !holds_params && !(below && passes_over(loader, scene));
}

// `below` is the file's path within a folder that the user named, or NULL.
static bool add_scene(Loader *loader, const char *path, const char *below, arc_error *error) {
    arc_batch *batch = loader->batch;
    if (!progress_check(error))
        return false;
    arc_scene *scene = NULL;
    arc_error warning = {0};
    const Input input = input_now(path);
    const bool is_imported =
        scene_import(path, &batch->assets, batch->options.overrides, &scene, &warning, error);
    if (!is_imported || !is_scene(loader, scene, below)) {
        arc_scene_free(scene);
        return is_imported && inputs_protect(&batch->no_scenes, input.status, error);
    }
    buffer_add(&batch->scenes, &scene, sizeof(arc_scene *));
    if (batch->scenes.failed) {
        arc_scene_free(scene);
        return fail_memory(error);
    }
    if (*warning.message)
        batch_warn(batch, &warning);
    return inputs_add(&batch->inputs, input, error) &&
           (!below || scene_name_folders(scene, below, error)) &&
           batch_add_variants(batch, scene, error);
}

static bool is_scene_or_picture_name(const char *name) {
    return is_scene_name(name) || is_readable_picture_name(name);
}

static bool note_folder(arc_batch *batch, const char *folder, arc_error *error) {
    NameFilter *is_read = batch->options.pictures ? is_scene_or_picture_name : is_scene_name;
    return inputs_add(&batch->inputs, input_of_folder(folder, is_read), error);
}

static WalkStep visit_entry(void *context, WalkEntry found, arc_error *error) {
    Loader *loader = context;
    arc_batch *batch = loader->batch;
    if (found.kind == FILE_FOLDER) {
        if (!batch->options.recursive || !may_hold_scenes(found.path))
            return WALK_ON;
        return note_folder(batch, found.path, error) ? WALK_INTO : WALK_FAILED;
    }
    if (!is_scene_name(found.path))
        return WALK_ON;
    loader->files_found++;
    if (found.kind == FILE_SPECIAL)
        file_tally_add(&loader->special, found.path);
    else if (!add_scene(loader, found.path, found.below, error))
        record_fault(loader, error);
    return WALK_ON;
}

static bool add_folder(Loader *loader, const char *folder, arc_error *error) {
    arc_batch *batch = loader->batch;
    const int own_before = loader->own_files, pictures_before = batch->loose.wanted;
    loader->files_found = 0;
    buffer_add(&batch->folders, folder, strlen(folder) + 1);
    if (batch->folders.failed)
        return fail_memory(error);
    if (!note_folder(batch, folder, error) || !walk_folder(folder, visit_entry, loader, error))
        return false;
    // The pictures in a folder of scenes are their art.
    const bool holds_scenes = loader->files_found > loader->own_files - own_before;
    if (batch->options.pictures &&
        !loose_add_folder(&batch->loose, folder, holds_scenes, batch->options.recursive, error))
        return false;
    if (loader->files_found > 0 || batch->loose.wanted > pictures_before)
        return true;
    fail(error, ARC_BAD_INPUT, folder, "this folder has no .json file%s",
         batch->options.pictures ? ", and no picture" : "");
    return hint(
        error,
        "name each shader or .tscn by itself, or the folder that holds the scenes themselves%s%s",
        batch->options.recursive ? "" : ", or add --recursive",
        batch->options.pictures
            ? ""
            : "; pictures are checked by `arclight check --pictures DIR --golden DIR`");
}

static bool add_path(Loader *loader, const char *path, arc_error *error) {
    if (is_folder(path))
        return add_folder(loader, path, error);
    if (loader->batch->options.pictures && is_picture_name(path))
        return loose_add_named(&loader->batch->loose, path, error);
    if (is_readable_picture_name(path)) {
        fail(error, ARC_BAD_INPUT, path, "this is a picture, and not a scene");
        return hint(error, "`arclight check --pictures DIR --golden DIR` checks a folder of them, "
                           "and `arclight diff` one pair");
    }
    return add_scene(loader, path, NULL, error);
}

// Looks for scenes in subfolders that no other way has loaded.
static WalkStep visit_unloaded(void *context, WalkEntry found, arc_error *error) {
    Loader *loader = context;
    if (found.kind == FILE_FOLDER)
        return may_hold_scenes(found.path) ? WALK_INTO : WALK_ON;
    Content content = CONTENT_OTHER;
    if (found.kind == FILE_REGULAR && strchr(found.below, '/') && is_scene_name(found.path) &&
        !inputs_hold(&loader->batch->inputs, os_status(found.path)) &&
        !content_of_file(found.path, &content, error))
        return WALK_FAILED;
    if (content != CONTENT_SCENE && content != CONTENT_BROKEN)
        return WALK_ON;
    file_tally_add(&loader->subfolders, found.path);
    return WALK_DONE;
}

// Once for all variants of a scene.
static bool give_lint_warnings(const arc_batch *batch, arc_error *error) {
    Map told = {0}; // from a field to the last scene that was warned of it
    bool has_memory = true;
    for (int i = 0; i < batch_clip_count(batch); i++) {
        const arc_clip *clip = batch_clip(batch, i);
        for (int k = 0; has_memory && k < BUFFER_COUNT(&clip->warnings, arc_error); k++) {
            arc_error warning = BUFFER_ITEMS(&clip->warnings, arc_error)[k];
            const size_t length = strlen(warning.field);
            if (map_get(&told, warning.field, length) == clip->scene)
                continue;
            has_memory = map_put(&told, warning.field, length, clip->scene);
            batch_warn(batch, &warning);
        }
    }
    map_free(&told);
    return has_memory || fail_memory(error);
}

static bool give_warnings(Loader *loader, arc_error *error) {
    const arc_batch *batch = loader->batch;
    for (const char *folder = NULL;
         !batch->options.recursive && (folder = next_string(&batch->folders, folder));)
        if (!walk_folder(folder, visit_unloaded, loader, error) && error->status == ARC_NO_MEMORY)
            return false;
    batch_warn_of_files(batch, &loader->subfolders, "skipped", "scenes in subfolders are not read",
                        "add --recursive");
    batch_warn_of_files(batch, &loader->foreign, "skipped", "it has no width, height or layers",
                        "if it is meant as a scene, check its keys");
    batch_warn_of_files(batch, &loader->special, "skipped", "it is a pipe or a device, not a file",
                        "to read it, name it by itself");
    for (const Asset *asset = batch->assets.first; asset; asset = asset->next)
        if (asset->warning)
            batch_warn(batch, asset->warning);
    return give_lint_warnings(batch, error);
}

static bool check_variant_exists(const arc_batch *batch, const char *name, arc_error *error) {
    for (int i = 0; i < batch_scene_count(batch); i++)
        if (scene_has_variant(batch_scene(batch, i), name))
            return true;
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < batch_scene_count(batch); i++) {
        const arc_scene *scene = batch_scene(batch, i);
        for (int k = 0; k < scene->variant_count; k++)
            suggestion_offer(&suggestion, scene->variant_names[k]);
    }
    fail(error, ARC_BAD_INPUT, NULL, "no scene has the variant \"%.100s\"", name);
    return hint(error, "%s", suggestion_text(&suggestion));
}

static bool is_used(const arc_batch *batch, const char *path) {
    for (int i = 0; i < batch_scene_count(batch); i++)
        for (const Override *own = batch_scene(batch, i)->overrides; own; own = own->next)
            if (own->is_used && strcmp(own->value.key, path) == 0)
                return true;
    return false;
}

// An override of a param skips the scenes that lack it, but some scene must have it.
static bool check_params_exist(const arc_batch *batch, arc_error *error) {
    const Override *unused = batch_clip_count(batch) > 0 ? batch_scene(batch, 0)->overrides : NULL;
    while (unused && (strncmp(unused->value.key, "params.", strlen("params.")) != 0 ||
                      is_used(batch, unused->value.key)))
        unused = unused->next;
    if (!unused)
        return true;
    const Word name = first_word(strchr(unused->value.key, '.') + 1);
    Suggestion suggestion = {.word = name.text};
    Map offered = {0};
    for (int i = 0; i < batch_clip_count(batch); i++) {
        const arc_clip *clip = batch_clip(batch, i);
        for (const Param *param = clip->params; param < clip->params + clip->param_count; param++)
            if (!map_get(&offered, param->name, strlen(param->name)) &&
                map_put(&offered, param->name, strlen(param->name), param))
                suggestion_offer(&suggestion, param->name);
    }
    map_free(&offered);
    fail(error, ARC_BAD_INPUT, NULL, "no scene has the param \"%.100s\"", name.text);
    return hint(error, "%s",
                *suggestion.known ? suggestion_text(&suggestion)
                                  : "declare it in a scene's \"params\"");
}

static void add_flags(Buffer *flags, const char *flag, const char *const *values) {
    for (; values && *values; values++)
        add_shell_flag(flags, flag, *values);
}

static bool remember_command(arc_batch *batch, const char *const *paths, arc_error *error) {
    const arc_batch_options *options = &batch->options;
    for (; *paths; paths++)
        add_shell_operand(&batch->operands, *paths);
    buffer_add_text(&batch->operands, options->recursive ? " --recursive" : "");
    add_flags(&batch->flags, "--set", options->overrides);
    add_flags(&batch->flags, "--variant", options->variants);
    add_shell_flag(&batch->flags, "--frames", options->frames);
    if (options->scale != 1) {
        buffer_add_text(&batch->flags, " --scale ");
        add_number(&batch->flags, options->scale);
    }
    return !(batch->flags.failed || batch->operands.failed) || fail_memory(error);
}

static bool check_options(arc_batch *batch, arc_error *error) {
    const arc_batch_options *options = &batch->options;
    if (options->shard < 1 || options->shard > options->shard_count) {
        fail(error, ARC_BAD_INPUT, NULL, "there is no shard %d/%d", options->shard,
             options->shard_count);
        return hint(error, "count from 1, as in 1/4 to 4/4");
    }
    batch->threads = thread_count(options->threads);
    return isa_choose(options->isa, &batch->isa, error) &&
           frame_choice_parse(options->frames, &batch->frame_choice, error);
}

static bool finish_loading(Loader *loader, arc_error *error) {
    arc_batch *batch = loader->batch;
    const int64_t frames = batch_frame_count(batch);
    if (frames == 0 && batch->loose.wanted == 0) {
        fail(error, ARC_BAD_INPUT, NULL, "there is no scene to work on");
        return hint(error, loader->params_files > 0
                               ? "a file of params draws nothing: name a scene that includes it"
                           : batch->options.pictures
                               ? "name a scene or a picture, or a folder of either"
                               : "name a scene, or a folder that has one");
    }
    // With pictures, only the atlas job knows the frames.
    if (batch->loose.wanted == 0 && !batch_check_frames(batch, error))
        return false;
    const int scenes = batch_scene_count(batch), clips = batch_clip_count(batch);
    buffer_printf(&batch->summary, "ok: %d scene%s, %d clip%s, %lld frame%s", scenes,
                  plural(scenes), clips, plural(clips), (long long)frames, plural(frames));
    if (loader->params_files > 0)
        buffer_printf(&batch->summary, "; %d file%s of params", loader->params_files,
                      plural(loader->params_files));
    if (loader->own_files > 0)
        buffer_printf(&batch->summary, "; skipped %d file%s that arclight wrote", loader->own_files,
                      plural(loader->own_files));
    buffer_add_text(&batch->summary, "\n");
    return batch->summary.failed ? fail_memory(error) : give_warnings(loader, error);
}

static bool load(arc_batch *batch, const char *const *paths, arc_error *error) {
    if (!check_options(batch, error) || !remember_command(batch, paths, error))
        return false;
    Loader loader = {batch, error, .has_failed = false};
    arc_error fault;
    for (; *paths; paths++)
        if (!add_path(&loader, *paths, &fault))
            record_fault(&loader, &fault);
    for (const char *const *name = batch->options.variants; !loader.has_failed && name && *name;
         name++)
        loader.has_failed = !check_variant_exists(batch, *name, error);
    return !loader.has_failed && check_params_exist(batch, error) &&
           (batch->loose.wanted == 0 ||
            loose_take_overrides(&batch->loose, batch->options.overrides,
                                 batch_clip_count(batch) > 0, error)) &&
           finish_loading(&loader, error);
}

static bool load_suite(arc_batch *batch, const char *const *folder, arc_error *error) {
    const arc_batch_options *options = &batch->options;
    if ((options->overrides && *options->overrides) || options->frames || options->scale != 1) {
        fail(error, ARC_BAD_INPUT, NULL, "pictures take no overrides, frames or scale");
        return hint(error, "leave out --set, --fill, --frames and --scale");
    }
    if (!is_folder(*folder)) {
        fail(error, ARC_BAD_INPUT, *folder, "there is no such folder of pictures");
        return hint(error, is_file(*folder) ? "for one pair, run `arclight diff`"
                                            : "check that the screenshots were taken");
    }
    buffer_add_text(&batch->suite, *folder);
    for (const char *const *only = options->variants; only && *only; only++)
        buffer_add(&batch->only, *only, strlen(*only) + 1);
    return batch->suite.failed || batch->only.failed ? fail_memory(error)
                                                     : check_options(batch, error);
}

typedef bool BatchFiller(arc_batch *batch, const char *const *paths, arc_error *error);

static arc_status make_batch(BatchFiller *fill, const char *const *paths,
                             const arc_batch_options *options, arc_batch **result,
                             arc_error *error) {
    arc_batch *batch = *result = malloc(sizeof *batch);
    if (!batch)
        return status_of(fail_memory(error), error);
    *batch = (arc_batch){.options = ARC_BATCH_OPTIONS_INIT,
                         .callback_lock = &batch->lock,
                         .assets.inputs = &batch->inputs};
    pool_hold();
    adopt_options(&batch->options, sizeof batch->options, options);
    Progress progress;
    batch_begin_progress(batch, &progress);
    const bool is_filled = fill(batch, paths, error);
    progress_end(&progress);
    if (is_filled)
        return ARC_OK;
    arc_batch_free(batch);
    *result = NULL;
    return error->status;
}

arc_status arc_batch_load(const char *const *paths, const arc_batch_options *options,
                          arc_batch **batch, arc_error *error) {
    return make_batch(load, paths, options, batch, error);
}

arc_status arc_batch_load_suite(const char *folder, const arc_batch_options *options,
                                arc_batch **batch, arc_error *error) {
    return make_batch(load_suite, &folder, options, batch, error);
}
