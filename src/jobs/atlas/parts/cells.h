// The frames of a part as cells and sprites. Each has the pixels around it that the uncut picture
// has, so that a filter gives the same on either side of a cut.
#pragma once

#include "jobs/atlas/parts/frame_list.h"

typedef struct PartFrames {
    const FrameList *list;
    Box whole; // of all frames of the sprite
} PartFrames;

// Where its frames lie on the sprite's canvas. It may be empty.
Box part_canvas(const Atlas *atlas, PartFrames part);
// Adds a Cell for each of the first `count` frames. False when out of memory.
bool part_add_cells(Atlas *atlas, PartFrames part, int count, Box canvas, Buffer *cells);
