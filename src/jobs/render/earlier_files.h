// The files that already lie where a render job writes.
#pragma once

#include "base/files/output_list.h"
#include "jobs/queue/frame_queue.h"
#include "jobs/render/output_pattern.h"

// Where arclight makes up the names of the pictures, refuses to replace one that `render` did not
// write.
bool check_pictures_are_ours(const arc_batch *batch, const Pattern *pattern, OutputList pictures,
                             arc_error *error);
// Of the frames that a longer clip has left past each clip's end.
void warn_of_stale_frames(const arc_batch *batch, const Pattern *pattern, const FrameQueue *queue);
