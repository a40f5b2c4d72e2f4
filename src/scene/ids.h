// An index of the ids of a scene's layers and blades. It only ever grows: a search checks what it
// finds against the tree, so an id that an override has replaced does no harm.
#pragma once

#include "base/trie.h"
#include "scene/node.h"

// In place of the index of a layer or blade.
enum { NO_ITEM = -1, EVERY_ITEM = -2 };

// A layer, or a blade of one.
typedef struct Address {
    int layer, blade;
} Address;

// Adds the ids that lie at an address. Returns false when out of memory.
bool ids_add(Arena *arena, Trie **ids, const Node *root, Address address);

// These find the id that opens `path`. It may have dots of its own, so the longest that fits wins.
// Each returns an index, or NO_ITEM.
int ids_find_layer(const Trie *ids, const Node *root, const char *path);
int ids_find_blade(const Trie *ids, const Node *root, int layer, const char *path);
// The last layer that has such a blade.
int ids_find_owner(const Trie *ids, const Node *root, const char *path, bool *has_several);
