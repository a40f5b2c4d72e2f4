// Finds a clip's controls by its field tables, beside the nodes that say what its scene writes.
#include "draw/layers/group/group.h"
#include "draw/layers/shader/shader_layer.h"
#include "programs/preview/controls.h"
#include "scene/document/path_walk.h"
#include "scene/document/resolve.h"
#include "scene/reader/formula.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Search {
    Controls *controls;
    Document document;
    Control **end; // of the list
    int field_count;
    Map uses; // by a param's name, the form of the first field that it gives
    Map colors;
    bool has_failed;
} Search;

// A value or an object.
typedef struct ValuePlace {
    const Node *node; // NULL if the scene leaves it out
    const char *path;
    const char *group, *group_path;
    const Animated *owner;
    size_t offset; // in the owner's block
    Hints hints;   // of the uniform that it is or lies in
} ValuePlace;

static void search_object(Search *search, const FieldTable *table, ValuePlace object);

static const char *joined(Search *search, const char *start, const char *between, const char *end) {
    const size_t size = strlen(start) + strlen(between) + strlen(end) + 1;
    char *text = arena_alloc(&search->controls->arena, size, 1);
    search->has_failed |= !text;
    if (text)
        snprintf(text, size, "%s%s%s", start, *start ? between : "", end);
    return text ? text : "";
}

static void *enter(Search *search, Map *map, const char *key, const void *value, size_t size) {
    void *copy = arena_alloc(&search->controls->arena, 1, size);
    search->has_failed |= !copy || !map_put(map, key, strlen(key), memcpy(copy, value, size));
    return copy;
}

static void add_control(Search *search, Control control) {
    *search->end =
        enter(search, &search->controls->by_path, control.path, &control, sizeof control);
    search->end = *search->end ? &(*search->end)->next : search->end;
}

static const void *value_of(ValuePlace value_place) {
    return (const char *)value_place.owner->values + value_place.offset;
}

static const Node *member_of(ValuePlace object, const char *name) {
    return object.node ? node_member(object.node, name) : NULL;
}

static ValuePlace member_place(Search *search, ValuePlace object, const char *name) {
    object.node = member_of(object, name);
    object.path = joined(search, object.path, ".", name);
    return object;
}

static ValuePlace item_place(Search *search, ValuePlace list, int index) {
    char number[16];
    snprintf(number, sizeof number, "%d", index);
    list.node = &list.node->items[index];
    list.path = joined(search, list.path, ".", number);
    return list;
}

// An id may be borne twice, or have a sign that --set takes for the end of a path.
static bool is_reached_by_id(Search *search, const Node *object) {
    const char *id = node_id(object);
    PathWalk walk;
    return id && *id && !strchr(id, '=') &&
           walk_path(&walk, &search->document, joined(search, id, ".", "id"), &(arc_error){0}) &&
           walk.node == node_member(object, "id");
}

static ValuePlace open_group(Search *search, const FieldTable *table, ValuePlace object) {
    if (is_reached_by_id(search, object.node))
        object.path = node_id(object.node);
    object.group_path = object.path;
    object.group = joined(search, object.path, " · ", table->name);
    return object;
}

static void note_use(Search *search, const Node *node, ControlForm form) {
    if (!node || !is_expression(node))
        return;
    const char *name = node->text + 1 + strspn(node->text + 1, " ");
    name += strncmp(name, "params.", strlen("params.")) == 0 ? strlen("params.") : 0;
    if (document_param(&search->document, name) && !map_get(&search->uses, name, strlen(name)))
        enter(search, &search->uses, name, &form, sizeof form);
}

// An optional number can be shown as unset, and no other kind.
static bool has_value(const Field *field, ValuePlace value_place) {
    return field->kind == FIELD_CHOICE
               ? *(const int *)value_of(value_place) >= 0
               : field->kind == FIELD_NUMBER || is_given(*(const double *)value_of(value_place));
}

static void search_value(Search *search, const Field *field, ValuePlace value_place) {
    const ControlForm form = form_of_field(field, value_place.node, value_place.hints);
    note_use(search, value_place.node, form);
    if ((field->flags & (NO_MEMBER | FIXED | TAKES_MARKER)) || !has_value(field, value_place))
        return;
    search->controls->is_cut_short |= ++search->field_count > MAX_FIELD_CONTROLS;
    if (!search->controls->is_cut_short && !search->has_failed)
        add_control(search,
                    (Control){.path = value_place.path,
                              .group = value_place.group,
                              .label = path_after(value_place.path, strlen(value_place.group_path)),
                              .form = form,
                              .field = field,
                              .owner = value_place.owner,
                              .offset = value_place.offset});
}

static void search_list(Search *search, const FieldTable *table, ValuePlace value_place) {
    const List *list = value_of(value_place);
    for (int i = 0; i < list->count; i++) {
        ValuePlace item = item_place(search, value_place, i);
        item.offset += (size_t)list->offset + (size_t)i * table->size;
        const FieldTable *own = table->kind ? table->kind(*(const int *)value_of(item)) : table;
        search_object(search, own,
                      table->kind || table_find(table, "id") ? open_group(search, own, item)
                                                             : item);
    }
}

// NULL if the field is none of the layer's uniforms.
static const Uniform *uniform_of(const Layer *layer, const Field *field) {
    const ShaderAsset *asset =
        layer_type(layer->type) == &SHADER_LAYER ? ((const ShaderLayer *)layer)->shader : NULL;
    for (int i = 0; asset && i < asset->shader.uniform_count; i++)
        if (asset->fields[i] == field)
            return &asset->shader.uniforms[i];
    return NULL;
}

static void search_field(Search *search, const Field *field, ValuePlace value_place);

// All of its fields are main ones, since the user has declared them, but for those that the host
// feeds or the shader hides.
static void search_record(Search *search, ValuePlace value_place) {
    const Record *record = value_of(value_place);
    value_place.offset += offsetof(Record, values) + (size_t)record->values.offset;
    value_place.group_path = value_place.path;
    for (int i = 0; i < record->table->count; i++) {
        const Field *field = &record->table->fields[i];
        const Uniform *uniform = uniform_of(value_place.owner->values, field);
        ValuePlace member = member_place(search, value_place, field->name);
        member.hints = uniform ? uniform->hints : (Hints){0};
        if (member.node || !(uniform && (uniform->is_automatic || uniform->hints.is_hidden)))
            search_field(search, field, member);
    }
}

// The offset of `value_place` is still that of the object.
static void search_field(Search *search, const Field *field, ValuePlace value_place) {
    value_place.offset += field->offset;
    if (field_is_numeric(field) || field->kind == FIELD_CHOICE)
        search_value(search, field, value_place);
    else if (field->flags & NO_MEMBER)
        return;
    else if (field->kind == FIELD_RECORD)
        search_record(search, value_place);
    else if (field->kind == FIELD_LIST && value_place.node)
        search_list(search, field->table, value_place);
    else if (field->kind == FIELD_OBJECT && (value_place.node || !(field->flags & OPTIONAL)))
        search_object(search, field->table, value_place);
}

static bool excludes_field(const Field *field, const Field *other) {
    return field->excludes && strcmp(field->excludes, other->name) == 0;
}

// Setting such a field would be refused, or would undo what the scene says.
static bool is_ruled_out(const FieldTable *table, const Field *field, ValuePlace object) {
    const Node *own = member_of(object, field->name);
    const Field *other = NULL;
    for (int i = 0; (other = table_field(table, i)); i++) {
        const Node *excluded = excludes_field(field, other) || excludes_field(other, field)
                                   ? member_of(object, other->name)
                                   : NULL;
        if (excluded && (!own || excluded->origin > own->origin))
            return true;
    }
    return field->requires && !member_of(object, field->requires);
}

static bool is_wanted(const Search *search, const Field *field, ValuePlace object) {
    if (field->kind == FIELD_RECORD || (field->flags & ALWAYS_IN_PREVIEW))
        return true;
    return !search->document.is_unwritten &&
           (field->kind == FIELD_OBJECT || member_of(object, field->name));
}

static void search_object(Search *search, const FieldTable *table, ValuePlace object) {
    if (object.node && (table->is_bare || object.node->type != NODE_OBJECT)) {
        search_field(search, table->fields, object); // a shorthand for its first field
        return;
    }
    const Field *field = NULL;
    for (int i = 0; (field = table_field(table, i)); i++) {
        if (!is_wanted(search, field, object))
            continue;
        const ValuePlace member = member_place(search, object, field->name);
        if (!is_ruled_out(table, field, object))
            search_field(search, field, member);
        else if (member.node && member.node->origin == FROM_VARIANT)
            search->has_failed |=
                !map_put(&search->controls->excluded, &member.node->at, sizeof(Position), field);
    }
}

static void search_layers(Search *search, ValuePlace holder, Siblings nodes);

// No override reaches into a component.
static void search_layer(Search *search, int index, ValuePlace value_place) {
    const LayerNode *node = &search->controls->clip->layers[index];
    value_place.owner = &node->fields;
    value_place = open_group(search, &type_of(node)->table, value_place);
    search_object(search, &type_of(node)->table, value_place);
    if (node->first_child > index + 1)
        search_layer(search, index + 1, member_place(search, value_place, "mask"));
    if (type_of(node) == &GROUP_LAYER)
        search_layers(search, value_place, (Siblings){node->first_child, node->end});
}

// A layer that is repeated 0 times has no node, so the two lists can differ.
static bool is_made_from(const LayerNode *node, const Node *list, int index) {
    const char *id = node_id(&list->items[index]), *own = ((const Layer *)node->fields.values)->id;
    if (id || own)
        return id && own && strcmp(id, own) == 0;
    return strtol(strrchr(node->name, '.') + 1, NULL, 10) == index;
}

// One override reaches all copies of a layer.
static void search_layers(Search *search, ValuePlace holder, Siblings nodes) {
    const LayerNode *layers = search->controls->clip->layers;
    const ValuePlace list = member_place(search, holder, "layers");
    for (int i = nodes.first, item = 0; list.node && i < nodes.end; i = layers[i].end) {
        while (item < list.node->count && !is_made_from(&layers[i], list.node, item))
            item++;
        if (item < list.node->count && layers[i].original == i)
            search_layer(search, i, item_place(search, list, item));
    }
}

// Text such as "red" passes for a colour, but where it gives a path or a choice it is text.
static void add_param(Search *search, const Param *param) {
    const Source *source = param->source;
    if (!source || (param->is_fixed && source->form == FIELD_COLOR))
        return;
    const ControlForm form =
        form_of_param(source, document_param(&search->document, param->name),
                      map_get(&search->uses, param->name, strlen(param->name)), &search->colors);
    if (is_color_kind(form.kind))
        search->has_failed |=
            !map_put(&search->colors, &source->index, sizeof source->index, source);
    add_control(search, (Control){.path = joined(search, "params", ".", param->name),
                                  .group = "params",
                                  .label = param->name,
                                  .form = form,
                                  .source = source});
}

bool find_controls(const arc_clip *clip, Controls *controls, arc_error *error) {
    *controls = (Controls){.clip = clip};
    Control *fields = NULL;
    Search search = {controls, {&controls->arena, .assets = clip->scene->assets}, .end = &fields};
    if (!scene_resolve(clip->scene, clip->variant_index, &search.document, error))
        return false;
    const ValuePlace root = {&search.document.root, "", "scene", "", .owner = &clip->top};
    search_layers(&search, root, (Siblings){0, clip->layer_count});
    search_object(&search, &SCENE_TABLE, root);
    // The params are listed first, but take their forms from the fields.
    search.end = &controls->first;
    for (int i = 0; i < clip->param_count; i++)
        add_param(&search, &clip->params[i]);
    *search.end = fields;
    map_free(&search.uses);
    map_free(&search.colors);
    return !search.has_failed || fail_memory(error);
}

void controls_free(Controls *controls) {
    map_free(&controls->by_path);
    map_free(&controls->excluded);
    arena_free(&controls->arena);
}
