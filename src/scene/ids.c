#include "scene/ids.h"

#include <string.h>

// An id is filed under a scope: the index of its blade's layer, or one of these.
enum { AMONG_LAYERS = -1, AMONG_ALL_BLADES = -2 };

// A key of the index. An id too long for it is cut, since no path is that long either.
typedef struct Label {
    int scope;
    char id[sizeof((arc_error *)NULL)->field];
} Label;

typedef struct Bearer {
    const struct Bearer *next;
    Address address;
} Bearer;

static size_t make_label(int scope, const char *id, size_t length, Label *label) {
    length = length < sizeof label->id ? length : sizeof label->id;
    label->scope = scope;
    memcpy(label->id, id, length);
    return offsetof(Label, id) + length;
}

static int list_length(const Node *owner, const char *name) {
    const Node *list = owner ? node_member(owner, name) : NULL;
    return list && list->type == NODE_ARRAY ? list->count : 0;
}

static const Node *list_item(const Node *owner, const char *name, int index) {
    return index < list_length(owner, name) ? &node_member(owner, name)->items[index] : NULL;
}

static const char *id_at(const Node *root, Address address) {
    const Node *node = list_item(root, "layers", address.layer);
    node = address.blade == NO_ITEM ? node : list_item(node, "blades", address.blade);
    return node ? node_id(node) : NULL;
}

static bool file_id(Arena *arena, Trie **ids, const Node *root, int scope, Address address) {
    const char *id = id_at(root, address);
    if (!id)
        return true;
    Label label;
    void **first = trie_slot(arena, ids, &label, make_label(scope, id, strlen(id), &label));
    Bearer *bearer = first ? arena_alloc(arena, 1, sizeof *bearer) : NULL;
    if (!bearer)
        return false;
    *bearer = (Bearer){*first, address};
    *first = bearer;
    return true;
}

bool ids_add(Arena *arena, Trie **ids, const Node *root, Address address) {
    bool added = true;
    if (address.layer == EVERY_ITEM) {
        for (int i = 0; added && i < list_length(root, "layers"); i++)
            added = ids_add(arena, ids, root, (Address){i, EVERY_ITEM});
    } else if (address.blade == EVERY_ITEM) {
        const int blades = list_length(list_item(root, "layers", address.layer), "blades");
        for (int i = NO_ITEM; added && i < blades; i++)
            added = ids_add(arena, ids, root, (Address){address.layer, i});
    } else if (address.blade == NO_ITEM) {
        added = file_id(arena, ids, root, AMONG_LAYERS, address);
    } else {
        added = file_id(arena, ids, root, address.layer, address) &&
                file_id(arena, ids, root, AMONG_ALL_BLADES, address);
    }
    return added;
}

// All that have had the first `length` bytes of `path` as their id, if a step ends there.
static const Bearer *find_bearers(const Trie *ids, int scope, const char *path, size_t length) {
    Label label;
    if (path[length] != '.' && path[length] != '\0')
        return NULL;
    return trie_find(ids, &label, make_label(scope, path, length, &label));
}

static bool still_bears(const Node *root, const Bearer *bearer, const char *path, size_t length) {
    const char *id = id_at(root, bearer->address);
    return id && strncmp(id, path, length) == 0 && id[length] == '\0';
}

static int find_first(const Trie *ids, const Node *root, int scope, const char *path) {
    int found = NO_ITEM;
    for (size_t length = strlen(path); length > 0 && found == NO_ITEM; length--) {
        for (const Bearer *next = find_bearers(ids, scope, path, length); next; next = next->next) {
            const int index = scope == AMONG_LAYERS ? next->address.layer : next->address.blade;
            if (still_bears(root, next, path, length) && (found == NO_ITEM || index < found))
                found = index;
        }
    }
    return found;
}

int ids_find_layer(const Trie *ids, const Node *root, const char *path) {
    return find_first(ids, root, AMONG_LAYERS, path);
}

int ids_find_blade(const Trie *ids, const Node *root, int layer, const char *path) {
    return find_first(ids, root, layer, path);
}

int ids_find_owner(const Trie *ids, const Node *root, const char *path, bool *has_several) {
    int owner = NO_ITEM;
    *has_several = false;
    for (size_t length = strlen(path); length > 0; length--) {
        const Bearer *next = find_bearers(ids, AMONG_ALL_BLADES, path, length);
        for (; next; next = next->next) {
            if (still_bears(root, next, path, length)) {
                *has_several |= owner != NO_ITEM && owner != next->address.layer;
                owner = max_int(owner, next->address.layer);
            }
        }
    }
    return owner;
}
