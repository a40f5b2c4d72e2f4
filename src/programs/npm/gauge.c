// What package/api.js calls: arclight.h, without the structs that JavaScript would have to lay out.
#include "arclight.h"

#include <stdlib.h>

// Emscripten exports what is marked as used.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is no expression
#define EXPORTED(declaration)                                                                      \
    __attribute__((used)) declaration;                                                             \
    declaration
// NOLINTEND(bugprone-macro-parentheses)

// In the order of NUMBERS in api.js.
typedef struct Numbers {
    double width, height, frames, fps, pixels, changed_x, changed_y, changed_width, changed_height;
} Numbers;

typedef struct LiveScene {
    Numbers numbers; // first, so that the gauge's address is theirs
    arc_scene *scene;
    arc_clip *clip;
    arc_renderer *renderer;
    arc_error error;
    char message[sizeof(arc_error)];
} LiveScene;

// Each function that can fail gives its message, or NULL.
static const char *message_of(LiveScene *live, arc_status status) {
    return status == ARC_OK ? NULL
                            : arc_error_format(&live->error, live->message, sizeof live->message);
}

EXPORTED(LiveScene *gauge_new(void)) {
    return calloc(1, sizeof(LiveScene));
}

EXPORTED(const char *gauge_load(LiveScene *live, const char *path)) {
    return message_of(live, arc_scene_load(path, &live->scene, &live->error));
}

EXPORTED(const char *gauge_override(LiveScene *live, const char *path, const char *value)) {
    return message_of(live, arc_scene_set(live->scene, path, value, &live->error));
}

EXPORTED(const char *gauge_variant(const LiveScene *live, int index)) {
    return arc_scene_variant(live->scene, index);
}

// It may be called again after a failure, once the files that were missing are there.
EXPORTED(const char *gauge_start(LiveScene *live, const char *variant, double scale,
                                 int premultiply)) {
    arc_draw_options options = ARC_DRAW_OPTIONS_INIT;
    options.threads = 1;
    options.premultiply = premultiply;
    arc_clip_free(live->clip);
    const arc_status status =
        arc_clip_create(live->scene, variant, scale, &live->clip, &live->error);
    if (status != ARC_OK)
        return message_of(live, status);
    const arc_clip *clip = live->clip;
    live->numbers = (Numbers){.width = arc_clip_width(clip),
                              .height = arc_clip_height(clip),
                              .frames = arc_clip_frames(clip),
                              .fps = arc_clip_fps(clip)};
    return message_of(live, arc_renderer_create(clip, &options, &live->renderer, &live->error));
}

EXPORTED(const char *gauge_set(LiveScene *live, const char *name, const double *values,
                               int count)) {
    return message_of(live, arc_renderer_set(live->renderer, name, values, count, &live->error));
}

EXPORTED(const char *gauge_draw(LiveScene *live, int index)) {
    arc_frame frame = ARC_FRAME_INIT;
    const arc_status status = arc_renderer_draw(live->renderer, index, &frame, &live->error);
    live->numbers.pixels = (double)(uintptr_t)frame.pixels;
    live->numbers.changed_x = frame.x;
    live->numbers.changed_y = frame.y;
    live->numbers.changed_width = frame.width;
    live->numbers.changed_height = frame.height;
    return message_of(live, status);
}

EXPORTED(void gauge_free(LiveScene *live)) {
    arc_renderer_free(live->renderer);
    arc_clip_free(live->clip);
    arc_scene_free(live->scene);
    free(live);
}
