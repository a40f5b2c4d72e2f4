#include "importers/short_paths.h"

#include "draw/compile/settings.h"

#include <string.h>

const char *path_below(const char *path, const char *head) {
    const size_t length = strlen(head);
    return strncmp(path, head, length) == 0 && path[length] == '.' ? path + length + 1 : NULL;
}

bool opens_with_field(const char *path, const FieldTable *table) {
    return table_find(table, first_word(path).text) != NULL;
}

FullPath field_path(const arc_scene *scene, const FieldTable *layer, const char *path) {
    const char *in_scene = path_below(path, "scene"), *in_layer = path_below(path, "layers.0");
    in_layer = in_layer ? in_layer : path_below(path, scene->name);
    if (in_scene && opens_with_field(in_scene, &SCENE_TABLE))
        return (FullPath){"", in_scene};
    if (in_layer && opens_with_field(in_layer, layer))
        return (FullPath){LAYER_PATH, in_layer};
    if (opens_with_field(path, &SCENE_TABLE))
        return (FullPath){"", path};
    if (opens_with_field(path, layer))
        return (FullPath){LAYER_PATH, path};
    return (FullPath){opens_with_field(path, &ANIMATION_TABLE) ? "animation." : NULL, path};
}

bool sets_field(FullPath path, const char *field) {
    return path.start && strcmp(path.start, LAYER_PATH) == 0 && strcmp(path.rest, field) == 0;
}

bool override_move(Override *override, FullPath path, arc_error *error) {
    Path whole;
    if (!path_format(&whole, error, "%s%s", path.start, path.rest))
        return false;
    override->value.key = arena_string(&override->arena, whole.text);
    return override->value.key || fail_memory(error);
}

void offer_fields(Suggestion *suggestion, const FieldTable *table) {
    for (int i = 0; table_field(table, i); i++)
        suggestion_offer(suggestion, table_field(table, i)->name);
}

void offer_scene_fields(Suggestion *suggestion, const FieldTable *layer) {
    offer_fields(suggestion, layer);
    offer_fields(suggestion, &SCENE_TABLE);
    offer_fields(suggestion, &ANIMATION_TABLE);
}

void warn_if_ambiguous(const Node *value, arc_error *warning) {
    if (!table_find(&SCENE_TABLE, value->key))
        return;
    fail(warning, ARC_OK, value->source, "this sets the uniform, and not the scene's %s",
         value->key);
    hint(warning, "write uniforms.%s or scene.%s", value->key, value->key);
}

bool override_make_list(Override *override) {
    if (override->value.type != NODE_STRING)
        return true;
    Node *item = arena_alloc(&override->arena, 1, sizeof *item), *list = &override->value;
    if (!item)
        return false;
    *item = *list;
    item->key = NULL;
    list->type = NODE_ARRAY;
    list->items = item;
    list->count = 1;
    return true;
}
