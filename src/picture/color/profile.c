#include "picture/color/profile.h"

#include "picture/color/icc.h"

#include <stdio.h>
#include <zlib.h>

void color_profile_set_kind(ColorProfile *color, ColorKind kind) {
    color->kind = kind != COLOR_UNKNOWN && color_spaces_match(&color->space, srgb_space())
                      ? COLOR_SRGB
                      : kind;
}

void color_profile_from_icc(const uint8_t *icc, size_t size, ColorProfile *color) {
    static const ColorKind kinds[] = {
        [ICC_OTHER] = COLOR_UNKNOWN, [ICC_GREY] = COLOR_CURVE_ONLY, [ICC_MATRIX] = COLOR_MATRIX};
    color->checksum = (uint32_t)crc32(0, icc, (uInt)size);
    color_profile_set_kind(color, kinds[icc_read(icc, size, &color->space)]);
}

bool color_profiles_match(const ColorProfile *a, const ColorProfile *b) {
    if (a->kind == COLOR_SRGB || b->kind == COLOR_SRGB)
        return a->kind == b->kind;
    if (a->kind == COLOR_UNKNOWN || b->kind == COLOR_UNKNOWN)
        return a->kind == b->kind && a->checksum == b->checksum;
    return color_spaces_match(&a->space, &b->space);
}

void warn_of_ignored_profile(const char *path, const ColorProfile *color, arc_error *warning) {
    char cause[128];
    if (color->kind == COLOR_SRGB)
        return;
    snprintf(cause, sizeof cause,
             "its colour profile (%s) is not sRGB and is ignored, so its colours may look wrong",
             color->stated_by);
    add_warning(warning, path, cause, "convert it to sRGB");
}
