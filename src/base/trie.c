#include "base/trie.h"

#include "base/hash.h"

// Each bit of a key's hash chooses a branch, which keeps the tree shallow with no rebalancing.
struct Trie {
    Trie *branches[2];
    void *value;
    size_t size;
    char key[];
};

static bool has_key(const Trie *trie, const void *key, size_t size) {
    return trie->size == size && memcmp(trie->key, key, size) == 0;
}

void *trie_find(const Trie *trie, const void *key, size_t size) {
    for (uint64_t hash = hash_bytes(0, key, size); trie && !has_key(trie, key, size); hash /= 2)
        trie = trie->branches[hash % 2];
    return trie ? trie->value : NULL;
}

void **trie_slot(Arena *arena, Trie **trie, const void *key, size_t size) {
    for (uint64_t hash = hash_bytes(0, key, size); *trie && !has_key(*trie, key, size); hash /= 2)
        trie = &(*trie)->branches[hash % 2];
    if (!*trie) {
        *trie = arena_alloc(arena, 1, sizeof **trie + size);
        if (!*trie)
            return NULL;
        (*trie)->size = size;
        memcpy((*trie)->key, key, size);
    }
    return &(*trie)->value;
}
