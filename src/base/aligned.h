// Memory that starts on a cache line, and so suits any vector. Windows has no aligned_alloc, and
// with glibc's, a blur would take fresh pages from the system for every strip.
#pragma once

#include "base/common.h"

#include <stdlib.h>

enum { CACHE_LINE = 64 };

// Not zeroed. NULL when out of memory.
static inline void *aligned_new(size_t count, size_t size) {
    uint8_t *block = count <= SIZE_MAX / 2 / size ? malloc(count * size + CACHE_LINE) : NULL;
    if (!block)
        return NULL;
    // The byte before the result says how far it is from the start of its block.
    const uint8_t skipped = (uint8_t)(CACHE_LINE - (uintptr_t)block % CACHE_LINE);
    block[skipped - 1] = skipped;
    return block + skipped;
}

static inline void aligned_free(void *memory) {
    uint8_t *bytes = memory;
    if (bytes)
        free(bytes - bytes[-1]);
}
