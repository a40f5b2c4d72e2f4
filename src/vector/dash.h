// Cutting polylines: into dashes, and short of their end.
#pragma once

#include "vector/polylines.h"

// Lengths that are drawn and left out in turn. With none, or only zeros, the line is solid.
typedef struct Dashes {
    const double *lengths;
    int count;
    double offset; // how far into the pattern each polyline starts
} Dashes;

// Adds the dashes that lie within the first `length` of all the lines together.
void dash_polylines(const Polylines *lines, Dashes dashes, double length, Polylines *pieces);
