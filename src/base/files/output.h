// The only code that writes or removes files. It never touches an input, and a file appears whole
// or not at all. Folders are created, links are written through, and a file that already holds the
// same bytes is left untouched. "-", devices and pipes are written directly.
#pragma once

#include "base/files/inputs.h"

// ---- One file ----

// A zeroed Output is closed.
typedef struct Output {
    bool is_open, is_standard;
    int file;
    Path path;
    Path temporary; // "" when writing directly
} Output;

// "-", or a device's name for the same file, such as /dev/stdout.
bool is_standard_output(const char *path);
bool output_open(Output *output, const Inputs *inputs, const char *path, arc_error *error);
bool output_write(Output *output, const void *bytes, size_t size, arc_error *error);
// Gives the file its name. `changed`, unless NULL, tells whether anything was replaced.
bool output_commit(Output *output, bool *changed, arc_error *error);
// Closes an output, if it is still open, and leaves nothing of it.
void output_abandon(Output *output);

// All of the above for a whole file. A failed buffer is reported as out of memory.
bool write_file(const Inputs *inputs, const char *path, const Buffer *content, bool *changed,
                arc_error *error);

// ---- Files that belong together ----

// They are written under hidden names, and nothing else happens until all are ready. Any thread
// may add to them. Zero it, then set `inputs`.
typedef struct FileTransaction {
    const Inputs *inputs;
    Lock lock;
    Buffer renames;  // pairs of NUL-terminated paths: hidden, and final
    Map written;     // the paths as given, changed or not
    Buffer removals; // NUL-terminated paths
} FileTransaction;

bool changes_write(FileTransaction *changes, const char *path, const Buffer *content,
                   arc_error *error);
// The caller must have proof that arclight wrote the file. It stays if it is an input, is
// written by the same changes, or is not a regular file.
bool changes_remove(FileTransaction *changes, const char *path, arc_error *error);
bool changes_commit(FileTransaction *changes, arc_error *error);
// Takes back all that is not committed.
void changes_free(FileTransaction *changes);
