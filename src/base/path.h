// Paths, folders and reading files.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

enum { PATH_SIZE = 4096 };

typedef struct Path {
    char text[PATH_SIZE];
} Path;

// Fails if the result would not fit.
PRINTF_LIKE(3, 4) bool path_format(Path *path, arc_error *error, const char *format, ...);
bool path_join(Path *path, const char *folder, const char *name, arc_error *error);
// The part after the last slash.
const char *path_name(const char *path);
// The part of the name from its last dot, or "".
const char *path_extension(const char *path);
bool is_folder(const char *path);
bool is_file(const char *path);
bool is_same_file(const char *a, const char *b);

// Fills `names` with the NUL-terminated names in a folder, sorted, hidden ones left out.
bool list_folder(const char *folder, Buffer *names, arc_error *error);
// Walks a buffer of NUL-terminated strings: pass NULL first. Returns NULL at the end.
const char *next_string(const Buffer *strings, const char *previous);

// Adds a file ("-" is standard input) to `content`, but stops after limit + 1 bytes.
bool read_file(const char *path, size_t limit, Buffer *content, arc_error *error);
