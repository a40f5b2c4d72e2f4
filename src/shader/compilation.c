#include "shader/compilation.h"

#include "base/limit.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void refuse_place(Compilation *compilation, int line, int column, const char *message,
                  const char *remedy) {
    arc_error *error = compilation->error;
    listing_fail(&compilation->listing, line, ARC_BAD_INPUT, message, remedy, error);
    error->column = error->line > 0 ? column : 0;
    longjmp(compilation->escape, 1);
}

void refuse_line(Compilation *compilation, int line, const char *remedy, const char *format, ...) {
    char message[sizeof compilation->error->message];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    refuse_place(compilation, line, 0, message, remedy);
}

void refuse_memory(Compilation *compilation) {
    fail_memory(compilation->error);
    longjmp(compilation->escape, 1);
}

static void *checked(Compilation *compilation, void *memory) {
    if (!memory)
        refuse_memory(compilation);
    return memory;
}

static void check_room(Compilation *compilation, size_t wanted) {
    if (compilation->work.total + compilation->kept->total + wanted > (size_t)MAX_SHADER_MEMORY_MIB
                                                                          << 20)
        refuse_line(compilation, 0,
                    "call large functions from fewer places, and use smaller arrays",
                    "compiling this shader takes over the limit of %d MiB", MAX_SHADER_MEMORY_MIB);
}

void *work_alloc(Compilation *compilation, size_t count, size_t size) {
    check_room(compilation, count * size);
    return checked(compilation, arena_alloc(&compilation->work, count, size));
}

void *keep_copy(Compilation *compilation, const void *items, size_t count, size_t size) {
    void *copy = checked(compilation, arena_alloc(compilation->kept, count, size));
    return items ? memcpy(copy, items, count * size) : copy;
}

char *work_text(Compilation *compilation, const char *text, size_t length) {
    return memcpy(work_alloc(compilation, length + 1, 1), text, length);
}

const char *keep_text(Compilation *compilation, const char *text) {
    return keep_copy(compilation, text, strlen(text) + 1, 1);
}

void **work_slot(Compilation *compilation, Trie **map, const void *key, size_t size) {
    return checked(compilation, trie_slot(&compilation->work, map, key, size));
}

void **slot_for_name(Compilation *compilation, Trie **map, const char *name) {
    return work_slot(compilation, map, name, strlen(name));
}

void *find_by_name(const Trie *map, const char *name) {
    return trie_find(map, name, strlen(name));
}

void *array_with_room(Compilation *compilation, void *items, int count, int *room, size_t size) {
    enum { FIRST_ROOM = 4 };
    if (count < *room)
        return items;
    *room = max_int(2 * count, FIRST_ROOM);
    void *larger = work_alloc(compilation, (size_t)*room, size);
    return items ? memcpy(larger, items, (size_t)count * size) : larger;
}

const char *work_format(Compilation *compilation, const char *format, ...) {
    char text[sizeof compilation->error->message];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    return work_text(compilation, text, strlen(text));
}

void add_text(Compilation *compilation, Text *text, const char *more) {
    do
        PUSH(compilation, *text, *more);
    while (*more++);
    text->count--;
}
