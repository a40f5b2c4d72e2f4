#pragma once

#include "picture/svg/reader.h"

// Of a path or a basic shape; it may have no segments. NULL for any other element.
const Outline *shape_outline(SvgReader *reader, const Instance *instance);
const Outline *rectangle_outline(SvgReader *reader, Rect rect);
// The box around its curves, without their control points.
Extent outline_geometry(SvgReader *reader, const Outline *outline);
