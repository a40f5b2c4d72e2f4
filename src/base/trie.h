// A map from bytes to pointers, which lives in an arena. A NULL Trie is empty.
#pragma once

#include "base/arena.h"

typedef struct Trie Trie;

// The key's value, or NULL.
void *trie_find(const Trie *trie, const void *key, size_t size);
// Where the key's value is kept; it starts as NULL. Returns NULL when out of memory.
void **trie_slot(Arena *arena, Trie **trie, const void *key, size_t size);
