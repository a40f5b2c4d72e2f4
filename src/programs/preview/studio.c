#include "programs/preview/studio.h"

#include "programs/preview/recipe.h"

static void end_take(Take *take) {
    renderer_free(&take->renderer);
    picture_free(&take->picture);
    knobs_free(&take->tuned_knobs);
    knobs_free(&take->plain_knobs);
    buffer_free(&take->tunings);
    if (take->tuned != take->plain)
        arc_clip_free(take->tuned);
    arc_clip_free(take->plain);
    arc_scene_free(take->scene);
    buffer_free(&take->key);
    *take = (Take){0};
}

static void bring_up_to_date(Studio *studio, Subject *subject) {
    if (subject_is_current(subject))
        return;
    end_take(&studio->take);
    subject_read(subject);
}

int studio_version(Studio *studio, Subject *subject) {
    os_lock(&studio->lock);
    bring_up_to_date(studio, subject);
    const int version = subject->version;
    os_unlock(&studio->lock);
    return version;
}

static int variant_of(const arc_scene *scene, const char *name) {
    for (int i = 0; i < scene->variant_count; i++)
        if (strcmp(scene->variant_names[i], name) == 0)
            return i;
    return scene->variant_count > 0 ? 0 : -1;
}

// Only what the page was offered: any other override could name a file.
static bool apply_knobs(Take *take, const Buffer *overrides, arc_error *error) {
    for (const char *text = NULL; (text = next_string(overrides, text));) {
        const char *equals = strrchr(text, '=');
        const Knob *knob =
            equals ? map_get(&take->plain_knobs.by_path, text, (size_t)(equals - text)) : NULL;
        if (!knob || !knob_takes(knob, equals + 1))
            continue;
        if (arc_scene_set(take->scene, knob->path, equals + 1, error) != ARC_OK)
            return false;
        buffer_add(&take->tunings, text, strlen(text) + 1);
    }
    return !take->tunings.failed || fail_memory(error);
}

static bool start_take(Studio *studio, int variant, const Wish *wish, arc_error *error) {
    Take *take = &studio->take;
    Subject *subject = wish->subject;
    if (!clip_create(subject->scene, variant, studio->scale, &take->plain, error)) {
        subject_note_fault(subject, error);
        return false;
    }
    if (!find_knobs(take->plain, &take->plain_knobs, error) ||
        !scene_fork(subject->scene, &take->scene, error) ||
        !apply_knobs(take, &wish->overrides, error))
        return false;
    if (take->tunings.size == 0)
        take->tuned = take->plain;
    else if (!clip_create(take->scene, variant, studio->scale, &take->tuned, error) ||
             !find_knobs(take->tuned, &take->tuned_knobs, error))
        return false;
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
static bool draw(Studio *studio, int variant, const Wish *wish, arc_error *error) {
    Take *take = &studio->take;
    Buffer key = {0};
    buffer_printf(&key, "%p %d ", (void *)wish->subject, variant);
    buffer_add(&key, wish->overrides.data, wish->overrides.size);
    bool is_drawn = !key.failed || fail_memory(error);
    if (!is_drawn || !take->tuned || !is_same(&key, &take->key)) {
        end_take(take);
        is_drawn = is_drawn && start_take(studio, variant, wish, error);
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
    if (take->plain_knobs.is_cut_short) {
        arc_error warning;
        fail(&warning, ARC_OK, subject->path, "only the first %d fields have controls",
             MAX_FIELD_KNOBS);
        hint(&warning, "give a later one a param");
        add_message(warnings, NULL, &warning);
    }
}

static void add_clip(const Take *take, bool is_drawn, const Wish *wish, JsonWriter *json) {
    const Knobs *knobs =
        is_drawn && take->tuned != take->plain ? &take->tuned_knobs : &take->plain_knobs;
    const arc_clip *clip = knobs->clip;
    const int frame = shown_frame(clip, wish);
    json_integer(json, "width", clip->width);
    json_integer(json, "height", clip->height);
    json_integer(json, "frames", clip->timeline.frames);
    json_integer(json, "frame", frame);
    json_number(json, "fps", clip->timeline.fps);
    add_knobs_json(&take->plain_knobs, knobs, frame, json);
    if (is_drawn)
        add_recipe_json(
            &(Recipe){clip, frame, wish->subject->overrides, &take->tunings, &knobs->overruled},
            json);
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
    Subject *subject = wish->subject;
    bring_up_to_date(studio, subject);
    const Take *take = &studio->take;
    arc_error error = subject->error;
    JsonWriter json = json_document(out, ONE_LINE);
    json_integer(&json, "version", subject->version);
    bool is_drawn = false;
    if (subject->scene) {
        const int variant = variant_of(subject->scene, wish->variant);
        add_variants(subject->scene, variant, &json);
        is_drawn = draw(studio, variant, wish, &error);
        if (take->plain) // so that a value which fails can be taken back
            add_clip(take, is_drawn, wish, &json);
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
    catalog_free(&studio->catalog);
}
