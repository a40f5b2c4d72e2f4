// Compiles the chosen variants of a scene, on all threads.
#pragma once

#include "jobs/batch/batch.h"

// Adds their clips to the batch, in order. Errors, warnings and inputs are as on one thread.
bool batch_add_variants(arc_batch *batch, const arc_scene *scene, arc_error *error);
// Whether a name or a pattern of --variant stands for any of the scene's.
bool scene_has_variant(const arc_scene *scene, const char *name);
