// Many allocations, freed together. A zeroed Arena is ready to use.
#pragma once

#include "base/buffer.h"

typedef struct Arena {
    struct Chunk *chunk;
    size_t used;  // of the newest chunk
    size_t total; // of all chunks
} Arena;

// Zeroed memory, or NULL.
void *arena_alloc(Arena *arena, size_t count, size_t size);
// The same at the start of a cache line, for wide vectors.
void *arena_alloc_aligned(Arena *arena, size_t count, size_t size);
char *arena_string(Arena *arena, const char *text);
// A copy of the buffer's bytes. NULL also if the buffer has failed.
void *arena_keep(Arena *arena, const Buffer *buffer);
// Forgets every allocation but keeps the newest chunk for reuse.
void arena_reset(Arena *arena);
void arena_free(Arena *arena);
