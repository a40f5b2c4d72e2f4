// Reading a loose picture as a frame of its clip.
#pragma once

#include "jobs/batch/batch.h"
#include "picture/picture.h"

// Fills in its size, and the guides of a nine-patch.
bool frame_file_measure(FrameFile *file, arc_error *error);
// `picture` gets the clip's size, with the file scaled and centred, and is to be freed either way.
// `warning` is as for picture_read.
bool frame_file_read(const arc_batch *batch, const arc_clip *clip, int frame, Picture *picture,
                     arc_error *warning, arc_error *error);
