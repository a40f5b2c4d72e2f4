// A hash table from bytes to pointers. A zeroed Map is ready to use.
#pragma once

#include "base/arena.h"

typedef struct Map {
    Arena keys;
    struct MapEntry *entries;
    size_t count, capacity;
} Map;

// The value of a key, or NULL.
void *map_get(const Map *map, const void *key, size_t size);
// The key is copied. Returns false when out of memory.
bool map_put(Map *map, const void *key, size_t size, const void *value);
void map_free(Map *map);
