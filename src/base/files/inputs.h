// The files that a run reads, which it therefore must never replace or remove.
// A zeroed Inputs is ready to use.
#pragma once

#include "base/files/path.h"
#include "base/map.h"

// Whether a file of this name may be read.
typedef bool NameFilter(const char *name);

typedef struct Input {
    const char *path;
    FileStatus status;
    uint64_t stamp;      // of its state
    NameFilter *is_read; // of a folder
} Input;

typedef struct Inputs {
    Arena arena;
    Buffer list; // Input, in the order of reading
    Map paths, identities;
} Inputs;

// Take it before reading a file, so that a save meanwhile is noticed.
Input input_now(const char *path);
// The same, before listing a folder.
Input input_of_folder(const char *folder, NameFilter *is_read);
// The path is copied. "-" is protected, but not listed.
bool inputs_add(Inputs *inputs, Input input, arc_error *error);
// For a file that the user's scenes need, although this run does not read it.
bool inputs_protect(Inputs *inputs, FileStatus file, arc_error *error);
bool inputs_hold(const Inputs *inputs, FileStatus file);
// Whether every one is still as it was read. A folder counts by the names that may be read.
bool inputs_are_current(const Inputs *inputs);
// NULL past the last.
const char *inputs_path(const Inputs *inputs, int index);
void inputs_free(Inputs *inputs);

// Whether a pattern is the name or a wildcard for it, with its extension or without.
bool picture_name_matches(const char *pattern, const char *name);
