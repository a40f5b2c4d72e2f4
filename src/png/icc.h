// Telling sRGB from other colour spaces by their numbers, since names and bytes vary by vendor.
#pragma once

#include "base/common.h"

// Whether an ICC profile has the primaries and curves of sRGB, or is grey with such a curve.
bool icc_is_srgb(const uint8_t *profile, size_t size);
// Whether a plain power curve, such as 2.2, looks like the curve of sRGB.
bool gamma_is_srgb(double gamma);
