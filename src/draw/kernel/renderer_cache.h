// What one renderer remembers for all its layers, such as drawn glyphs. States may point into it:
// when it has grown too large it is emptied between two frames, and every layer is prepared anew.
// No pixel may depend on what it holds. A zeroed RendererCache is ready to use.
#pragma once

#include "base/map.h"

typedef struct RendererCache {
    Map map;
    Arena arena; // for the values
    Buffer key;  // room for putting one together
} RendererCache;

static inline size_t renderer_cache_size(const RendererCache *renderer_cache) {
    return renderer_cache->arena.total + renderer_cache->map.keys.total;
}

static inline void renderer_cache_clear(RendererCache *renderer_cache) {
    map_free(&renderer_cache->map);
    arena_free(&renderer_cache->arena);
    buffer_free(&renderer_cache->key);
    *renderer_cache = (RendererCache){0};
}
