#include "png/color.h"

#include "png/chunk.h"
#include "png/icc.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

// cHRM and gAMA count in these.
static const double UNITS = 100000;

typedef enum Claim { NO_CLAIM, SRGB, FOREIGN, NO_MEMORY } Claim;

static Claim judge_code_points(PngChunk chunk) {
    enum { SIZE = 4, UNSPECIFIED = 2, SRGB_PRIMARIES = 1, SRGB_TRANSFER = 13 };
    if (chunk.size != SIZE)
        return NO_CLAIM;
    const int primaries = chunk.data[0], transfer = chunk.data[1], is_full_range = chunk.data[3];
    if (primaries == UNSPECIFIED || transfer == UNSPECIFIED)
        return NO_CLAIM;
    return primaries == SRGB_PRIMARIES && transfer == SRGB_TRANSFER && is_full_range ? SRGB
                                                                                     : FOREIGN;
}

// The chunk holds a name, a NUL, the method of compression, and the compressed profile.
static Claim judge_profile(PngChunk chunk) {
    enum { MOST_BYTES = 1 << 20 }; // what lies further in is the tables of a printer or camera
    const uint8_t *name_end = memchr(chunk.data, '\0', chunk.size);
    const size_t start = (name_end ? (size_t)(name_end - chunk.data) : chunk.size) + 2;
    if (start > chunk.size)
        return NO_CLAIM;
    uLongf size = MOST_BYTES;
    uint8_t *profile = malloc(size);
    const int status =
        profile ? uncompress(profile, &size, chunk.data + start, (uLong)(chunk.size - start))
                : Z_MEM_ERROR;
    Claim claim = status == Z_MEM_ERROR ? NO_MEMORY : NO_CLAIM;
    if (status == Z_OK || status == Z_BUF_ERROR)
        claim = icc_is_srgb(profile, size) ? SRGB : FOREIGN;
    free(profile);
    return claim;
}

static Claim judge_srgb(PngChunk chunk) {
    (void)chunk;
    return SRGB;
}

// Those of sRGB make no claim, since a gamma may still differ.
static Claim judge_chromaticities(PngChunk chunk) {
    // x and y of white, red, green and blue
    static const double srgb[] = {0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06}, leeway = 0.015;
    if (chunk.size != COUNT_OF(srgb) * sizeof(uint32_t))
        return NO_CLAIM;
    for (size_t i = 0; i < COUNT_OF(srgb); i++)
        if (fabs(png_get_u32(chunk.data + 4 * i) / UNITS - srgb[i]) > leeway)
            return FOREIGN;
    return NO_CLAIM;
}

static Claim judge_gamma(PngChunk chunk) {
    if (chunk.size != sizeof(uint32_t) || png_get_u32(chunk.data) == 0)
        return NO_CLAIM;
    return gamma_is_srgb(UNITS / png_get_u32(chunk.data)) ? SRGB : FOREIGN;
}

bool png_find_foreign_color(const Buffer *file, const char **type, arc_error *error) {
    // The first that makes a claim overrules the rest, as in a browser.
    static const struct {
        const char *type;
        Claim (*judge)(PngChunk chunk);
    } sources[] = {{"cICP", judge_code_points},
                   {"iCCP", judge_profile},
                   {"sRGB", judge_srgb},
                   {"cHRM", judge_chromaticities},
                   {"gAMA", judge_gamma}};
    Claim claim = NO_CLAIM;
    for (int i = 0; claim == NO_CLAIM && i < COUNT_OF(sources); i++) {
        PngChunk chunk;
        if (png_find_in_head(file, sources[i].type, &chunk) && png_chunk_is_intact(chunk))
            claim = sources[i].judge(chunk);
        *type = claim == FOREIGN ? sources[i].type : NULL;
    }
    return claim != NO_MEMORY || fail_memory(error);
}
