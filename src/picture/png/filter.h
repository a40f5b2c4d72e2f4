// A picture's rows as a PNG has them before compression.
#pragma once

#include "picture/picture.h"

// The numbers are PNG's.
typedef enum RowFilter { ROW_FILTER_NONE = 0, ROW_FILTER_UP = 2, ROW_FILTER_PAETH = 4 } RowFilter;

// With its filter's byte.
static inline size_t scanline_size(const Picture *picture, int channels) {
    return 1 + (size_t)picture->width * (size_t)channels;
}

// Writes the rows from `top` to before `bottom`, and perhaps one byte more. With three channels it
// leaves out alpha. The picture's first row is never filtered.
void make_scanlines(const Picture *picture, int top, int bottom, int channels, RowFilter filter,
                    uint8_t *out);
