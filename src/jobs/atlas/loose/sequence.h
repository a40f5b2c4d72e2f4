// Which loose pictures are the frames of one clip, going by their names and sizes.
#pragma once

#include "jobs/batch/batch.h"

typedef struct NumberedFile {
    FrameFile file;
    const char *clip; // its name without the number
} NumberedFile;

// As path_extension, but all of a nine-patch's ".9.png". walk.9.png beside walk.8.png is a frame.
const char *picture_extension(const char *path);
// `below` is the end of `path`. It fills in all but the size and the guides.
bool numbered_parse(const char *path, const char *below, Arena *arena, NumberedFile *numbered,
                    arc_error *error);
// Each clip's files come together, in the order of their numbers. A file that is there twice is
// dropped. Returns the new count.
int numbered_sort(NumberedFile *files, int count);
// How many of the sorted files, from the first, share a clip's name and a folder.
int numbered_run(const NumberedFile *files, int count);
// How many of such a run come before the frames that `render` has left from a longer clip. It warns
// of those.
int numbered_current(const arc_batch *batch, const NumberedFile *files, int count);
// Whether such a run is a clip, and not stills. It warns of what may surprise.
bool numbered_make_a_clip(const arc_batch *batch, const NumberedFile *files, int count);
