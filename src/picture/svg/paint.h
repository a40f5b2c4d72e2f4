#pragma once

#include "picture/svg/values.h"

// A fill's or a stroke's, for a shape that lies in `box`. Its alpha is 0 if it paints nothing.
SvgPaint read_paint(SvgReader *reader, SvgValue value, const Instance *shape, Extent box);

// From the unit square to a box.
static inline Affine stretch_over(Extent box) {
    return (Affine){{box.high.x - box.low.x, 0, 0, box.high.y - box.low.y}, box.low};
}
