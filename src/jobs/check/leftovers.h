// The files in a folder of goldens that no frame of the batch is compared with.
#pragma once

#include "jobs/check/finding.h"
#include "jobs/check/owner.h"

// Adds a Leftover for each that concerns the batch, by name.
bool find_leftovers(SceneIndex *scene_index, Arena *arena, Buffer *leftovers, arc_error *error);

// Of goldens that this system finds although the letter case of their names is not the right one.
void warn_of_miscased(const arc_batch *batch, const FileTally *goldens);
