#include "programs/preview/previewer.h"

#include "draw/compile/compile.h"
#include "importers/importer.h"
#include "programs/preview/reproduction.h"

static void free_cached_clip(CachedClip *cached) {
    renderer_free(&cached->renderer);
    picture_free(&cached->picture);
    controls_free(&cached->tuned_controls);
    controls_free(&cached->plain_controls);
    buffer_free(&cached->tunings);
    if (cached->tuned != cached->plain)
        arc_clip_free(cached->tuned);
    arc_clip_free(cached->plain);
    arc_scene_free(cached->scene);
    buffer_free(&cached->key);
    *cached = (CachedClip){0};
}

static void bring_up_to_date(Previewer *previewer, WatchedScene *watched) {
    if (watched_scene_is_current(watched))
        return;
    free_cached_clip(&previewer->cached);
    watched_scene_read(watched);
}

int previewer_version(Previewer *previewer, WatchedScene *watched) {
    os_lock(&previewer->lock);
    bring_up_to_date(previewer, watched);
    const int version = watched->version;
    os_unlock(&previewer->lock);
    return version;
}

static int variant_of(const arc_scene *scene, const char *name) {
    for (int i = 0; i < scene->variant_count; i++)
        if (strcmp(scene->variant_names[i], name) == 0)
            return i;
    return scene->variant_count > 0 ? 0 : -1;
}

// Only what the page was offered: any other override could name a file.
static bool apply_controls(CachedClip *cached, const Buffer *overrides, arc_error *error) {
    for (const char *text = NULL; (text = next_string(overrides, text));) {
        const char *equals = strrchr(text, '=');
        const Control *control =
            equals ? map_get(&cached->plain_controls.by_path, text, (size_t)(equals - text)) : NULL;
        if (!control || !control_takes(control, equals + 1))
            continue;
        if (arc_scene_set(cached->scene, control->path, equals + 1, error) != ARC_OK)
            return false;
        buffer_add(&cached->tunings, text, strlen(text) + 1);
    }
    return !cached->tunings.failed || fail_memory(error);
}

static bool start_cached_clip(Previewer *previewer, int variant, const FrameRequest *frame_request,
                              arc_error *error) {
    CachedClip *cached = &previewer->cached;
    WatchedScene *watched = frame_request->watched;
    if (!clip_create(watched->scene, variant, previewer->scale, &cached->plain, error)) {
        watched_scene_note_fault(watched, error);
        return false;
    }
    if (!find_controls(cached->plain, &cached->plain_controls, error) ||
        !scene_fork(watched->scene, &cached->scene, error) ||
        !apply_controls(cached, &frame_request->overrides, error))
        return false;
    if (cached->tunings.size == 0)
        cached->tuned = cached->plain;
    else if (!scene_fit_canvas(cached->scene, &(arc_error){0}, error) ||
             !clip_create(cached->scene, variant, previewer->scale, &cached->tuned, error) ||
             !find_controls(cached->tuned, &cached->tuned_controls, error))
        return false;
    cached->renderer.cpu = previewer->cpu;
    return picture_create(&cached->picture, cached->tuned->width, cached->tuned->height, error) &&
           renderer_start(&cached->renderer, cached->tuned, cached->picture, true, error);
}

static int shown_frame(const arc_clip *clip, const FrameRequest *frame_request) {
    return min_int(frame_request->frame, clip->timeline.frames - 1);
}

static bool is_same(const Buffer *a, const Buffer *b) {
    return a->size == b->size && memcmp(buffer_text(a), buffer_text(b), a->size) == 0;
}

// A clip that has failed stays for its controls, but has no key.
static bool draw(Previewer *previewer, int variant, const FrameRequest *frame_request,
                 arc_error *error) {
    CachedClip *cached = &previewer->cached;
    Buffer key = {0};
    buffer_printf(&key, "%p %d ", (void *)frame_request->watched, variant);
    buffer_add(&key, frame_request->overrides.data, frame_request->overrides.size);
    bool is_drawn = !key.failed || fail_memory(error);
    if (!is_drawn || !cached->tuned || !is_same(&key, &cached->key)) {
        free_cached_clip(cached);
        is_drawn = is_drawn && start_cached_clip(previewer, variant, frame_request, error);
    }
    is_drawn = is_drawn && cached->tuned &&
               renderer_draw(&cached->renderer, shown_frame(cached->tuned, frame_request), error);
    buffer_free(&cached->key);
    cached->key = key;
    if (!is_drawn)
        buffer_free(&cached->key);
    return is_drawn;
}

static void add_message(JsonWriter *json, const char *key, const arc_error *error) {
    char text[sizeof *error];
    json_string(json, key, arc_error_format(error, text, sizeof text));
}

static void add_pixel_warnings(const CachedClip *cached, JsonWriter *warnings) {
    const arc_clip *clip = cached->tuned;
    for (int layer = 0; layer < clip->layer_count; layer++) {
        const int original = clip->layers[layer].original;
        const _Atomic PixelWarnings *pixel_warnings = cached->renderer.tree.pixel_warnings;
        for (PixelWarning pixel_warning = 0; pixel_warning < PIXEL_WARNING_COUNT; pixel_warning++) {
            arc_error warning;
            if (!(pixel_warnings[layer] & (layer == original ? ~0U : ~pixel_warnings[original]) &
                  pixel_warning_bit(pixel_warning)))
                continue;
            pixel_warning_describe(pixel_warning, clip->scene->path, &warning);
            clip_blame_layer(clip, layer, &warning);
            add_message(warnings, NULL, &warning);
        }
    }
}

static void add_warnings(const WatchedScene *watched, const CachedClip *cached,
                         JsonWriter *warnings) {
    if (*watched->warning.message)
        add_message(warnings, NULL, &watched->warning);
    for (const Asset *asset = watched->assets.first; asset; asset = asset->next)
        if (asset->warning)
            add_message(warnings, NULL, asset->warning);
    for (const Override *override = watched->scene->overrides; override;
         override = override->next) {
        arc_error warning;
        fail(&warning, ARC_OK, watched->path, "--set %.200s names no param of this scene",
             override->value.key);
        if (!override->is_used)
            add_message(warnings, NULL, &warning);
    }
    for (int i = 0; i < BUFFER_COUNT(&cached->tuned->warnings, arc_error); i++)
        add_message(warnings, NULL, &BUFFER_ITEMS(&cached->tuned->warnings, arc_error)[i]);
    add_pixel_warnings(cached, warnings);
    if (cached->plain_controls.is_cut_short) {
        arc_error warning;
        fail(&warning, ARC_OK, watched->path, "only the first %d fields have controls",
             MAX_FIELD_CONTROLS);
        hint(&warning, "give a later one a param");
        add_message(warnings, NULL, &warning);
    }
}

static void add_clip(const CachedClip *cached, bool is_drawn, const FrameRequest *frame_request,
                     JsonWriter *json) {
    const Controls *controls = is_drawn && cached->tuned != cached->plain ? &cached->tuned_controls
                                                                          : &cached->plain_controls;
    const arc_clip *clip = controls->clip;
    const int frame = shown_frame(clip, frame_request);
    json_integer(json, "width", clip->width);
    json_integer(json, "height", clip->height);
    json_integer(json, "frames", clip->timeline.frames);
    json_integer(json, "frame", frame);
    json_number(json, "fps", clip->timeline.fps);
    json_boolean(json, "is_linear", clip->is_linear);
    add_controls_json(&cached->plain_controls, controls, frame, json);
    if (is_drawn)
        add_reproduction_json(&(Reproduction){clip, frame, frame_request->watched->overrides,
                                              &cached->tunings, &controls->excluded},
                              json);
}

static void add_variants(const arc_scene *scene, int variant, JsonWriter *json) {
    JsonWriter names = json_array(json, "variants", ONE_LINE);
    for (int i = 0; i < scene->variant_count; i++)
        json_string(&names, NULL, scene->variant_names[i]);
    json_close(&names);
    json_string(json, "variant", arc_scene_variant(scene, variant));
}

void previewer_answer(Previewer *previewer, const FrameRequest *frame_request, Buffer *out) {
    os_lock(&previewer->lock);
    WatchedScene *watched = frame_request->watched;
    bring_up_to_date(previewer, watched);
    const CachedClip *cached = &previewer->cached;
    arc_error error = watched->error;
    JsonWriter json = json_document(out, ONE_LINE);
    json_integer(&json, "version", watched->version);
    bool is_drawn = false;
    if (watched->scene) {
        const int variant = variant_of(watched->scene, frame_request->variant);
        add_variants(watched->scene, variant, &json);
        is_drawn = draw(previewer, variant, frame_request, &error);
        if (cached->plain) // so that a value which fails can be taken back
            add_clip(cached, is_drawn, frame_request, &json);
    }
    JsonWriter warnings = json_array(&json, "warnings", ONE_LINE);
    if (is_drawn)
        add_warnings(watched, cached, &warnings);
    json_close(&warnings);
    if (!is_drawn)
        add_message(&json, "error", &error);
    json_close(&json);
    if (is_drawn)
        buffer_add(out, cached->picture.pixels, picture_bytes(&cached->picture));
    os_unlock(&previewer->lock);
}

void previewer_free(Previewer *previewer) {
    free_cached_clip(&previewer->cached);
    catalog_free(&previewer->catalog);
}
