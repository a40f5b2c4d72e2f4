// The files that a job is about to write, checked before it writes any.
#pragma once

#include "base/path.h"
#include "batch/batch.h"

// Gives the index'th path. "" is none. `owner` is for messages.
typedef bool TargetNamer(const void *context, int index, Path *path, const char **owner,
                         arc_error *error);

typedef struct Targets {
    TargetNamer *name;
    const void *context;
    int count;
    const char *remedy; // for two with one name
} Targets;

// Fails if two have one name, or one is an input of the batch.
bool targets_check(const arc_batch *batch, Targets targets, arc_error *error);

// A make rule: the targets, or else `instead`, depend on the batch's inputs.
bool write_depfile(const arc_batch *batch, Targets targets, const char *instead, const char *path,
                   arc_error *error);
