// What the steps of compiling a shader share. The first fault fills in the error and jumps to
// `escape`; nothing leaks, because all memory lies in two arenas.
#pragma once

#include "base/files/assets.h"
#include "base/trie.h"
#include "shader/interface.h"
#include "shader/listing.h"

#include <setjmp.h>

// What a scene asks of a shader beyond its file. What it leaves out is NULL.
typedef struct ShaderOptions {
    Dialect dialect;
    bool is_for_meshes, is_linear;
    const SourceFile *common;
    const char *entry;
    const char *keywords; // with spaces between them
    const struct Material *material;
} ShaderOptions;

typedef struct Compilation {
    ShaderOptions options;
    jmp_buf escape;
    arc_error *error, *warning;
    Assets *assets;
    Arena work, *kept; // for the steps, and for the result
    Listing listing;
    int line_room;
    const struct GodotProject *project; // once it has been looked for
} Compilation;

// `line` is one of the listing's, or 0 for the whole file.
_Noreturn void refuse_place(Compilation *compilation, int line, int column, const char *message,
                            const char *remedy);
_Noreturn PRINTF_LIKE(4, 5) void refuse_line(Compilation *compilation, int line, const char *remedy,
                                             const char *format, ...);
_Noreturn void refuse_memory(Compilation *compilation);

void *work_alloc(Compilation *compilation, size_t count, size_t size);
void *keep_copy(Compilation *compilation, const void *items, size_t count, size_t size);
// The first `length` bytes, as a string in the working memory.
char *work_text(Compilation *compilation, const char *text, size_t length);
// For a part of a message, to whose length it is cut.
PRINTF_LIKE(2, 3) const char *work_format(Compilation *compilation, const char *format, ...);
const char *keep_text(Compilation *compilation, const char *text);

// Where a map in the working memory keeps a key's value, which starts as NULL.
void **work_slot(Compilation *compilation, Trie **map, const void *key, size_t size);
void **slot_for_name(Compilation *compilation, Trie **map, const char *name);
void *find_by_name(const Trie *map, const char *name);

// An array that grows in the working memory. A zeroed one is empty.
#define ARRAY_OF(Type)                                                                             \
    struct {                                                                                       \
        Type *items;                                                                               \
        int count, room;                                                                           \
    }
// `value` must not itself push to the array.
#define PUSH(compilation, array, value)                                                            \
    ((array).items = array_with_room(compilation, (array).items, (array).count, &(array).room,     \
                                     sizeof *(array).items),                                       \
     (array).items[(array).count++] = (value))
void *array_with_room(Compilation *compilation, void *items, int count, int *room, size_t size);

typedef ARRAY_OF(char) Text;

// Keeps the text ended by a NUL.
void add_text(Compilation *compilation, Text *text, const char *more);
