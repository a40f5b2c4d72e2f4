// Lines of glyphs, one under another. Lengths are in the font's units.
#pragma once

#include "draw/layers/text/wrap.h"

// Zero it first. Its origin is the top left of the box around the lines.
typedef struct Layout {
    Buffer glyphs;
    Vec2 size;
    double last_baseline;
} Layout;

typedef struct Lines {
    double height;    // from one baseline to the next; NaN for the font's own
    double alignment; // 0 for the left, and 1 for the right
    double width;     // that they wrap at
    int64_t wrap;     // a Wrap
} Lines;

bool lay_out(const Typeface *typeface, const char *text, Lines lines, Layout *layout,
             arc_error *error);
