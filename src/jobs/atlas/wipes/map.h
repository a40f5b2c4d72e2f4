// A wipe's map as texels: one for each pixel, and then the knots. docs/smooth.md has the format.
#pragma once

#include "jobs/atlas/wipes/curves.h"

// A texel names a curve by 12 bits. From OWN_CURVES on they join the other 12, which would tell its
// start, to name any knot.
enum { CURVE_ALIGNMENT = 4, OWN_CURVES = 2048, MAX_MAP_KNOTS = OWN_CURVES << 12 };

// Adds whole rows of `width` texels.
void map_write(const CurveTable *table, const PixelChange *changes, int pixels, int width,
               Buffer *texels);
