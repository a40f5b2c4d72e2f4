#include "batch/batch.h"

#include "base/escape.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct Loader {
    arc_batch *batch;
    arc_error *error; // the latest fault
    bool has_failed;
} Loader;

void batch_warn(const arc_batch *batch, arc_error *warning) {
    warning->status = ARC_OK;
    pthread_mutex_lock(batch->callback_lock);
    if (batch->options.notice)
        batch->options.notice(batch->options.user, warning);
    pthread_mutex_unlock(batch->callback_lock);
}

// A worker never waits to report: another is doing so.
bool batch_progress(const arc_batch *batch, int done, int total, arc_error *error) {
    if (!batch->options.progress || pthread_mutex_trylock(batch->callback_lock) != 0)
        return true;
    const bool goes_on = batch->options.progress(batch->options.user, done, total);
    pthread_mutex_unlock(batch->callback_lock);
    return goes_on || fail(error, ARC_CANCELLED, NULL, "interrupted");
}

Buffer *batch_new_summary(arc_batch *batch) {
    buffer_free(&batch->summary);
    return &batch->summary;
}

static bool add_pointer(Buffer *list, const void *pointer, arc_error *error) {
    buffer_add(list, &pointer, sizeof pointer);
    return (pointer && !list->failed) || fail_memory(error);
}

bool batch_add_input(arc_batch *batch, const char *path, arc_error *error) {
    return add_pointer(&batch->inputs, arena_string(&batch->arena, path), error);
}

static bool apply_overrides(arc_batch *batch, arc_scene *scene, arc_error *error) {
    for (const char *const *item = batch->options.overrides; item && *item; item++) {
        const char *equals = strchr(*item, '=');
        Path path;
        if (!equals) {
            fail(error, ARC_BAD_INPUT, NULL, "the override \"%.100s\" has no value", *item);
            return hint(error, "write PATH=VALUE, as in stamina.amount=0.5");
        }
        if (!path_format(&path, error, "%.*s", (int)(equals - *item), *item) ||
            arc_scene_set(scene, path.text, equals + 1, error) != ARC_OK)
            return false;
    }
    return true;
}

static bool is_wanted(const arc_batch *batch, const char *variant) {
    for (const char *const *name = batch->options.variants; variant && name && *name; name++)
        if (strcmp(*name, variant) == 0)
            return true;
    return batch->has_all_variants;
}

bool batch_add_clip(arc_batch *batch, const arc_scene *scene, int variant, double scale,
                    arc_error *error) {
    arc_clip *clip = NULL;
    if (clip_create(scene, variant, scale, &clip, error) && add_pointer(&batch->clips, clip, error))
        return true;
    arc_clip_free(clip);
    return false;
}

void batch_free_clips(arc_batch *batch) {
    for (int i = 0; i < batch_clip_count(batch); i++)
        arc_clip_free(BUFFER_ITEMS(&batch->clips, arc_clip *)[i]);
    buffer_free(&batch->clips);
}

static bool add_clips(arc_batch *batch, const arc_scene *scene, arc_error *error) {
    size_t compiled = 0;
    for (int variant = scene->variant_count ? 0 : -1; variant < scene->variant_count; variant++) {
        if (!is_wanted(batch, arc_scene_variant(scene, variant)))
            continue;
        if (!batch_add_clip(batch, scene, variant, batch->options.scale, error))
            return false;
        compiled += batch_clip(batch, batch_clip_count(batch) - 1)->arena.total;
        if (compiled > MAX_COMPILED_BYTES)
            return fail_too_complex(error, scene->path);
    }
    return true;
}

// Atlas metadata or cues, which an earlier run may have left among the scenes.
static bool is_our_output(const arc_scene *scene) {
    return !node_member(&scene->root, "layers") &&
           (node_member(&scene->root, "meta") || node_member(&scene->root, "cues"));
}

static bool add_scene(arc_batch *batch, const char *path, bool in_folder, arc_error *error) {
    arc_scene *scene = NULL;
    if (arc_scene_load(path, &scene, error) != ARC_OK)
        return false;
    if (in_folder && is_our_output(scene)) {
        arc_scene_free(scene);
        return true;
    }
    if (!add_pointer(&batch->scenes, scene, error)) {
        arc_scene_free(scene);
        return false;
    }
    scene->assets = &batch->assets;
    return (strcmp(path, "-") == 0 || add_pointer(&batch->inputs, scene->path, error)) &&
           apply_overrides(batch, scene, error) && add_clips(batch, scene, error);
}

// Loading goes on after a bad scene, so that one run names them all.
static void record_fault(Loader *loader, const arc_error *fault) {
    const arc_batch_options *options = &loader->batch->options;
    if (loader->has_failed && options->notice && strcmp(fault->file, loader->error->file) != 0)
        options->notice(options->user, loader->error);
    *loader->error = *fault;
    loader->has_failed = true;
}

static bool add_folder(Loader *loader, const char *folder, arc_error *error) {
    arc_batch *batch = loader->batch;
    Buffer names = {0};
    int count = 0;
    const bool listed = batch_add_input(batch, folder, error) && list_folder(folder, &names, error);
    for (const char *name = NULL; listed && (name = next_string(&names, name));) {
        Path path;
        if (strcasecmp(path_extension(name), ".json") != 0 &&
            strcasecmp(path_extension(name), ".jsonc") != 0)
            continue;
        count++;
        if (!path_join(&path, folder, name, error) || !add_scene(batch, path.text, true, error))
            record_fault(loader, error);
    }
    buffer_free(&names);
    if (!listed || count > 0)
        return listed;
    fail(error, ARC_BAD_INPUT, folder, "this folder has no .json file");
    return hint(error, "name the folder that holds the scenes themselves");
}

static bool check_variant_exists(const arc_batch *batch, const char *name, arc_error *error) {
    for (int i = 0; i < batch_clip_count(batch); i++)
        if (strcmp(batch_clip(batch, i)->variant, name) == 0)
            return true;
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < BUFFER_COUNT(&batch->scenes, arc_scene *); i++) {
        const arc_scene *scene = BUFFER_ITEMS(&batch->scenes, arc_scene *)[i];
        for (int k = 0; k < scene->variant_count; k++)
            suggestion_offer(&suggestion, scene->variant_names[k]);
    }
    fail(error, ARC_BAD_INPUT, NULL, "no scene has the variant \"%.100s\"", name);
    return hint(error, "%s", suggestion_text(&suggestion));
}

static void add_flags(Buffer *flags, const char *flag, const char *const *values) {
    for (; values && *values; values++) {
        buffer_printf(flags, " %s ", flag);
        add_shell_word(flags, *values);
    }
}

static bool remember_flags(arc_batch *batch, arc_error *error) {
    const arc_batch_options *options = &batch->options;
    add_flags(&batch->flags, "--set", options->overrides);
    add_flags(&batch->flags, "--variant", options->variants);
    add_flags(&batch->flags, "--frames", (const char *[]){options->frames, NULL});
    if (options->scale != 1) {
        buffer_add_text(&batch->flags, " --scale ");
        add_number(&batch->flags, options->scale);
    }
    return !batch->flags.failed || fail_memory(error);
}

static bool check_options(arc_batch *batch, arc_error *error) {
    const arc_batch_options *options = &batch->options;
    if (options->shard < 1 || options->shard > options->shard_count) {
        fail(error, ARC_BAD_INPUT, NULL, "there is no shard %d/%d", options->shard,
             options->shard_count);
        return hint(error, "count from 1, as in 1/4 to 4/4");
    }
    batch->threads = thread_count(options->threads);
    batch->has_all_variants = !options->variants || !*options->variants;
    return isa_choose(options->isa, &batch->isa, error) &&
           selection_parse(options->frames, &batch->selection, error);
}

static bool finish_loading(arc_batch *batch, arc_error *error) {
    int64_t frames = 0;
    int longest = 0;
    for (int i = 0; i < batch_clip_count(batch); i++) {
        frames += batch_clip(batch, i)->timeline.frames;
        longest = max_int(longest, batch_clip(batch, i)->timeline.frames);
    }
    if (frames == 0) {
        fail(error, ARC_BAD_INPUT, NULL, "there is no scene to work on");
        return hint(error, "name a scene, or a folder that has one");
    }
    if (frames > MAX_BATCH_FRAMES) {
        fail(error, ARC_BAD_INPUT, NULL,
             "scenes × variants × frames come to %lld, over the limit of %d", (long long)frames,
             MAX_BATCH_FRAMES);
        return hint(error, "render fewer scenes or variants at a time");
    }
    if (batch->selection.highest >= max_int(longest, 1)) {
        fail(error, ARC_BAD_INPUT, NULL, "there is no frame %d", batch->selection.highest);
        return hint(error, "frames run from 0 to %d", longest - 1);
    }
    for (const Asset *asset = batch->assets.first; asset; asset = asset->next)
        if (!add_pointer(&batch->inputs, asset->path, error))
            return false;
    const int scenes = BUFFER_COUNT(&batch->scenes, arc_scene *), clips = batch_clip_count(batch);
    buffer_printf(&batch->summary, "ok: %d scene%s, %d clip%s, %lld frame%s\n", scenes,
                  plural(scenes), clips, plural(clips), (long long)frames, plural(frames));
    return !batch->summary.failed || fail_memory(error);
}

static bool load(arc_batch *batch, const char *const *paths, arc_error *error) {
    if (!check_options(batch, error) || !remember_flags(batch, error))
        return false;
    Loader loader = {batch, error, false};
    arc_error fault;
    for (; *paths; paths++)
        if (is_folder(*paths) ? !add_folder(&loader, *paths, &fault)
                              : !add_scene(batch, *paths, false, &fault))
            record_fault(&loader, &fault);
    for (const char *const *name = batch->options.variants; !loader.has_failed && name && *name;
         name++)
        loader.has_failed = !check_variant_exists(batch, *name, error);
    return !loader.has_failed && finish_loading(batch, error);
}

arc_status arc_batch_load(const char *const *paths, const arc_batch_options *options,
                          arc_batch **result, arc_error *error) {
    arc_batch *batch = *result = malloc(sizeof *batch);
    if (!batch)
        return status_of(fail_memory(error), error);
    *batch = (arc_batch){.options = ARC_BATCH_OPTIONS_INIT,
                         .mutex = PTHREAD_MUTEX_INITIALIZER,
                         .callback_lock = &batch->mutex};
    adopt_options(&batch->options, sizeof batch->options, options);
    if (load(batch, paths, error))
        return ARC_OK;
    arc_batch_free(batch);
    *result = NULL;
    return error->status;
}

const char *arc_batch_input(const arc_batch *batch, int index) {
    return index >= 0 && index < BUFFER_COUNT(&batch->inputs, const char *)
               ? BUFFER_ITEMS(&batch->inputs, const char *)[index]
               : NULL;
}

const char *arc_batch_summary(const arc_batch *batch) {
    return buffer_text(&batch->summary);
}

void arc_batch_free(arc_batch *batch) {
    if (!batch)
        return;
    batch_free_clips(batch);
    for (int i = 0; i < BUFFER_COUNT(&batch->scenes, arc_scene *); i++)
        arc_scene_free(BUFFER_ITEMS(&batch->scenes, arc_scene *)[i]);
    buffer_free(&batch->selection.ranges);
    buffer_free(&batch->scenes);
    buffer_free(&batch->inputs);
    buffer_free(&batch->flags);
    buffer_free(&batch->summary);
    pthread_mutex_destroy(&batch->mutex);
    assets_free(&batch->assets);
    arena_free(&batch->arena);
    free(batch);
}
