#include "scene/document/ids.h"

#include <string.h>

// A key of the index: where to look, and an id. One too long for it is cut, as no path is longer.
typedef struct IdKey {
    size_t size;
    char bytes[sizeof(Route) + sizeof((arc_error *)NULL)->field];
} IdKey;

// An object that has, or had, an id.
typedef struct IdOwner {
    const struct IdOwner *next;
    int steps[];
} IdOwner;

// `holder` is the steps to the list, or NULL for anywhere at that depth.
static void make_key(int depth, const int *holder, const char *id, size_t length, IdKey *id_key) {
    const int scope = holder ? depth : -depth;
    const size_t steps = holder ? (size_t)(depth - 1) * sizeof *holder : 0,
                 longest = sizeof id_key->bytes - sizeof(Route);
    length = length < longest ? length : longest;
    memcpy(id_key->bytes, &scope, sizeof scope);
    if (holder)
        memcpy(id_key->bytes + sizeof scope, holder, steps);
    memcpy(id_key->bytes + sizeof scope + steps, id, length);
    id_key->size = sizeof scope + steps + length;
}

static bool file_id(Document *document, const Route *route, const int *holder, const char *id) {
    IdKey id_key;
    make_key(route->depth, holder, id, strlen(id), &id_key);
    const size_t size = (size_t)route->depth * sizeof *route->steps;
    void **first = trie_slot(document->arena, &document->ids, id_key.bytes, id_key.size);
    IdOwner *owner = first ? arena_alloc(document->arena, 1, sizeof *owner + size) : NULL;
    if (!owner)
        return false;
    owner->next = *first;
    memcpy(owner->steps, route->steps, size);
    *first = owner;
    document->deepest_id = max_int(document->deepest_id, route->depth);
    return true;
}

// The keys of these are the user's own, so an "id" among them names nothing.
static bool may_hold_ids(const Node *node) {
    return !node_has_key(node, "variants") && !node_has_key(node, "params");
}

static bool add_ids(Document *document, Route *route, const Node *node) {
    if (!may_hold_ids(node))
        return true;
    const char *id = route->depth > 0 ? node_id(node) : NULL;
    bool added = !id || (file_id(document, route, NULL, id) &&
                         (node->key || file_id(document, route, route->steps, id)));
    for (int i = 0; added && i < node->count && route->depth < MAX_STEPS; i++) {
        route->steps[route->depth++] = i;
        added = node->items[i].count == 0 || add_ids(document, route, &node->items[i]);
        route->depth--;
    }
    return added;
}

bool ids_add(Document *document, Route *route) {
    return add_ids(document, route, document_node(document, route->steps, route->depth));
}

bool ids_prepare(Document *document) {
    // No id has the empty key. It keeps the index of a scene without ids from being made again.
    return document->ids ||
           (trie_slot(document->arena, &document->ids, "", 0) && ids_add(document, &(Route){0}));
}

static bool still_has_id(const Document *document, const IdOwner *owner, int depth, const char *id,
                         size_t length) {
    const Node *node = document_node(document, owner->steps, depth);
    const char *own = node ? node_id(node) : NULL;
    return own && strncmp(own, id, length) == 0 && own[length] == '\0';
}

// Within one list the first wins, so that an override can mend an id that is repeated there.
static Match find_exactly(const Document *document, int depth, const int *holder, const char *id,
                          size_t length, Route *route) {
    IdKey id_key;
    make_key(depth, holder, id, length, &id_key);
    const size_t holder_size = (size_t)(depth - 1) * sizeof *route->steps;
    const IdOwner *found = NULL;
    bool is_ambiguous = false;
    for (const IdOwner *next = trie_find(document->ids, id_key.bytes, id_key.size);
         next && !is_ambiguous; next = next->next) {
        if (!still_has_id(document, next, depth, id, length))
            continue;
        is_ambiguous = found && memcmp(found->steps, next->steps, holder_size) != 0;
        if (!found || (!is_ambiguous && next->steps[depth - 1] < found->steps[depth - 1]))
            found = next;
    }
    if (!found)
        return (Match){0};
    route->depth = depth;
    memcpy(route->steps, found->steps, (size_t)depth * sizeof *route->steps);
    return (Match){length, is_ambiguous};
}

static Match find_longest(const Document *document, int depth, const int *holder, const char *path,
                          Route *route) {
    Match match = {0};
    for (size_t length = strlen(path); length > 0 && !match.length; length--)
        if (path[length] == '.' || path[length] == '\0')
            match = find_exactly(document, depth, holder, path, length, route);
    return match;
}

Match ids_find_item(const Document *document, const char *path, Route *route) {
    return route->depth < MAX_STEPS
               ? find_longest(document, route->depth + 1, route->steps, path, route)
               : (Match){0};
}

Match ids_find(const Document *document, const char *path, Route *route) {
    Match match = {0};
    for (int depth = 1; depth <= document->deepest_id && !match.length; depth++)
        match = find_longest(document, depth, NULL, path, route);
    return match;
}

void ids_offer(const Node *node, Suggestion *suggestion) {
    for (int i = 0; may_hold_ids(node) && i < node->count; i++) {
        if (node_id(&node->items[i]))
            suggestion_offer(suggestion, node_id(&node->items[i]));
        ids_offer(&node->items[i], suggestion);
    }
}
