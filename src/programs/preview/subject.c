#include "programs/preview/subject.h"

#include "jobs/batch/bare_shader.h"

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
