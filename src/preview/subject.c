#include "preview/subject.h"

#include "base/walk.h"
#include "batch/bare_shader.h"
#include "batch/folder_content.h"

#include <string.h>

// A file that is still missing cannot always be watched, as when a shader includes it.
static const double SECONDS_TO_RETRY = 1;

bool subject_is_current(const Subject *subject) {
    return subject->version > 0 && inputs_are_current(&subject->inputs) &&
           (subject->retry_at == 0 || os_steady_time() < subject->retry_at);
}

void subject_note_fault(Subject *subject, const arc_error *error) {
    if (subject->retry_at > 0)
        return;
    subject->retry_at = os_steady_time() + SECONDS_TO_RETRY;
    if (is_file(error->file))
        inputs_add(&subject->inputs, input_now(error->file), &(arc_error){0});
}

static bool read_scene(Subject *subject, arc_error *error) {
    const char *path = subject->path;
    const bool is_shader = is_shader_name(path);
    if (!inputs_add(&subject->inputs, input_now(path), error) ||
        (is_shader ? bare_shader_start : arc_scene_load)(path, &subject->scene, error) != ARC_OK)
        return false;
    subject->scene->assets = &subject->assets;
    subject->scene->skips_unknown_params = true;
    return scene_set_all(subject->scene, subject->overrides, error) &&
           (!is_shader || bare_shader_fill(subject->scene, &subject->warning, error));
}

void subject_read(Subject *subject) {
    subject_free(subject);
    *subject = (Subject){subject->path, subject->overrides, subject->version + 1,
                         .assets.inputs = &subject->inputs};
    if (read_scene(subject, &subject->error))
        return;
    arc_scene_free(subject->scene);
    subject->scene = NULL;
    subject_note_fault(subject, &subject->error);
}

void subject_free(Subject *subject) {
    arc_scene_free(subject->scene);
    assets_free(&subject->assets);
    inputs_free(&subject->inputs);
}

typedef struct Search {
    bool is_recursive;
    Arena *arena;
    Buffer *subjects;
} Search;

static bool add_subject(const Search *search, const char *path, arc_error *error) {
    const Subject subject = {.path = arena_string(search->arena, path)};
    buffer_add(search->subjects, &subject, sizeof subject);
    return (subject.path && !search->subjects->failed) || fail_memory(error);
}

// A broken scene is listed too, since mending it is what the preview is for.
static Step visit_entry(void *context, Found found, arc_error *error) {
    const Search *search = context;
    if (found.kind == FILE_FOLDER)
        return search->is_recursive && may_hold_scenes(found.path) ? WALK_INTO : WALK_ON;
    Content content = CONTENT_OURS;
    if (found.kind == FILE_REGULAR && is_scene_name(found.path) &&
        !content_of_file(found.path, &content, error))
        return WALK_FAILED;
    const bool is_meant =
        content == CONTENT_SCENE || content == CONTENT_BROKEN || content == CONTENT_OTHER;
    return !is_meant || add_subject(search, found.path, error) ? WALK_ON : WALK_FAILED;
}

static bool add_path(Search *search, const char *path, arc_error *error) {
    const size_t before = search->subjects->size;
    if (strcmp(path, "-") != 0 && is_file(path))
        return add_subject(search, path, error);
    if (!is_folder(path)) {
        fail(error, ARC_BAD_INPUT, path, "there is no such file or folder to watch");
        return hint(error, "name a scene, a shader, or a folder of scenes");
    }
    if (!walk_folder(path, visit_entry, search, error))
        return false;
    if (search->subjects->size > before)
        return true;
    fail(error, ARC_BAD_INPUT, path, "this folder has no scene");
    return hint(error, "name each shader by itself%s",
                search->is_recursive ? "" : ", or add --recursive");
}

bool find_subjects(const char *const *paths, bool is_recursive, Arena *arena, Buffer *subjects,
                   arc_error *error) {
    Search search = {is_recursive, arena, subjects};
    for (; *paths; paths++)
        if (!add_path(&search, *paths, error))
            return false;
    return true;
}
