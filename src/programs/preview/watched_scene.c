#include "programs/preview/watched_scene.h"

#include "importers/importer.h"

// A file that is still missing cannot always be watched, as when a shader includes it.
static const double SECONDS_TO_RETRY = 1;

bool watched_scene_is_current(const WatchedScene *watched) {
    return watched->version > 0 && inputs_are_current(&watched->inputs) &&
           (watched->retry_at == 0 || os_steady_time() < watched->retry_at);
}

void watched_scene_note_fault(WatchedScene *watched, const arc_error *error) {
    if (watched->retry_at > 0)
        return;
    watched->retry_at = os_steady_time() + SECONDS_TO_RETRY;
    if (is_file(error->file))
        inputs_add(&watched->inputs, input_now(error->file), &(arc_error){0});
}

static bool read_scene(WatchedScene *watched, arc_error *error) {
    return inputs_add(&watched->inputs, input_now(watched->path), error) &&
           scene_import(watched->path, &watched->assets, watched->overrides, &watched->scene,
                        &watched->warning, error);
}

void watched_scene_read(WatchedScene *watched) {
    watched_scene_free(watched);
    *watched = (WatchedScene){watched->path, watched->overrides, watched->version + 1,
                              .assets.inputs = &watched->inputs};
    if (read_scene(watched, &watched->error))
        return;
    arc_scene_free(watched->scene);
    watched->scene = NULL;
    watched_scene_note_fault(watched, &watched->error);
}

void watched_scene_free(WatchedScene *watched) {
    arc_scene_free(watched->scene);
    assets_free(&watched->assets);
    inputs_free(&watched->inputs);
}
