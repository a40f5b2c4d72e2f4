#include "scene/override.h"

#include "base/limit.h"
#include "base/suggest.h"
#include "scene/ids.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A step takes at least one byte of a path. An id takes two, and stands for up to four steps.
enum { PATH_BYTES = sizeof((arc_error *)NULL)->field, MOST_STEPS = PATH_BYTES + 2 };

// The steps to layers, and to layers.0.blades.
enum { LAYERS_DEPTH = 1, BLADES_DEPTH = 3 };

// A path, followed as far as the tree goes.
typedef struct Walk {
    const Node *root, *node;
    const Trie *ids;
    const char *rest;             // of the path
    int steps[MOST_STEPS], depth; // the index of each item entered
    Address within;               // what holds the node, if a layer or blade does
    arc_error *error;
} Walk;

typedef struct Word {
    char text[PATH_BYTES];
} Word;

static Word first_word(const char *path) {
    Word word;
    snprintf(word.text, sizeof word.text, "%.*s", (int)strcspn(path, "."), path);
    return word;
}

static void pass_word(Walk *walk, const char *word) {
    walk->rest += strlen(word);
    walk->rest += *walk->rest == '.';
}

static bool has_key(const Node *node, const char *key) {
    return node->key && strcmp(node->key, key) == 0;
}

static bool is_at_list(const Walk *walk, int depth, const char *name) {
    return walk->depth == depth && walk->node->type == NODE_ARRAY && has_key(walk->node, name);
}

static bool is_at_layers(const Walk *walk) {
    return is_at_list(walk, LAYERS_DEPTH, "layers");
}

static bool is_at_blades(const Walk *walk) {
    return walk->within.layer != NO_ITEM && is_at_list(walk, BLADES_DEPTH, "blades");
}

static void enter_item(Walk *walk, int index) {
    if (is_at_layers(walk))
        walk->within.layer = index;
    if (is_at_blades(walk))
        walk->within.blade = index;
    walk->steps[walk->depth++] = index;
    walk->node = &walk->node->items[index];
}

static void enter_member(Walk *walk, const char *key) {
    enter_item(walk, (int)(node_member(walk->node, key) - walk->node->items));
}

static bool enter_by_id(Walk *walk) {
    int index = NO_ITEM;
    if (is_at_layers(walk))
        index = ids_find_layer(walk->ids, walk->root, walk->rest);
    if (is_at_blades(walk))
        index = ids_find_blade(walk->ids, walk->root, walk->within.layer, walk->rest);
    if (index == NO_ITEM)
        return false;
    enter_item(walk, index);
    pass_word(walk, node_id(walk->node));
    return true;
}

static bool enter_list(Walk *walk, const char *word) {
    char *end = NULL;
    const long number = strtol(word, &end, 10);
    if (*word && !*end && number >= 0 && number < walk->node->count) {
        enter_item(walk, (int)number);
        pass_word(walk, word);
        return true;
    }
    if (enter_by_id(walk))
        return true;
    fail(walk->error, ARC_BAD_INPUT, NULL, "the list has no item \"%.100s\"", word);
    return hint(walk->error, "it has %d, numbered from 0", walk->node->count);
}

// Stops before a member that is missing.
static bool enter_rest(Walk *walk) {
    while (*walk->rest) {
        const Word word = first_word(walk->rest);
        const Node *node = walk->node;
        if (node->type == NODE_ARRAY) {
            if (!enter_list(walk, word.text))
                return false;
        } else if (node_member(node, word.text)) {
            enter_member(walk, word.text);
            pass_word(walk, word.text);
        } else if (node->type == NODE_OBJECT || node->type == NODE_NULL) {
            break;
        } else {
            fail(walk->error, ARC_BAD_INPUT, NULL, "%s has no part \"%.100s\"", node_kind(node),
                 word.text);
            return hint(walk->error, "set the whole value");
        }
    }
    return true;
}

static void offer_ids(const Node *list, Suggestion *ids) {
    for (int i = 0; list && list->type == NODE_ARRAY && i < list->count; i++)
        if (node_id(&list->items[i]))
            suggestion_offer(ids, node_id(&list->items[i]));
}

static bool fail_unknown_id(const Walk *walk, const char *word) {
    const Node *layers = node_member(walk->root, "layers");
    Suggestion ids = {.word = word};
    offer_ids(layers, &ids);
    for (int i = 0; layers && i < layers->count; i++)
        offer_ids(node_member(&layers->items[i], "blades"), &ids);
    fail(walk->error, ARC_BAD_INPUT, NULL, "no layer or blade has the id \"%.100s\"", word);
    return hint(walk->error, "%s",
                *ids.known ? suggestion_text(&ids)
                           : "give the layer that \"id\", or write layers.0.FIELD");
}

// A path may open with the id of a layer, or of a blade in one.
static bool enter_named(Walk *walk) {
    const Word word = first_word(walk->rest);
    if (!strchr(walk->rest, '.') || strcmp(word.text, "layers") == 0 ||
        strcmp(word.text, "animation") == 0)
        return true;
    if (ids_find_layer(walk->ids, walk->root, walk->rest) != NO_ITEM) {
        enter_member(walk, "layers");
        return enter_by_id(walk);
    }
    bool has_several = false;
    const int owner = ids_find_owner(walk->ids, walk->root, walk->rest, &has_several);
    if (owner == NO_ITEM)
        return node_member(walk->root, word.text) || fail_unknown_id(walk, word.text);
    if (has_several) {
        fail(walk->error, ARC_BAD_INPUT, NULL, "more than one blade has the id \"%.100s\"",
             word.text);
        return hint(walk->error, "write layers.%d.blades.%.100s", owner, walk->rest);
    }
    enter_member(walk, "layers");
    enter_item(walk, owner);
    enter_member(walk, "blades");
    return enter_by_id(walk);
}

static bool walk_path(Walk *walk, const Node *root, const Trie *ids, const char *path,
                      arc_error *error) {
    *walk = (Walk){root, root, ids, path, .within = {NO_ITEM, NO_ITEM}, .error = error};
    const size_t length = strlen(path);
    if (length == 0 || length >= PATH_BYTES || path[length - 1] == '.') {
        fail(error, ARC_BAD_INPUT, NULL, "this is not a path");
        hint(error, "write one such as stamina.amount or layers.0.size");
    } else if (strcmp(first_word(path).text, "variants") == 0) {
        fail(error, ARC_BAD_INPUT, NULL, "variants cannot be overridden");
        hint(error, "choose one with --variant, and override its fields");
    } else if (enter_named(walk) && enter_rest(walk)) {
        return true;
    }
    snprintf(error->field, sizeof error->field, "%s", path);
    return false;
}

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
static Node *add_member(Arena *arena, Node *object, Walk *walk, const Node *value) {
    const char *key = arena_string(arena, first_word(walk->rest).text);
    if (!key) {
        fail_memory(walk->error);
        return NULL;
    }
    pass_word(walk, key);
    object->type = NODE_OBJECT;
    Node *member = own_item(arena, object, object->count, walk->error);
    if (member)
        *member = (Node){.origin = value->origin,
                         .source = value->source,
                         .key = key,
                         .key_at = value->key_at,
                         .at = value->key_at,
                         .is_implied = true};
    return member;
}

// Indexes the ids that `node`, at the end of the walk, may have brought.
static bool add_new_ids(Arena *arena, Node *root, const Walk *walk, const Node *node) {
    Address changed = walk->within;
    const bool is_whole_item = !node->key && node->type == NODE_OBJECT;
    if (changed.layer == NO_ITEM && has_key(node, "layers"))
        changed.layer = EVERY_ITEM;
    else if (changed.blade == NO_ITEM &&
             (has_key(node, "blades") || (is_whole_item && walk->depth == LAYERS_DEPTH + 1)))
        changed.blade = EVERY_ITEM;
    else if (!has_key(node, "id") && !(is_whole_item && walk->depth == BLADES_DEPTH + 1))
        return true;
    return changed.layer == NO_ITEM || ids_add(arena, &root->ids, root, changed);
}

static bool index_ids(Arena *arena, const Node *root, Trie **ids, arc_error *error) {
    // The empty key is no id, and keeps the index of a scene without ids from being made again.
    return *ids ||
           (trie_slot(arena, ids, "", 0) &&
            ids_add(arena, ids, root, (Address){EVERY_ITEM, EVERY_ITEM})) ||
           fail_memory(error);
}

bool override_apply(Arena *arena, Node *root, const Node *value, arc_error *error) {
    Walk walk;
    if (!index_ids(arena, root, &root->ids, error) ||
        !walk_path(&walk, root, root->ids, value->key, error))
        return node_blame(value, true, error);
    Node *node = root;
    for (int i = 0; node && i < walk.depth; i++)
        node = own_item(arena, node, walk.steps[i], error);
    while (node && *walk.rest)
        node = add_member(arena, node, &walk, value);
    if (!node)
        return node_blame(value, true, error);
    const char *key = node->key;
    *node = *value;
    node->key = key;
    return add_new_ids(arena, root, &walk, node) || fail_memory(error);
}

bool override_find(Arena *arena, const Node *root, Trie **ids, const char *path, Node *found,
                   arc_error *error) {
    Walk walk;
    if (!index_ids(arena, root, ids, error) || !walk_path(&walk, root, *ids, path, error))
        return false;
    *found = *walk.rest ? (Node){.type = NODE_NULL} : *walk.node;
    return true;
}
