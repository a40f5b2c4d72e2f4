// The library's two ways to draw a clip: one frame, or a renderer that a game keeps.
#include "base/parallel.h"
#include "base/pool.h"
#include "base/suggest.h"
#include "draw/render/renderer.h"
#include "picture/color/premultiply.h"

#include <stdlib.h>

struct arc_renderer {
    const arc_clip *clip;
    Renderer renderer;
    Picture picture, premultiplied; // the second only if it is asked for
    SourceCache *pins;              // for each param
    Map params;                     // by name
    bool is_started;
};

static bool choose_cpu(const arc_draw_options *given, CpuOptions *cpu, bool *premultiplies,
                       arc_error *error) {
    arc_draw_options options = ARC_DRAW_OPTIONS_INIT;
    adopt_options(&options, sizeof options, given);
    *cpu = (CpuOptions){.threads = thread_count(options.threads)};
    *premultiplies = options.premultiply != 0;
    return isa_choose(options.isa, &cpu->isa, error);
}

static bool check_frame(const arc_clip *clip, int frame, arc_error *error) {
    if (frame >= 0 && frame < clip->timeline.frames)
        return true;
    fail(error, ARC_BAD_INPUT, clip->scene->path, "there is no frame %d", frame);
    return hint(error, "the last is %d", clip->timeline.frames - 1);
}

arc_status arc_clip_render(const arc_clip *clip, int frame, uint8_t *pixels, size_t stride,
                           const arc_draw_options *options, arc_error *error) {
    if (!check_frame(clip, frame, error))
        return error->status;
    if (!pixels || stride < (size_t)clip->width * 4 || stride % 4 != 0 ||
        (uintptr_t)pixels % 4 != 0) {
        fail(error, ARC_BAD_INPUT, NULL, "the pixels or their stride do not fit");
        return status_of(
            hint(error, "both must be multiples of 4, and the stride at least %d", clip->width * 4),
            error);
    }
    const Picture picture = {clip->width, clip->height, (uint32_t *)(void *)pixels, stride / 4};
    Renderer renderer = {0};
    bool premultiplies = false;
    pool_hold();
    const bool drawn = choose_cpu(options, &renderer.cpu, &premultiplies, error) &&
                       renderer_start(&renderer, clip, picture, false, error) &&
                       renderer_draw(&renderer, frame, error);
    pool_release();
    renderer_free(&renderer);
    if (drawn && premultiplies)
        picture_premultiply_in(&picture, clip->is_linear);
    return status_of(drawn, error);
}

static bool set_up(arc_renderer *live, const arc_draw_options *options, arc_error *error) {
    const arc_clip *clip = live->clip;
    live->pins = calloc((size_t)clip->param_count + 1, sizeof *live->pins);
    bool has_memory = live->pins != NULL, premultiplies = false;
    for (const Param *param = clip->params; has_memory && param < clip->params + clip->param_count;
         param++)
        has_memory = map_put(&live->params, param->name, strlen(param->name), param);
    return (has_memory || fail_memory(error)) &&
           choose_cpu(options, &live->renderer.cpu, &premultiplies, error) &&
           picture_create(&live->picture, clip->width, clip->height, error) &&
           (!premultiplies ||
            picture_create(&live->premultiplied, clip->width, clip->height, error));
}

arc_status arc_renderer_create(const arc_clip *clip, const arc_draw_options *options,
                               arc_renderer **renderer, arc_error *error) {
    *renderer = calloc(1, sizeof **renderer);
    if (!*renderer)
        return status_of(fail_memory(error), error);
    (*renderer)->clip = clip;
    pool_hold();
    if (set_up(*renderer, options, error))
        return ARC_OK;
    arc_renderer_free(*renderer);
    *renderer = NULL;
    return error->status;
}

static bool fail_unknown(const arc_clip *clip, const char *name, arc_error *error) {
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < clip->param_count; i++)
        suggestion_offer(&suggestion, clip->params[i].name);
    fail(error, ARC_BAD_INPUT, clip->scene->path, "there is no param \"%.100s\"", name);
    return hint(error, "%s", suggestion_text(&suggestion));
}

static bool make_pin(const arc_clip *clip, const Param *param, const double *values, int count,
                     SourceCache *pin, arc_error *error) {
    const char *file = clip->scene->path;
    if (!param->source || param->is_fixed) {
        fail(error, ARC_BAD_INPUT, file, "\"%s\" %s, so it cannot change while a clip lasts",
             param->name,
             param->source ? "gives a count, a time, a choice or the like" : "is text");
        return hint(error, "set it with arc_scene_set, and create a new clip");
    }
    const bool is_color = param->source->form == FIELD_COLOR;
    const int width = param->source->width;
    if (count != 0 && count != width && !(is_color && count == width - 1)) {
        fail(error, ARC_BAD_INPUT, file, "\"%s\" has %d number%s, not %d", param->name, width,
             plural(width), count);
        return hint(error, "give that many, or none for the scene's own value");
    }
    // Spare parts repeat the first, as in the scene's own values. A colour's alpha is 1.
    *pin = (SourceCache){vector_of(count == width ? values[0] : 1), .is_pinned = count > 0};
    for (int i = 0; i < count; i++) {
        if (!isfinite(values[i])) {
            fail(error, ARC_BAD_INPUT, file, "the value for \"%s\" is not finite", param->name);
            return hint(error, "check for a division by zero");
        }
        pin->value.parts[i] = is_color ? clamp(values[i], 0, 1) : values[i];
    }
    return true;
}

static void apply_pin(arc_renderer *live, int index) {
    const SourceCache *pin = &live->pins[index];
    frame_tree_pin(&live->renderer.tree, live->clip->params[index].source,
                   pin->is_pinned ? &pin->value : NULL);
}

arc_status arc_renderer_set(arc_renderer *renderer, const char *name, const double *values,
                            int count, arc_error *error) {
    const arc_clip *clip = renderer->clip;
    const Param *param = map_get(&renderer->params, name, strlen(name));
    SourceCache pin;
    if (!param)
        return status_of(fail_unknown(clip, name, error), error);
    if (!make_pin(clip, param, values, count, &pin, error))
        return error->status;
    renderer->pins[param - clip->params] = pin;
    if (renderer->is_started)
        apply_pin(renderer, (int)(param - clip->params));
    return ARC_OK;
}

static bool start(arc_renderer *live, arc_error *error) {
    if (!renderer_start(&live->renderer, live->clip, live->picture, false, error))
        return false;
    for (int i = 0; i < live->clip->param_count; i++)
        if (live->pins[i].is_pinned)
            apply_pin(live, i);
    return true;
}

arc_status arc_renderer_draw(arc_renderer *renderer, int frame, arc_frame *result,
                             arc_error *error) {
    if (!check_frame(renderer->clip, frame, error))
        return error->status;
    renderer->is_started = (renderer->is_started || start(renderer, error)) &&
                           renderer_draw(&renderer->renderer, frame, error);
    if (!renderer->is_started)
        return error->status;
    const Box changed = renderer->renderer.changed;
    const Picture *picture = &renderer->picture;
    if (renderer->premultiplied.pixels) {
        picture_copy_premultiplied(&renderer->premultiplied, picture, changed,
                                   renderer->clip->is_linear);
        picture = &renderer->premultiplied;
    }
    const arc_frame drawn = {result->size,        (const uint8_t *)picture->pixels,
                             picture->stride * 4, changed.x0,
                             changed.y0,          box_width(changed),
                             box_height(changed)};
    memcpy(result, &drawn, result->size < sizeof drawn ? result->size : sizeof drawn);
    return ARC_OK;
}

void arc_renderer_free(arc_renderer *renderer) {
    if (!renderer)
        return;
    renderer_free(&renderer->renderer);
    picture_free(&renderer->picture);
    picture_free(&renderer->premultiplied);
    map_free(&renderer->params);
    free(renderer->pins);
    free(renderer);
    pool_release();
}
