#include "preview/studio.h"

#include "preview/knobs.h"

static void end_take(Take *take) {
    renderer_free(&take->renderer);
    picture_free(&take->picture);
    if (take->tuned != take->plain)
        arc_clip_free(take->tuned);
    arc_clip_free(take->plain);
    arc_scene_free(take->scene);
    buffer_free(&take->key);
    *take = (Take){0};
}

static Subject *current_subject(Studio *studio, int scene) {
    Subject *subject = &BUFFER_ITEMS(&studio->subjects, Subject)[scene];
    if (!subject_is_current(subject)) {
        end_take(&studio->take);
        subject_read(subject);
    }
    return subject;
}

int studio_version(Studio *studio, int scene) {
    os_lock(&studio->lock);
    const int version = current_subject(studio, scene)->version;
    os_unlock(&studio->lock);
    return version;
}

static int variant_of(const arc_scene *scene, const char *name) {
    for (int i = 0; i < scene->variant_count; i++)
        if (strcmp(scene->variant_names[i], name) == 0)
            return i;
    return scene->variant_count > 0 ? 0 : -1;
}

// Only numbers, and only for what the page was offered: any other override could name a file.
static bool apply_knobs(Take *take, const Buffer *overrides, bool *has_any, arc_error *error) {
    Map knobs = {0};
    bool is_applied = list_knobs(take->plain, &knobs) || fail_memory(error);
    for (const char *text = NULL; is_applied && (text = next_string(overrides, text));) {
        const char *equals = strrchr(text, '=');
        Path path;
        if (!equals || !map_get(&knobs, text, (size_t)(equals - text)) ||
            !is_knob_value(equals + 1))
            continue;
        is_applied = path_format(&path, error, "%.*s", (int)(equals - text), text) &&
                     arc_scene_set(take->scene, path.text, equals + 1, error) == ARC_OK;
        *has_any = true;
    }
    map_free(&knobs);
    return is_applied;
}

static bool start_take(Studio *studio, Subject *subject, int variant, const Wish *wish,
                       arc_error *error) {
    Take *take = &studio->take;
    if (!clip_create(subject->scene, variant, studio->scale, &take->plain, error)) {
        subject_note_fault(subject, error);
        return false;
    }
    bool is_tuned = false;
    if (!scene_fork(subject->scene, &take->scene, error) ||
        !apply_knobs(take, &wish->overrides, &is_tuned, error) ||
        (is_tuned && !clip_create(take->scene, variant, studio->scale, &take->tuned, error)))
        return false;
    take->tuned = is_tuned ? take->tuned : take->plain;
    take->renderer.machine = studio->machine;
    return picture_create(&take->picture, take->tuned->width, take->tuned->height, error) &&
           renderer_start(&take->renderer, take->tuned, take->picture, true, error);
}

static int shown_frame(const arc_clip *clip, const Wish *wish) {
    return min_int(wish->frame, clip->timeline.frames - 1);
}

static bool is_same(const Buffer *a, const Buffer *b) {
    return a->size == b->size && memcmp(buffer_text(a), buffer_text(b), a->size) == 0;
}

// A take that has failed stays for its knobs, but has no key.
static bool draw(Studio *studio, Subject *subject, int variant, const Wish *wish,
                 arc_error *error) {
    Take *take = &studio->take;
    Buffer key = {0};
    buffer_printf(&key, "%d %d ", wish->scene, variant);
    buffer_add(&key, wish->overrides.data, wish->overrides.size);
    bool is_drawn = !key.failed || fail_memory(error);
    if (!is_drawn || !take->tuned || !is_same(&key, &take->key)) {
        end_take(take);
        is_drawn = is_drawn && start_take(studio, subject, variant, wish, error);
    }
    is_drawn = is_drawn && take->tuned &&
               renderer_draw(&take->renderer, shown_frame(take->tuned, wish), error);
    buffer_free(&take->key);
    take->key = key;
    if (!is_drawn)
        buffer_free(&take->key);
    return is_drawn;
}

static void add_message(JsonWriter *json, const char *key, const arc_error *error) {
    char text[sizeof *error];
    json_string(json, key, arc_error_format(error, text, sizeof text));
}

static void add_remarks(const Take *take, JsonWriter *warnings) {
    const arc_clip *clip = take->tuned;
    for (int layer = 0; layer < clip->layer_count; layer++) {
        const int original = clip->layers[layer].original;
        const _Atomic Remarks *remarks = take->renderer.tree.remarks;
        for (Remark remark = 0; remark < REMARK_COUNT; remark++) {
            arc_error warning;
            if (!(remarks[layer] & (layer == original ? ~0U : ~remarks[original]) &
                  remark_bit(remark)))
                continue;
            remark_describe(remark, clip->scene->path, &warning);
            clip_blame_layer(clip, layer, &warning);
            add_message(warnings, NULL, &warning);
        }
    }
}

static void add_warnings(const Subject *subject, const Take *take, JsonWriter *warnings) {
    if (*subject->warning.message)
        add_message(warnings, NULL, &subject->warning);
    for (const Asset *asset = subject->assets.first; asset; asset = asset->next)
        if (asset->warning)
            add_message(warnings, NULL, asset->warning);
    for (const Override *override = subject->scene->overrides; override;
         override = override->next) {
        arc_error warning;
        fail(&warning, ARC_OK, subject->path, "--set %.200s names no param of this scene",
             override->value.key);
        if (!override->is_used)
            add_message(warnings, NULL, &warning);
    }
    for (int i = 0; i < BUFFER_COUNT(&take->tuned->warnings, arc_error); i++)
        add_message(warnings, NULL, &BUFFER_ITEMS(&take->tuned->warnings, arc_error)[i]);
    add_remarks(take, warnings);
}

static void add_clip(const arc_clip *clip, const Wish *wish, JsonWriter *json) {
    const int frame = shown_frame(clip, wish);
    json_integer(json, "width", clip->width);
    json_integer(json, "height", clip->height);
    json_integer(json, "frames", clip->timeline.frames);
    json_integer(json, "frame", frame);
    json_number(json, "fps", clip->timeline.fps);
    add_knobs_json(clip, frame, json);
}

static void add_variants(const arc_scene *scene, int variant, JsonWriter *json) {
    JsonWriter names = json_array(json, "variants", ONE_LINE);
    for (int i = 0; i < scene->variant_count; i++)
        json_string(&names, NULL, scene->variant_names[i]);
    json_close(&names);
    json_string(json, "variant", arc_scene_variant(scene, variant));
}

void studio_answer(Studio *studio, const Wish *wish, Buffer *out) {
    os_lock(&studio->lock);
    Subject *subject = current_subject(studio, wish->scene);
    const Take *take = &studio->take;
    arc_error error = subject->error;
    JsonWriter json = json_document(out, ONE_LINE);
    json_integer(&json, "version", subject->version);
    bool is_drawn = false;
    if (subject->scene) {
        const int variant = variant_of(subject->scene, wish->variant);
        add_variants(subject->scene, variant, &json);
        is_drawn = draw(studio, subject, variant, wish, &error);
        if (take->plain) // so that a value which fails can be taken back
            add_clip(is_drawn ? take->tuned : take->plain, wish, &json);
    }
    JsonWriter warnings = json_array(&json, "warnings", ONE_LINE);
    if (is_drawn)
        add_warnings(subject, take, &warnings);
    json_close(&warnings);
    if (!is_drawn)
        add_message(&json, "error", &error);
    json_close(&json);
    if (is_drawn)
        buffer_add(out, take->picture.pixels, picture_bytes(&take->picture));
    os_unlock(&studio->lock);
}

void studio_free(Studio *studio) {
    end_take(&studio->take);
    for (int i = 0; i < studio_scene_count(studio); i++)
        subject_free(&BUFFER_ITEMS(&studio->subjects, Subject)[i]);
    buffer_free(&studio->subjects);
}
