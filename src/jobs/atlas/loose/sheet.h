// A loose picture that is a grid of frames.
#pragma once

#include "jobs/atlas/loose/sequence.h"

// 0 by 0 if pictures are not cut.
typedef struct SheetGrid {
    int columns, rows;
} SheetGrid;

// Gives the file the pixels of one of its cells, which last as long as the assets.
bool sheet_cut_cell(Assets *assets, SheetGrid grid, int cell, FrameFile *file, arc_error *error);
// Adds a NumberedFile for each cell, up to the last that is not empty.
bool sheet_add_frames(Assets *assets, SheetGrid grid, const FrameFile *sheet, Arena *arena,
                      Buffer *frames, arc_error *error);
