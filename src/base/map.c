#include "base/map.h"

#include "base/hash.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 16 }; // capacities are powers of two

typedef struct MapEntry {
    const void *key; // NULL in a free entry
    size_t size;
    uint64_t hash;
    const void *value;
} MapEntry;

// The key's entry, or the free one where it belongs.
static MapEntry *find(const Map *map, const void *key, size_t size, uint64_t hash) {
    for (size_t at = (size_t)hash;; at++) {
        MapEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key ||
            (entry->hash == hash && entry->size == size && memcmp(entry->key, key, size) == 0))
            return entry;
    }
}

static bool grow(Map *map) {
    const Map old = *map;
    const size_t capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    MapEntry *entries = calloc(capacity, sizeof *entries);
    if (!entries)
        return false;
    map->entries = entries;
    map->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *find(map, old.entries[i].key, old.entries[i].size, old.entries[i].hash) =
                old.entries[i];
    free(old.entries);
    return true;
}

void *map_get(const Map *map, const void *key, size_t size) {
    return map->count ? (void *)find(map, key, size, hash_bytes(0, key, size))->value : NULL;
}

bool map_put(Map *map, const void *key, size_t size, const void *value) {
    if (2 * map->count >= map->capacity && !grow(map)) // half empty keeps the searches short
        return false;
    const uint64_t hash = hash_bytes(0, key, size);
    MapEntry *entry = find(map, key, size, hash);
    if (!entry->key) {
        void *copy = arena_alloc(&map->keys, size, 1);
        if (!copy)
            return false;
        *entry = (MapEntry){memcpy(copy, key, size), size, hash, NULL};
        map->count++;
    }
    entry->value = value;
    return true;
}

void map_free(Map *map) {
    arena_free(&map->keys);
    free(map->entries);
    *map = (Map){0};
}
