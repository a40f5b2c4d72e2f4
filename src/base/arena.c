#include "base/arena.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CHUNK = 2048, LARGEST_CHUNK = 1 << 20 };

typedef struct Chunk {
    struct Chunk *older;
    size_t size;
    alignas(max_align_t) uint8_t bytes[];
} Chunk;

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    if (size > 0 && count > SIZE_MAX / 2 / size)
        return NULL;
    const size_t align = alignof(max_align_t);
    const size_t wanted = (count * size + align - 1) / align * align;
    if (!arena->chunk || wanted > arena->chunk->size - arena->used) {
        size_t room = arena->total < LARGEST_CHUNK ? arena->total + FIRST_CHUNK : LARGEST_CHUNK;
        room = room < wanted ? wanted : room;
        Chunk *chunk = malloc(sizeof *chunk + room);
        if (!chunk)
            return NULL;
        *chunk = (Chunk){arena->chunk, room};
        *arena = (Arena){chunk, 0, arena->total + room};
    }
    uint8_t *memory = arena->chunk->bytes + arena->used;
    arena->used += wanted;
    return memset(memory, 0, wanted);
}

void *arena_alloc_aligned(Arena *arena, size_t count, size_t size) {
    enum { CACHE_LINE = 64 };
    uint8_t *memory = arena_alloc(arena, count + CACHE_LINE / size + 1, size);
    return memory ? memory + (CACHE_LINE - (uintptr_t)memory % CACHE_LINE) % CACHE_LINE : NULL;
}

char *arena_string(Arena *arena, const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = arena_alloc(arena, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

void *arena_keep(Arena *arena, const Buffer *buffer) {
    void *copy = buffer->failed ? NULL : arena_alloc(arena, buffer->size, 1);
    return copy ? memcpy(copy, buffer_text(buffer), buffer->size) : NULL;
}

static void free_chunks(Chunk *chunk) {
    while (chunk) {
        Chunk *older = chunk->older;
        free(chunk);
        chunk = older;
    }
}

void arena_reset(Arena *arena) {
    if (!arena->chunk)
        return;
    free_chunks(arena->chunk->older);
    arena->chunk->older = NULL;
    *arena = (Arena){arena->chunk, 0, arena->chunk->size};
}

void arena_free(Arena *arena) {
    free_chunks(arena->chunk);
    *arena = (Arena){0};
}
