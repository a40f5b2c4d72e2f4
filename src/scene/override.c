#include "scene/override.h"

#include "base/limit.h"
#include "base/suggest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Walk {
    Arena *arena;
    const Node *value; // its key is the whole path
    const char *rest;
    arc_error *error;
} Walk;

static bool starts_with_step(const char *path, const char *step) {
    const size_t length = strlen(step);
    return strncmp(path, step, length) == 0 && (path[length] == '.' || path[length] == '\0');
}

static void pass_step(Walk *walk, size_t length) {
    walk->rest += length + (walk->rest[length] == '.');
}

// Gives `parent` its own copy of its items, and returns one. Index `count` adds an item.
static Node *own_item(Walk *walk, Node *parent, int index) {
    const int count = max_int(parent->count, index + 1);
    if (walk->arena->total > MAX_COMPILED_BYTES) {
        fail_too_complex(walk->error, NULL);
        return NULL;
    }
    Node *items = arena_alloc(walk->arena, (size_t)count, sizeof *items);
    if (!items) {
        fail_memory(walk->error);
        return NULL;
    }
    if (parent->count > 0)
        memcpy(items, parent->items, (size_t)parent->count * sizeof *items);
    parent->items = items;
    parent->count = count;
    return &items[index];
}

static Node *own_member(Walk *walk, Node *object, const char *key) {
    const Node *member = node_member(object, key);
    Node *owned = own_item(walk, object, member ? (int)(member - object->items) : object->count);
    if (owned && !member) {
        const Node *value = walk->value;
        *owned = (Node){.origin = value->origin,
                        .source = value->source,
                        .key = key,
                        .key_at = value->key_at,
                        .at = value->key_at};
    }
    return owned;
}

// An id may have dots of its own, so the longest that fits wins.
static int find_id(const Node *list, const char *path, Suggestion *ids) {
    int found = -1;
    for (int i = 0; list && list->type == NODE_ARRAY && i < list->count; i++) {
        const char *id = node_id(&list->items[i]);
        if (id && starts_with_step(path, id) &&
            (found < 0 || strlen(id) > strlen(node_id(&list->items[found]))))
            found = i;
        else if (id && ids && found < 0)
            suggestion_offer(ids, id);
    }
    return found;
}

static Node *enter_by_id(Walk *walk, Node *list, int index) {
    pass_step(walk, strlen(node_id(&list->items[index])));
    return own_item(walk, list, index);
}

static Node *enter_list(Walk *walk, Node *list, const char *step) {
    char *end = NULL;
    const long number = strtol(step, &end, 10);
    if (*step && !*end && number >= 0 && number < list->count) {
        pass_step(walk, strlen(step));
        return own_item(walk, list, (int)number);
    }
    const int index = find_id(list, walk->rest, NULL);
    if (index >= 0)
        return enter_by_id(walk, list, index);
    fail(walk->error, ARC_BAD_INPUT, NULL, "the list has no item \"%.100s\"", step);
    hint(walk->error, "it has %d, numbered from 0", list->count);
    return NULL;
}

static char *next_step(Walk *walk) {
    const size_t length = strcspn(walk->rest, ".");
    char *step = arena_alloc(walk->arena, length + 1, 1);
    if (!step)
        fail_memory(walk->error);
    return step ? memcpy(step, walk->rest, length) : NULL;
}

static Node *enter(Walk *walk, Node *node) {
    const char *step = next_step(walk);
    if (!step)
        return NULL;
    if (node->type == NODE_ARRAY)
        return enter_list(walk, node, step);
    if (node->type != NODE_OBJECT && node->type != NODE_NULL) {
        fail(walk->error, ARC_BAD_INPUT, NULL, "%s has no part \"%.100s\"", node_kind(node), step);
        hint(walk->error, "set the whole value");
        return NULL;
    }
    node->type = NODE_OBJECT;
    pass_step(walk, strlen(step));
    return own_member(walk, node, step);
}

// A path may open with the id of a layer, or of a blade in one. Returns that object, or `root`.
static Node *enter_named(Walk *walk, Node *root) {
    if (!strchr(walk->rest, '.') || starts_with_step(walk->rest, "layers") ||
        starts_with_step(walk->rest, "animation"))
        return root;
    Suggestion ids = {.word = next_step(walk)};
    Node *layers = ids.word ? own_member(walk, root, "layers") : NULL;
    if (!layers)
        return NULL;
    const int layer = find_id(layers, walk->rest, &ids);
    if (layer >= 0)
        return enter_by_id(walk, layers, layer);
    int owner = -1, owners = 0;
    for (int i = 0; i < layers->count; i++) {
        if (find_id(node_member(&layers->items[i], "blades"), walk->rest, &ids) >= 0) {
            owner = i;
            owners++;
        }
    }
    if (owners == 1) {
        Node *owned = own_item(walk, layers, owner);
        Node *blades = owned ? own_member(walk, owned, "blades") : NULL;
        return blades ? enter_by_id(walk, blades, find_id(blades, walk->rest, NULL)) : NULL;
    }
    if (owners == 0 && node_member(root, ids.word))
        return root;
    fail(walk->error, ARC_BAD_INPUT, NULL, "%s has the id \"%.100s\"",
         owners ? "more than one blade" : "no layer or blade", ids.word);
    if (owners)
        hint(walk->error, "write layers.%d.blades.%.100s", owner, walk->rest);
    else
        hint(walk->error, "%s",
             *ids.known ? suggestion_text(&ids)
                        : "give the layer that \"id\", or write layers.0.FIELD");
    return NULL;
}

static Node *locate(Arena *arena, Node *root, const Node *value, arc_error *error) {
    Walk walk = {arena, value, value->key, error};
    const size_t length = strlen(value->key);
    Node *node = NULL;
    if (length == 0 || length >= sizeof error->field || value->key[length - 1] == '.') {
        fail(error, ARC_BAD_INPUT, NULL, "this is not a path");
        hint(error, "write one such as stamina.amount or layers.0.size");
    } else if (starts_with_step(value->key, "variants")) {
        fail(error, ARC_BAD_INPUT, NULL, "variants cannot be overridden");
        hint(error, "choose one with --variant, and override its fields");
    } else {
        node = enter_named(&walk, root);
    }
    while (node && *walk.rest)
        node = enter(&walk, node);
    if (!node)
        snprintf(error->field, sizeof error->field, "%s", value->key);
    return node;
}

bool override_apply(Arena *arena, Node *root, const Node *value, arc_error *error) {
    Node *node = locate(arena, root, value, error);
    if (!node)
        return node_blame(value, true, error);
    const char *key = node->key;
    *node = *value;
    node->key = key;
    return true;
}

bool override_find(Arena *arena, const Node *root, const char *path, Node *found,
                   arc_error *error) {
    Node copy = *root;
    const Node *node = locate(arena, &copy, &(Node){.key = path, .source = root->source}, error);
    if (node)
        *found = *node;
    return node != NULL;
}
