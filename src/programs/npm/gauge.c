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

typedef struct Gauge {
    Numbers numbers; // first, so that the gauge's address is theirs
    arc_scene *scene;
    arc_clip *clip;
    arc_renderer *renderer;
    arc_error error;
    char message[sizeof(arc_error)];
} Gauge;

// Each function that can fail gives its message, or NULL.
static const char *message_of(Gauge *gauge, arc_status status) {
    return status == ARC_OK
               ? NULL
               : arc_error_format(&gauge->error, gauge->message, sizeof gauge->message);
}

EXPORTED(Gauge *gauge_new(void)) {
    return calloc(1, sizeof(Gauge));
}

EXPORTED(const char *gauge_load(Gauge *gauge, const char *path)) {
    return message_of(gauge, arc_scene_load(path, &gauge->scene, &gauge->error));
}

EXPORTED(const char *gauge_override(Gauge *gauge, const char *path, const char *value)) {
    return message_of(gauge, arc_scene_set(gauge->scene, path, value, &gauge->error));
}

EXPORTED(const char *gauge_variant(const Gauge *gauge, int index)) {
    return arc_scene_variant(gauge->scene, index);
}

// It may be called again after a failure, once the files that were missing are there.
EXPORTED(const char *gauge_start(Gauge *gauge, const char *variant, double scale,
                                 int premultiply)) {
    arc_draw_options options = ARC_DRAW_OPTIONS_INIT;
    options.threads = 1;
    options.premultiply = premultiply;
    arc_clip_free(gauge->clip);
    const arc_status status =
        arc_clip_create(gauge->scene, variant, scale, &gauge->clip, &gauge->error);
    if (status != ARC_OK)
        return message_of(gauge, status);
    const arc_clip *clip = gauge->clip;
    gauge->numbers = (Numbers){.width = arc_clip_width(clip),
                               .height = arc_clip_height(clip),
                               .frames = arc_clip_frames(clip),
                               .fps = arc_clip_fps(clip)};
    return message_of(gauge, arc_renderer_create(clip, &options, &gauge->renderer, &gauge->error));
}

EXPORTED(const char *gauge_set(Gauge *gauge, const char *name, const double *values, int count)) {
    return message_of(gauge, arc_renderer_set(gauge->renderer, name, values, count, &gauge->error));
}

EXPORTED(const char *gauge_draw(Gauge *gauge, int index)) {
    arc_frame frame = ARC_FRAME_INIT;
    const arc_status status = arc_renderer_draw(gauge->renderer, index, &frame, &gauge->error);
    gauge->numbers.pixels = (double)(uintptr_t)frame.pixels;
    gauge->numbers.changed_x = frame.x;
    gauge->numbers.changed_y = frame.y;
    gauge->numbers.changed_width = frame.width;
    gauge->numbers.changed_height = frame.height;
    return message_of(gauge, status);
}

EXPORTED(void gauge_free(Gauge *gauge)) {
    arc_renderer_free(gauge->renderer);
    arc_clip_free(gauge->clip);
    arc_scene_free(gauge->scene);
    free(gauge);
}
