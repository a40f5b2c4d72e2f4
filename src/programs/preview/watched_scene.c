#include "programs/preview/watched_scene.h"

#include "jobs/batch/bare_shader.h"

// A file that is still missing cannot always be watched, as when a shader includes it.
static const double SECONDS_TO_RETRY = 1;

bool watched_scene_is_current(const WatchedScene *watched_scene) {
    return watched_scene->version > 0 && inputs_are_current(&watched_scene->inputs) &&
           (watched_scene->retry_at == 0 || os_steady_time() < watched_scene->retry_at);
}

void watched_scene_note_fault(WatchedScene *watched_scene, const arc_error *error) {
    if (watched_scene->retry_at > 0)
        return;
    watched_scene->retry_at = os_steady_time() + SECONDS_TO_RETRY;
    if (is_file(error->file))
        inputs_add(&watched_scene->inputs, input_now(error->file), &(arc_error){0});
}

static bool read_scene(WatchedScene *watched_scene, arc_error *error) {
    const char *path = watched_scene->path;
    const bool is_shader = is_shader_name(path);
    if (!inputs_add(&watched_scene->inputs, input_now(path), error) ||
        (is_shader ? bare_shader_start : arc_scene_load)(path, &watched_scene->scene, error) !=
            ARC_OK)
        return false;
    watched_scene->scene->assets = &watched_scene->assets;
    watched_scene->scene->skips_unknown_params = true;
    return scene_set_all(watched_scene->scene, watched_scene->overrides, error) &&
           (!is_shader || bare_shader_fill(watched_scene->scene, &watched_scene->warning, error));
}

void watched_scene_read(WatchedScene *watched_scene) {
    watched_scene_free(watched_scene);
    *watched_scene =
        (WatchedScene){watched_scene->path, watched_scene->overrides, watched_scene->version + 1,
                       .assets.inputs = &watched_scene->inputs};
    if (read_scene(watched_scene, &watched_scene->error))
        return;
    arc_scene_free(watched_scene->scene);
    watched_scene->scene = NULL;
    watched_scene_note_fault(watched_scene, &watched_scene->error);
}

void watched_scene_free(WatchedScene *watched_scene) {
    arc_scene_free(watched_scene->scene);
    assets_free(&watched_scene->assets);
    inputs_free(&watched_scene->inputs);
}
