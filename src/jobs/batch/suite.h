// A suite: the pictures in a tree of folders, such as a game's screenshots. Each goes by its path
// from the top folder. Those that it cannot read belong to it too, so that a check fails on them.
#pragma once

#include "jobs/batch/batch.h"

typedef struct SuiteList {
    Buffer names;     // of those that the batch chooses, in order, each ending with NUL
    bool has_picture; // chosen or not
} SuiteList;

// The folders `others`, a list that ends with NULL, are left out if they lie within, and so are the
// masks that the batch has read.
bool suite_list(const arc_batch *batch, const char *folder, const char *const *others,
                SuiteList *list, arc_error *error);
bool suite_has_match(const SuiteList *list, const char *pattern);
// It goes by the name alone, so that shards agree on it even if one lacks some pictures.
bool shard_has_picture(const arc_batch *batch, const char *name);
