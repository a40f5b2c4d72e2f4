// Finds the repeats in rows of pixels. A general compressor hashes every byte. This takes a run
// of one colour, or a stretch that equals the row above, in one step, and searches only the rest.
#pragma once

#include "base/simd/isa.h"
#include "picture/png/block.h"

typedef struct Scanlines {
    uint8_t *bytes;
    uint32_t size, pixel_size;
    uint32_t row_size; // or 0 after a filter, which leaves nothing that repeats the row above
} Scanlines;

typedef enum Effort {
    EFFORT_BARE,    // takes only runs and the row above
    EFFORT_QUICK,   // also searches, and takes the first repeat that pays
    EFFORT_CAREFUL, // also looks for short ones, and for a better one a byte later
} Effort;

// Needs room for a token a byte, and returns how many it made. They are the same on every
// instruction set.
typedef size_t FindMatches(const Scanlines *lines, Effort effort, LzToken *tokens);
DECLARE_KERNEL(FindMatches, find_matches);
