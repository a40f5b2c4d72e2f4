// The files that a job is about to write, checked before it writes any.
#pragma once

#include "base/files/inputs.h"

// Gives the index'th path. "" is none. `owner` is for messages.
typedef bool OutputNamer(const void *context, int index, Path *path, const char **owner,
                         arc_error *error);

typedef struct OutputList {
    OutputNamer *name;
    const void *context;
    int count;
    const char *remedy; // for two with one name
} OutputList;

// Fails if two lead to one file, or one leads to an input. `warning` gets a message if two would
// be one file where letter case, or the form of accents, does not count.
bool output_list_check(OutputList outputs, const Inputs *inputs, arc_error *warning,
                       arc_error *error);
// For names that are not those of files.
bool output_list_check_names(OutputList outputs, arc_error *error);
