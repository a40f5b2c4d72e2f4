// Cutting a reel into pieces that lie side by side, where those take less room. No pixel changes.
#pragma once

#include "jobs/atlas/parts/reel.h"

// What things cost, in pixels of a page.
typedef struct Prices {
    int margin;  // what a picture takes beyond its own width, and beyond its height
    double part; // what one more part must save
} Prices;

// Adds the pieces to `pieces`, as Reels with memory from `arena`, and their price to `cost`. None
// is empty throughout. Returns false when out of memory.
bool cut_reel(const Reel *reel, Prices prices, Arena *arena, Buffer *pieces, double *cost);
