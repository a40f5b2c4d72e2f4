// A cell of pixels with its surroundings, as picture/compare/moved_edge.c looks at it.
#pragma once

#include "picture/picture.h"

enum {
    CHANNELS = 4,
    CELL = 4,
    MARGIN = 5, // of all that is read around a cell
    SIDE = CELL + 2 * MARGIN,
    BLUR_WEIGHT = 16, // of a 1 2 1 filter in both directions
};

// Premultiplied, and BLUR_WEIGHT times too bright.
typedef struct Patch {
    int at[SIDE][SIDE][CHANNELS];
} Patch;

// Premultiplied. Past the picture's border its outermost pixels go on.
uint32_t pixel_at(const Picture *picture, int x, int y);
// For the cell whose corner is (left, top). The outermost pixels of `blurred` are not set.
void patch_read(const Picture *picture, int left, int top, Patch *sharp, Patch *blurred);
// The largest difference of a channel.
int gap_between(const int *a, const int *b);
// The widest range of a channel at and beside the pixels that differ by over `least`. A stronger
// edge that lies still nearby does not count.
int contrast_of_changes(const Patch patches[2], int margin, int least);

static inline Box around_cell(int margin) {
    return (Box){MARGIN - margin, MARGIN - margin, MARGIN + CELL + margin, MARGIN + CELL + margin};
}
