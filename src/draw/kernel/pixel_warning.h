// What a layer can have to tell the user about the pixels that it drew.
#pragma once

#include "base/error.h"

typedef enum PixelWarning {
    GLOW_CUT_BY_CANVAS,
    GLOW_CUT_BY_RECT,
    OUTLINE_CUT_BY_CANVAS,
    OUTLINE_CUT_BY_RECT,
    LIGHT_CUT_BY_CANVAS,
    LIGHT_CUT_BY_RECT,
    FITTED_LIGHT_CUT_BY_CANVAS,
    SHADOW_CUT_BY_CANVAS,
    BLUR_CUT_BY_CANVAS,
    BLUR_OVER_LIMIT,
    SHADERTOY_SEE_THROUGH,
    PIXEL_WARNING_COUNT
} PixelWarning;

// A set of them, one bit each.
typedef unsigned PixelWarnings;

static inline PixelWarnings pixel_warning_bit(PixelWarning pixel_warning) {
    return 1U << pixel_warning;
}

// Fills in a warning, but for its field.
void pixel_warning_describe(PixelWarning pixel_warning, const char *file, arc_error *warning);
