// A suite: the PNGs in a tree of folders, such as a game's screenshots. Each goes by its path
// from the top folder.
#pragma once

#include "batch/batch.h"

// Adds the names of those that the batch chooses, in order, each ending with NUL. The folders
// `others`, a list that ends with NULL, are left out if they lie within, and so are the masks that
// the batch has read.
bool suite_list(const arc_batch *batch, const char *folder, const char *const *others,
                Buffer *names, arc_error *error);
