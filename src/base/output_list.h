// The files that a job is about to write, checked before it writes any.
#pragma once

#include "base/inputs.h"

// Gives the index'th path. "" is none. `owner` is for messages.
typedef bool TargetNamer(const void *context, int index, Path *path, const char **owner,
                         arc_error *error);

typedef struct Targets {
    TargetNamer *name;
    const void *context;
    int count;
    const char *remedy; // for two with one name
} Targets;

// Fails if two lead to one file, or one leads to an input. `warning` gets a message if two would
// be one file where letter case does not count.
bool targets_check(Targets targets, const Inputs *inputs, arc_error *warning, arc_error *error);
// For names that are not those of files.
bool targets_differ(Targets targets, arc_error *error);
