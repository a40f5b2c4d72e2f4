// Cutting frames into pieces that lie side by side, where those take less room. No pixel changes.
#pragma once

#include "jobs/atlas/parts/frame_list.h"

// What things cost, in pixels of a page.
typedef struct Prices {
    int margin;  // what a picture takes beyond its own width, and beyond its height
    double part; // what one more part must save
    int apron;   // how far a piece's pixels reach over a cut, so that a filter finds its neighbours
    bool keeps_size; // all frames of a piece have one rectangle
} Prices;

// Adds the pieces to `pieces`, as FrameLists with memory from `arena`, and their price to `cost`.
// None is empty throughout. Returns false when out of memory.
bool cut_frame_list(const FrameList *list, Prices prices, Arena *arena, Buffer *pieces,
                    double *cost);
