// Paths, folders and reading files. A path has / between its steps on every system.
#pragma once

#include "base/error.h"
#include "base/system/system.h"

// Fails if the result would not fit. On Windows, each \ becomes a /.
PRINTF_LIKE(3, 4) bool path_format(Path *path, arc_error *error, const char *format, ...);
bool path_join(Path *path, const char *folder, const char *name, arc_error *error);
// On Windows only, turns each \ into a /.
void path_mend_slashes(char *path);
// Of "/", or on Windows also of "C:/" or "//server/share/". 0 for a relative path.
size_t path_root_length(const char *path);
// `name` as a file in `folder` means it. The folder is "" or ends in a slash.
bool path_from(Path *path, const char *folder, const char *name, arc_error *error);
// The part after the last slash.
const char *path_name(const char *path);
// The part of the name from its last dot, or "".
const char *path_extension(const char *path);
// The part before the name: "", or ending in a slash.
Path path_folder(const char *path);
// The one spelling of a place: absolute, and without links, "." or "..". It need not exist.
bool path_resolve(Path *resolved, const char *path, arc_error *error);
// These three take resolved paths. A folder holds itself.
bool path_holds(const char *folder, const char *path);
// Takes off the last step. False at a root.
bool path_go_up(Path *place);
// From one drive to another, the way is the whole path.
bool path_relative(Path *relative, const char *folder, const char *path, arc_error *error);
// The shortest way to a place from the working folder.
bool path_from_here(Path *way, const char *path, arc_error *error);

bool is_folder(const char *path);
bool is_file(const char *path);
bool is_same_file(const char *a, const char *b);

// Walks a buffer of NUL-terminated strings: pass NULL first. Returns NULL at the end.
const char *next_string(const Buffer *strings, const char *previous);

// Adds a file ("-" is standard input) to `content`, but stops after limit + 1 bytes.
bool read_file(const char *path, size_t limit, Buffer *content, arc_error *error);
// Leaves alone what the file does not fill, and all if it is no regular file or cannot be read.
void read_start(const char *path, void *bytes, size_t size);
