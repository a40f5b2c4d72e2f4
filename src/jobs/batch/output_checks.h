// What every job does about its outputs before it writes one.
#pragma once

#include "base/files/output_list.h"
#include "jobs/batch/batch.h"

// The owner of an output that the job has found absent or its own, so that it may be a scene.
extern const char PROVED_OURS[];

// A scene is never an output, even if this run does not read it.
bool check_is_no_scene(const char *path, arc_error *error);
// Refuses an output that would replace another, a scene, or a file that a scene names.
bool check_outputs(arc_batch *batch, OutputList outputs, arc_error *error);

// Makes the text of the depfile at `path`: the other outputs, or else `instead`, depend on the
// batch's inputs.
bool make_depfile(const arc_batch *batch, OutputList outputs, const char *instead, const char *path,
                  Buffer *text, arc_error *error);
