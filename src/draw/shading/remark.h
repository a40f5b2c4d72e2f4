// What a layer can have to tell the user about the pixels that it drew.
#pragma once

#include "base/error.h"

typedef enum Remark {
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
    REMARK_COUNT
} Remark;

// A set of them, one bit each.
typedef unsigned Remarks;

static inline Remarks remark_bit(Remark remark) {
    return 1U << remark;
}

// Fills in a warning, but for its field.
void remark_describe(Remark remark, const char *file, arc_error *warning);
