// Reading the curves and the matrix of an ICC profile.
#pragma once

#include "picture/color/color_space.h"

// A grey profile has the primaries of sRGB. A printer's has only lookup tables, which are not read.
typedef enum IccKind { ICC_OTHER, ICC_GREY, ICC_MATRIX } IccKind;

// Fills in `space` for the last two kinds.
IccKind icc_read(const uint8_t *profile, size_t size, ColorSpace *space);
