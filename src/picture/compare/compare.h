// How two pictures differ. All four channels count, even under an alpha of 0.
#pragma once

#include "base/json_writer.h"
#include "picture/compare/capture_error.h"

typedef struct Difference {
    int widths[2], heights[2];
    int64_t pixels; // beyond the tolerance's levels, or in one picture only
    Box box;        // of those
    int largest;    // in any channel, within the tolerance or not
    int worst_x, worst_y;
    uint32_t worst[2];          // the two pixels there
    int64_t ignored, forgiven;  // pixels that differ, but count for nothing above
    CaptureError capture_error; // that explains a failure
    bool in_color, in_alpha, is_visible;
    bool is_blind; // see tolerance_is_blind
    bool passes;
} Difference;

static inline bool sizes_differ(const Difference *d) {
    return d->widths[0] != d->widths[1] || d->heights[0] != d->heights[1];
}

// The tolerance as it holds for one pair. Edges are not forgiven between two sizes, or when the
// whole picture has moved by a full pixel.
Tolerance tolerance_for(const Picture *a, const Picture *b, const Tolerance *tolerance);
Difference compare_pictures(const Picture *a, const Picture *b, const Tolerance *tolerance);
void describe_difference(const Difference *difference, Buffer *out);
// Adds members to an open object.
void add_difference_json(const Difference *difference, JsonWriter *json);
