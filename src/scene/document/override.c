#include "scene/document/override.h"

#include "scene/document/ids.h"

#include <string.h>

// Gives `parent` its own copy of its items, and returns one. Index `count` adds an item.
static Node *own_item(Arena *arena, Node *parent, int index, arc_error *error) {
    if (index < parent->count && parent->own_items)
        return &parent->own_items[index];
    if (arena->total > MAX_COMPILED_BYTES) {
        fail_too_complex(error, NULL);
        return NULL;
    }
    const int count = max_int(parent->count, index + 1);
    Node *items = arena_alloc(arena, (size_t)count, sizeof *items);
    if (!items) {
        fail_memory(error);
        return NULL;
    }
    if (parent->count > 0)
        memcpy(items, parent->items, (size_t)parent->count * sizeof *items);
    parent->items = parent->own_items = items;
    parent->count = count;
    return &items[index];
}

// Adds the member that the rest of the path opens with.
static Node *add_member(Node *object, PathWalk *walk, const Node *value) {
    Arena *arena = walk->document->arena;
    const char *key = arena_string(arena, first_word(walk->rest).text);
    if (!key) {
        fail_memory(walk->error);
        return NULL;
    }
    object->type = NODE_OBJECT;
    Node *member = own_item(arena, object, object->count, walk->error);
    if (!member)
        return NULL;
    *member = (Node){.origin = value->origin,
                     .source = value->source,
                     .key = key,
                     .key_at = value->key_at,
                     .at = value->key_at,
                     .is_implied = true,
                     .first_origin = value->origin};
    walk->node = object;
    return walk_enter(walk, object->count - 1) ? member : NULL;
}

bool override_apply(Document *document, const Node *value, arc_error *error) {
    PathWalk walk;
    Node *node = walk_path(&walk, document, value->key, error) ? &document->root : NULL;
    for (int i = 0; node && i < walk.route.depth; i++)
        node = own_item(document->arena, node, walk.route.steps[i], error);
    while (node && *walk.rest)
        node = add_member(node, &walk, value);
    if (!node)
        return node_blame(value, true, error);
    const Node replaced = *node;
    *node = *value;
    node->key = replaced.key;
    node->first_origin = replaced.first_origin;
    walk.route.depth -= node_has_key(node, "id");
    return ids_add(document, &walk.route) || fail_memory(error);
}
