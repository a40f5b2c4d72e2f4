// Writing files so that each appears whole or not at all. Folders are created, and a file that
// already holds the same bytes is left untouched. "-", devices and pipes are written directly.
#pragma once

#include "base/path.h"

// A zeroed Output is closed.
typedef struct Output {
    bool is_open, is_standard;
    int file;
    Path path;
    Path temporary; // "" when writing directly
} Output;

// "-", or a device's name for the same file, such as /dev/stdout.
bool is_standard_output(const char *path);
bool output_open(Output *output, const char *path, arc_error *error);
bool output_write(Output *output, const void *bytes, size_t size, arc_error *error);
// Gives the file its name. `changed`, unless NULL, tells whether anything was replaced.
bool output_commit(Output *output, bool *changed, arc_error *error);
// Closes an output, if it is still open, and leaves nothing of it.
void output_abandon(Output *output);

// All of the above for a whole file. A failed buffer is reported as out of memory.
bool write_file(const char *path, const Buffer *content, bool *changed, arc_error *error);
