#include "picture/png/color.h"

#include "picture/png/chunk.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

// cHRM and gAMA count in these.
static const double UNITS = 100000;

typedef enum ColorDeclaration { NO_CLAIM, CLAIMED, NO_MEMORY } ColorDeclaration;

// Each of these reads one type of chunk.
typedef ColorDeclaration ColorReader(const Buffer *file, PngChunk chunk, ColorProfile *color);

static ColorDeclaration claim(ColorProfile *color, ColorKind kind) {
    color_profile_set_kind(color, kind);
    return CLAIMED;
}

static bool find_chunk(const Buffer *file, const char *type, PngChunk *chunk) {
    return png_find_in_head(file, type, chunk) && png_chunk_is_intact(*chunk);
}

// The numbers are those of ITU-T H.273.
static ColorDeclaration read_code_points(const Buffer *file, PngChunk chunk, ColorProfile *color) {
    enum {
        SIZE = 4,
        UNSPECIFIED = 2,
        BT709 = 1,
        BT2020 = 9,
        DISPLAY_P3 = 12,
        LINEAR = 8,
        SRGB = 13
    };
    static const Chromaticities bt2020 = {{0.3127, 0.329},
                                          {{0.708, 0.292}, {0.17, 0.797}, {0.131, 0.046}}},
                                p3 = {{0.3127, 0.329}, {{0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}}};
    static const ToneCurve linear = {.gamma = 1, .a = 1};
    (void)file;
    if (chunk.size != SIZE)
        return NO_CLAIM;
    const int primaries = chunk.data[0], transfer = chunk.data[1], is_full_range = chunk.data[3];
    if (primaries == UNSPECIFIED || transfer == UNSPECIFIED)
        return NO_CLAIM;
    const Chromaticities *colors = primaries == BT709        ? &SRGB_CHROMATICITIES
                                   : primaries == BT2020     ? &bt2020
                                   : primaries == DISPLAY_P3 ? &p3
                                                             : NULL;
    const ToneCurve *curve = transfer == SRGB ? &SRGB_CURVE : transfer == LINEAR ? &linear : NULL;
    color->checksum = png_get_u32(chunk.data);
    return claim(color,
                 colors && curve && is_full_range && color_space_make(colors, curve, &color->space)
                     ? COLOR_MATRIX
                     : COLOR_UNKNOWN);
}

// The chunk holds a name, a NUL, the method of compression, and the compressed profile.
static ColorDeclaration read_profile(const Buffer *file, PngChunk chunk, ColorProfile *color) {
    enum { MAX_BYTES = 1 << 20 }; // what lies further in is the tables of a printer or camera
    (void)file;
    const uint8_t *name_end = memchr(chunk.data, '\0', chunk.size);
    const size_t start = (name_end ? (size_t)(name_end - chunk.data) : chunk.size) + 2;
    if (start > chunk.size)
        return NO_CLAIM;
    uLongf size = MAX_BYTES;
    uint8_t *profile = malloc(size);
    const int status =
        profile ? uncompress(profile, &size, chunk.data + start, (uLong)(chunk.size - start))
                : Z_MEM_ERROR;
    ColorDeclaration result = status == Z_MEM_ERROR ? NO_MEMORY : NO_CLAIM;
    if (status == Z_OK || status == Z_BUF_ERROR) {
        color_profile_from_icc(profile, size, color);
        result = CLAIMED;
    }
    free(profile);
    return result;
}

static ColorDeclaration read_srgb(const Buffer *file, PngChunk chunk, ColorProfile *color) {
    (void)file;
    (void)chunk;
    color->kind = COLOR_SRGB;
    return CLAIMED;
}

static ToneCurve curve_of_gamma(const Buffer *file) {
    PngChunk chunk;
    if (!find_chunk(file, "gAMA", &chunk) || chunk.size != sizeof(uint32_t) ||
        png_get_u32(chunk.data) == 0)
        return SRGB_CURVE;
    return (ToneCurve){.gamma = UNITS / png_get_u32(chunk.data), .a = 1};
}

// Those of sRGB make no claim, since a gamma may still differ.
static ColorDeclaration read_chromaticities(const Buffer *file, PngChunk chunk,
                                            ColorProfile *color) {
    Chromaticities colors;
    double *const points[] = {colors.white, colors.primaries[0], colors.primaries[1],
                              colors.primaries[2]};
    if (chunk.size != (size_t)COUNT_OF(points) * 2 * sizeof(uint32_t))
        return NO_CLAIM;
    for (size_t i = 0; i < chunk.size / sizeof(uint32_t); i++)
        points[i / 2][i % 2] = png_get_u32(chunk.data + 4 * i) / UNITS;
    if (!color_space_make(&colors, &SRGB_CURVE, &color->space) ||
        color_spaces_match(&color->space, srgb_space()))
        return NO_CLAIM;
    const ToneCurve curve = curve_of_gamma(file);
    color_space_make(&colors, &curve, &color->space);
    return claim(color, COLOR_MATRIX);
}

static ColorDeclaration read_gamma(const Buffer *file, PngChunk chunk, ColorProfile *color) {
    (void)chunk;
    const ToneCurve curve = curve_of_gamma(file);
    color_space_make(&SRGB_CHROMATICITIES, &curve, &color->space);
    return claim(color, COLOR_CURVE_ONLY);
}

bool png_read_color(const Buffer *file, ColorProfile *color, arc_error *error) {
    // The first that makes a claim overrules the rest, as in a browser.
    static const struct {
        const char *type;
        ColorReader *read;
    } sources[] = {{"cICP", read_code_points},
                   {"iCCP", read_profile},
                   {"sRGB", read_srgb},
                   {"cHRM", read_chromaticities},
                   {"gAMA", read_gamma}};
    ColorDeclaration result = NO_CLAIM;
    color->kind = COLOR_SRGB;
    for (int i = 0; result == NO_CLAIM && i < COUNT_OF(sources); i++) {
        PngChunk chunk;
        color->stated_by = sources[i].type;
        if (find_chunk(file, sources[i].type, &chunk))
            result = sources[i].read(file, chunk, color);
    }
    return result != NO_MEMORY || fail_memory(error);
}
