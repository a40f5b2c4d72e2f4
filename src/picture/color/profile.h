// What a file says of its colour space.
#pragma once

#include "picture/color/color_space.h"

typedef enum ColorKind {
    COLOR_SRGB,       // so it says, or it says nothing
    COLOR_MATRIX,     // it has a space of its own, which art is converted from
    COLOR_CURVE_ONLY, // a gamma or a grey profile: often a map's data, or an old program's mistake
    COLOR_UNKNOWN,    // lookup tables, or HDR
} ColorKind;

typedef struct ColorProfile {
    ColorKind kind;
    const char *stated_by; // such as the type of a chunk
    uint32_t checksum;     // of what that says, for an unknown space
    ColorSpace space;      // of the two kinds between
} ColorProfile;

// For one whose `space` is filled in, unless that is unknown. A space that looks like sRGB is sRGB.
void color_profile_set_kind(ColorProfile *color, ColorKind kind);
void color_profile_from_icc(const uint8_t *icc, size_t size, ColorProfile *color);
bool color_profiles_match(const ColorProfile *a, const ColorProfile *b);

// For a picture whose levels are used as they are. It adds to `warning`, unless the space is sRGB.
void warn_of_ignored_profile(const char *path, const ColorProfile *color, arc_error *warning);
