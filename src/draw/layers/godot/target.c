#include "draw/layers/godot/target.h"

#include "base/suggest.h"
#include "draw/layers/godot/resources/material.h"
#include "shader/numbers.h"

#include <stdio.h>
#include <string.h>

typedef struct Step {
    char text[256];
} Step;

// Moves on past it.
static Step take_step(const char **path) {
    Step step = {""};
    const size_t length = strcspn(*path, ":");
    strncat(step.text, *path, length < sizeof step.text ? length : sizeof step.text - 1);
    *path += length + ((*path)[length] == ':');
    return step;
}

static const SceneNode *find_from(const SceneModel *model, const SceneNode *from, const char *path,
                                  size_t length, arc_error *error) {
    const SceneNode *reached = from, *node = model_find(model, from, path, length, &reached);
    if (node)
        return node;
    Buffer whole = {0}, holder = {0};
    buffer_add(&whole, path, length);
    add_node_path(reached, &holder);
    // The step that was not found follows those of the node that was.
    const char *name = buffer_text(&whole);
    name += reached->parent && strncmp(name, buffer_text(&holder), holder.size) == 0 &&
                    whole.size > holder.size
                ? holder.size + 1
                : 0;
    Step word = {""};
    strncat(word.text, name, (size_t)min_int((int)strcspn(name, "/"), sizeof word.text - 1));
    Suggestion suggestion = {.word = word.text};
    FOR_EACH_CHILD(child, reached)
        suggestion_offer(&suggestion, child->name);
    fail(error, ARC_BAD_INPUT, NULL, "%.200s has no node \"%.200s\"", path_name(model->path),
         buffer_text(&whole));
    if (strcmp(word.text, model->root->name) == 0)
        hint(error,
             "a path starts below the root, which itself is \".\", or nothing before a colon");
    else
        hint(error, "%s",
             reached->first_child ? suggestion_text(&suggestion)
                                  : "`arclight init` lists a scene's gauges");
    buffer_free(&whole);
    buffer_free(&holder);
    return NULL;
}

const SceneNode *find_node(const SceneModel *model, const char *path, size_t length,
                           arc_error *error) {
    return find_from(model, model->root, path, length, error);
}

// Narrows the target to the numbers that the rest of the path names.
static bool narrow(Target *target, int count, const char *path) {
    target->count = *path ? count : 0;
    while (*path) {
        const Step step = take_step(&path);
        const char *letters = "xyzwrgba",
                   *letter = strlen(step.text) == 1 ? strchr(letters, *step.text) : NULL;
        const bool is_half = target->count == 4 && name_is_among(step.text, "position size");
        const int first = is_half  ? 2 * (*step.text == 's')
                          : letter ? (int)(letter - letters) % 4
                                   : 4;
        if (first >= target->count || target->count == 1)
            return false;
        target->first += first;
        target->count = is_half ? 2 : 1;
    }
    return true;
}

static Lookup fail_property(const Object *object, const char *name, arc_error *error) {
    const bool is_idle = object->script || class_ignores(object->type, name);
    Suggestion suggestion = {.word = name};
    for (int i = 0; class_property(object->type, i); i++)
        if (class_property(object->type, i)->type != PROPERTY_UNDRAWN)
            suggestion_offer(&suggestion, class_property(object->type, i)->name);
    fail(error, ARC_BAD_INPUT, NULL, "%.100s has no property \"%.100s\" that arclight draws",
         object->type_name, name);
    hint(error, "%s",
         object->script && !suggestion.best ? "scripts are not run, so set what the script would"
                                            : suggestion_text(&suggestion));
    return is_idle ? TARGET_IDLE : NO_SUCH_PROPERTY;
}

Lookup target_find(const SceneModel *model, Object *const *objects, const SceneNode *from,
                   const char *path, Arena *arena, Target *target, arc_error *error) {
    const size_t length = strcspn(path, ":");
    const SceneNode *node = find_from(model, from, path, length, error);
    if (!node)
        return NO_SUCH_NODE;
    *target = (Target){.node = node->object.id};
    path += length + (path[length] == ':');
    for (const Object *object = objects[target->node];;) {
        const Step step = take_step(&path);
        const Property *property = target->property = class_find(object->type, step.text);
        target->object = object->id;
        if (!property && !class_has_extra(object->type, step.text))
            return fail_property(object, step.text, error);
        if (!property && !(target->extra = arena_string(arena, step.text))) {
            fail_memory(error);
            return TARGET_FAILED;
        }
        if (property && property->type == PROPERTY_RESOURCE && *path) {
            if ((object = *(const Object *const *)member_of(object, property)))
                continue;
            fail(error, ARC_BAD_INPUT, NULL, "its %s is empty", step.text);
            hint(error, "give it one in Godot");
            return TARGET_IDLE;
        }
        const int count = !property || property->type == PROPERTY_VARIANT
                              ? 4
                              : property_numbers(object, property, (double[4]){0});
        if ((!property || !property->is_fixed) && narrow(target, count, path))
            return TARGET_FOUND;
        fail(error, ARC_BAD_INPUT, NULL, "arclight cannot change %s%s%.100s", step.text,
             *path ? ":" : "", path);
        hint(error, *path ? "its parts are such as x, y, r or a" : "change it in Godot");
        return NO_SUCH_PROPERTY;
    }
}

// ---- Fields ----

static const Uniform *uniform_named(const Shader *shader, const char *extra) {
    for (int i = 0; shader && i < shader->uniform_count; i++)
        if (!shader->uniforms[i].is_built_in &&
            strcmp(shader->uniforms[i].name, strchr(extra, '/') + 1) == 0)
            return &shader->uniforms[i];
    return NULL;
}

static const Object *material_with(const Object *object) {
    const CanvasItem *item = is_a(object, &CANVAS_ITEM_CLASS) ? (const CanvasItem *)object : NULL;
    while (item && item->use_parent_material && parent_item(item))
        item = parent_item(item);
    return item ? item->material : object;
}

static void make_numeric(Field *field, int count, PropertyType type) {
    static const FieldKind kinds[] = {FIELD_NUMBER, FIELD_VEC2, FIELD_VEC3, FIELD_VEC4};
    const bool is_bool = type == PROPERTY_BOOL;
    field->kind =
        count == 1 && (is_bool || type == PROPERTY_INTEGER) ? FIELD_INTEGER : kinds[count - 1];
    field->min = is_bool ? 0 : -LARGEST_GODOT_NUMBER;
    field->max = is_bool ? 1 : LARGEST_GODOT_NUMBER;
    field->flags |= SPLAT | (is_bool ? TAKES_BOOLEAN : 0U) |
                    (count >= 3 && type != PROPERTY_RECT ? TAKES_COLOR : 0U);
}

static bool fail_kind(arc_error *error) {
    fail(error, ARC_BAD_INPUT, NULL,
         "only numbers, vectors, colours and texts that arclight draws can be set here");
    return hint(error, "change it in Godot");
}

bool can_set_uniform(const Uniform *uniform) {
    return (uniform->type->kind < TYPE_SAMPLER || uniform->type->kind == TYPE_VECTOR) &&
           !uniform->is_built_in && !uniform->hints.is_global;
}

static bool uniform_field(const SceneModel *model, const Target *target, Field *field,
                          arc_error *error) {
    const Shader *shader = NULL;
    if (!material_compile(model, material_with(model_objects(model)[target->object]), &shader,
                          error))
        return false;
    const Uniform *uniform = uniform_named(shader, target->extra);
    if (!uniform) {
        Suggestion suggestion = {.word = strchr(target->extra, '/') + 1};
        for (int i = 0; shader && i < shader->uniform_count; i++)
            if (!shader->uniforms[i].is_built_in)
                suggestion_offer(&suggestion, shader->uniforms[i].name);
        fail(error, ARC_BAD_INPUT, NULL, "its shader has no uniform \"%.100s\"", suggestion.word);
        return hint(error, "%s",
                    *suggestion.known ? suggestion_text(&suggestion)
                                      : "`arclight init` lists a scene's uniforms");
    }
    const TypeKind kind = number_kind(uniform->type);
    if (!can_set_uniform(uniform) ||
        uniform->hints.is_per_instance != name_is_among(target->extra, INSTANCE_PARAMETER "*"))
        return fail_kind(error);
    make_numeric(field, target->count > 0 ? target->count : uniform->type->size,
                 kind == TYPE_FLOAT  ? PROPERTY_NUMBER
                 : kind == TYPE_BOOL ? PROPERTY_BOOL
                                     : PROPERTY_INTEGER);
    return true;
}

bool target_field(const SceneModel *model, Field *field, arc_error *error) {
    if (!strchr(field->name, ':')) {
        fail(error, ARC_BAD_INPUT, NULL, "this is no NodePath:property");
        return hint(error, "write such as \"Top/Bar:value\", or \":%.100s\" for the root's own",
                    field->name);
    }
    Arena arena = {0};
    Target target;
    bool is_made = target_find(model, model_objects(model), model->root, field->name, &arena,
                               &target, error) == TARGET_FOUND;
    field->flags = NARROW;
    if (is_made && !target.property) {
        is_made = uniform_field(model, &target, field, error);
    } else if (is_made && target.property->type == PROPERTY_TEXT) {
        field->kind = FIELD_TEMPLATE;
        field->max = MAX_TEXT_BYTES;
    } else if (is_made) {
        const int count = target.count > 0 ? target.count
                                           : property_numbers(model_objects(model)[target.object],
                                                              target.property, (double[4]){0});
        if (count > 0)
            make_numeric(field, count, target.property->type);
        is_made = count > 0 || fail_kind(error);
    }
    arena_free(&arena);
    return is_made;
}

// ---- Setting ----

// Of which a part is to be replaced.
static int whole_value(const Object *object, const Target *target, double numbers[4]) {
    const Property *property = target->property;
    if (property && property->type != PROPERTY_VARIANT)
        return property_numbers(object, property, numbers);
    const double *given = NULL;
    const int count = min_int(variant_numbers(property ? member_of(object, property)
                                                       : object_extra(object, "", target->extra),
                                              &given),
                              4);
    const Shader *shader = property ? NULL : material_shader(material_with(object));
    const Uniform *uniform = uniform_named(shader, target->extra);
    for (int i = 0; i < 4; i++)
        numbers[i] =
            i < count ? given[i]
            : shader && uniform && i < uniform->type->size
                ? number_from_bits(number_kind(uniform->type), shader->defaults[uniform->first + i])
                : 0;
    return 4;
}

static const char *cause_of_refusal(Stage *stage, const Property *property) {
    if (property->type == PROPERTY_UNDRAWN)
        return stage_text(stage, "arclight does not draw a change of its %s", property->name);
    return property->choices > 0
               ? stage_text(stage, "its %s is given a value outside 0–%d", property->name,
                            property->choices - 1)
               : stage_text(stage, "its %s is given a value of another type", property->name);
}

void target_set(Stage *stage, const Target *target, const Variant *value) {
    Object *object = stage->objects[target->object];
    Variant whole = *value;
    const double *part = NULL;
    if (target->count > 0 && variant_numbers(value, &part) >= target->count) {
        double *numbers = stage_alloc(stage, 4, sizeof *numbers);
        whole =
            (Variant){VARIANT_NUMBERS, whole_value(object, target, numbers), .numbers = numbers};
        memcpy(numbers + target->first, part, (size_t)target->count * sizeof *part);
    }
    if (!target->property) {
        Extra *extra = stage_alloc(stage, 1, sizeof *extra);
        *extra = (Extra){object->extras, target->extra, whole};
        object->extras = extra;
    } else if (!object_set(object, target->property, &whole, stage_resource(stage, value))) {
        Refusal *refusal = stage_alloc(stage, 1, sizeof *refusal);
        *refusal =
            (Refusal){object->refusals,         target->property,
                      target->property->impact, object->section->path,
                      object->section->line,    .cause = cause_of_refusal(stage, target->property)};
        object->refusals = refusal;
    }
}
