// The area that a wide pen covers along some polylines.
#pragma once

#include "vector/polylines.h"

typedef enum Join { JOIN_MITER, JOIN_ROUND, JOIN_BEVEL } Join;
typedef enum LineCap { LINE_CAP_BUTT, LINE_CAP_ROUND, LINE_CAP_SQUARE } LineCap;

typedef struct StrokeStyle {
    double width;
    Join join;
    LineCap cap;
    double miter_limit; // in widths
} StrokeStyle;

// Adds closed polylines that may overlap. All wind the same way, so they need the non-zero rule.
void stroke_polylines(const Polylines *lines, StrokeStyle style, Flatness flatness,
                      Polylines *area);
