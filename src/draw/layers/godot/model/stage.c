#include "draw/layers/godot/model/stage.h"

#include "base/files/file_names.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void *stage_check(Stage *stage, const void *memory) {
    if (!memory)
        longjmp(stage->escape, 1);
    return (void *)memory;
}

void *stage_alloc(Stage *stage, size_t count, size_t size) {
    return stage_check(stage, arena_alloc(stage->scratch, count, size));
}

static size_t room_for(const Object *object) {
    const size_t alignment = _Alignof(max_align_t);
    return (object->type->size + alignment - 1) / alignment * alignment;
}

static void point_at_copy(const Stage *stage, void *reference) {
    const Object *object = NULL;
    memcpy(&object, reference, sizeof(Object *));
    if (object)
        memcpy(reference, &stage->objects[object->id], sizeof(Object *));
}

void stage_copy(Stage *stage, Object *const *from, Arena *arena) {
    const int count = BUFFER_COUNT(&stage->model->objects, Object *);
    stage->objects = stage_check(stage, arena_alloc(arena, (size_t)count, sizeof(Object *)));
    stage->size = 0;
    for (int i = 0; i < count; i++)
        stage->size += room_for(from[i]);
    char *next = stage->block = stage_check(stage, arena_alloc(arena, stage->size, 1));
    for (int i = 0; i < count; next += room_for(from[i++]))
        stage->objects[i] = memcpy(next, from[i], from[i]->type->size);
    for (int i = 0; i < count; i++) {
        Object *object = stage->objects[i];
        const Property *property = NULL;
        for (int k = 0; (property = class_property(object->type, k)); k++)
            if (property->type == PROPERTY_RESOURCE)
                point_at_copy(stage, member_of(object, property));
        if (!is_a(object, &RESOURCE_CLASS)) {
            SceneNode *node = (SceneNode *)object;
            point_at_copy(stage, &node->parent);
            point_at_copy(stage, &node->first_child);
            point_at_copy(stage, &node->next);
        }
    }
}

PRINTF_LIKE(2, 0) static const char *text_from(Stage *stage, const char *format, va_list args) {
    char text[sizeof((arc_error){0}.message)];
    vsnprintf(text, sizeof text, format, args);
    return stage_check(stage, arena_string(stage->scratch, text));
}

const char *stage_text(Stage *stage, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *text = text_from(stage, format, args);
    va_end(args);
    return text;
}

bool stage_refuse(Stage *stage, const Object *object, const char *format, ...) {
    if (stage->refusal)
        return false;
    Refusal *refusal = stage_alloc(stage, 1, sizeof *refusal);
    va_list args;
    va_start(args, format);
    *refusal = (Refusal){.path = object->section->path,
                         .line = object->section->line,
                         .cause = text_from(stage, format, args)};
    va_end(args);
    stage->refusal = refusal;
    return false;
}

Refusal *refusal_of(Arena *arena, const Section *user, const arc_error *error, Impact impact) {
    const bool has_place = error->line > 0, names_file = !has_place && *error->file;
    arc_error own = *error;
    if (names_file && !is_file(error->file) && !strstr(error->file, "://")) {
        hint(&own, "restore the file, or name another in Godot");
        hint_at_similar_name(error->file, &own);
    }
    char cause[sizeof error->message];
    snprintf(cause, sizeof cause, "%.200s%s%.300s", names_file ? error->file : "",
             names_file ? ": " : "", error->message);
    Refusal *refusal = arena_alloc(arena, 1, sizeof *refusal);
    if (!refusal)
        return NULL;
    *refusal = (Refusal){.impact = impact,
                         .path = has_place ? arena_string(arena, error->file) : user->path,
                         .line = has_place ? error->line : user->line,
                         .cause = arena_string(arena, cause),
                         .remedy = arena_string(arena, own.hint)};
    return refusal->path && refusal->cause && refusal->remedy ? refusal : NULL;
}

bool stage_refuse_error(Stage *stage, const Object *object, const arc_error *error) {
    stage_check(stage, error->status == ARC_NO_MEMORY ? NULL : error);
    if (!stage->refusal)
        stage->refusal =
            stage_check(stage, refusal_of(stage->scratch, object->section, error, ON_SIZE));
    return false;
}

bool stage_trusts(Stage *stage, const Object *object, Impact impact) {
    const Refusal *first = NULL; // in its file
    for (const Refusal *refusal = object->refusals; refusal; refusal = refusal->next)
        first = refusal->impact >= impact ? refusal : first;
    if (first) {
        stage->refusal = stage->refusal ? stage->refusal : first;
        return false;
    }
    const GodotClass *undrawn = NULL;
    FIND_WITH(undrawn, object->type, is_undrawn);
    if (!undrawn || undrawn->impact < impact)
        return true;
    return stage_refuse(stage, object, "arclight does not %s %s %.100s",
                        impact == ON_PIXELS ? "draw" : "lay out",
                        strchr("AEIOU", *object->type_name) ? "an" : "a", object->type_name);
}

// While assets are frozen, a file that is not loaded yet must fail the whole clip, to be tried
// again.
void stage_note_failure(Stage *stage, Object *object, const arc_error *error, Impact impact) {
    const bool is_bad_input =
        error->status == ARC_BAD_INPUT && !stage->model->project.assets->is_frozen;
    Refusal *refusal = stage_check(
        stage, is_bad_input ? refusal_of(stage->kept, object->section, error, impact) : NULL);
    refusal->next = object->refusals;
    object->refusals = refusal;
}

bool stage_load_within(Stage *stage, const Variant *value) {
    bool is_restless = stage_load(stage, stage_resource(stage, value));
    const bool has_items = value->type == VARIANT_ARRAY || value->type == VARIANT_DICTIONARY;
    for (int i = 0; has_items && i < value->count; i++)
        is_restless |= stage_load_within(stage, &value->items[i]);
    return is_restless;
}

bool stage_load(Stage *stage, Object *object) {
    if (!object || object->is_loaded)
        return object && object->is_restless;
    object->is_loaded = true;
    const Property *property = NULL;
    for (int i = 0; (property = class_property(object->type, i)); i++) {
        if (property->type == PROPERTY_RESOURCE)
            object->is_restless |= stage_load(stage, *(Object **)member_of(object, property));
        else if (property->type == PROPERTY_VARIANT)
            object->is_restless |= stage_load_within(stage, member_of(object, property));
    }
    for (const Extra *extra = object->extras; extra; extra = extra->next)
        object->is_restless |= stage_load_within(stage, &extra->value);
    const GodotClass *loader = NULL;
    FIND_WITH(loader, object->type, load);
    if (loader)
        loader->load(stage, object);
    return object->is_restless;
}
