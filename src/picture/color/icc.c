#include "picture/color/icc.h"

#include "picture/png/chunk.h"

#include <string.h>

// Places in a profile, and in a tag.
enum { SPACE_AT = 16, TAG_COUNT_AT = 128, TAGS_AT = 132, TAG_ENTRY_SIZE = 12 };
enum { TAG_CONTENT_AT = 8, CURVE_NUMBERS_AT = 12 };

typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

static double get_fixed(const uint8_t *bytes) {
    return (int32_t)png_get_u32(bytes) / 65536.0;
}

// Empty if the profile has no such tag.
static Bytes find_tag(Bytes profile, const char *name) {
    const size_t count = png_get_u32(profile.data + TAG_COUNT_AT);
    for (size_t i = 0; i < count && TAGS_AT + (i + 1) * TAG_ENTRY_SIZE <= profile.size; i++) {
        const uint8_t *entry = profile.data + TAGS_AT + i * TAG_ENTRY_SIZE;
        const size_t start = png_get_u32(entry + 4), size = png_get_u32(entry + 8);
        if (memcmp(entry, name, 4) == 0 && start <= profile.size && size <= profile.size - start)
            return (Bytes){profile.data + start, size};
    }
    return (Bytes){0};
}

// A table of one entry is a gamma in 256ths, and an empty one is a straight line.
static bool read_table(Bytes tag, double linear[LEVELS]) {
    const uint8_t *table = tag.data + CURVE_NUMBERS_AT;
    const size_t count = png_get_u32(tag.data + TAG_CONTENT_AT);
    if (count > (tag.size - CURVE_NUMBERS_AT) / 2)
        return false;
    if (count <= 1)
        tone_curve_sample(&(ToneCurve){.gamma = count ? png_get_u16(table) / 256.0 : 1, .a = 1},
                          linear);
    for (int level = 0; count > 1 && level < LEVELS; level++) {
        const double place = level * (double)(count - 1) / (LEVELS - 1);
        const size_t below = (size_t)min_double(place, (double)(count - 2));
        const double part = place - (double)below;
        linear[level] = (png_get_u16(table + 2 * below) * (1 - part) +
                         png_get_u16(table + 2 * below + 2) * part) /
                        UINT16_MAX;
    }
    return true;
}

static bool read_formula(Bytes tag, double linear[LEVELS]) {
    enum { POWER, SHIFTED, RAISED, WITH_TOE, GENERAL, KINDS };
    static const size_t counts[KINDS] = {1, 3, 4, 5, 7};
    const unsigned kind = png_get_u16(tag.data + TAG_CONTENT_AT);
    if (kind >= KINDS || tag.size < CURVE_NUMBERS_AT + 4 * counts[kind])
        return false;
    ToneCurve curve = {.a = 1};
    double *const numbers[] = {
        &curve.gamma, &curve.a, &curve.b, kind == RAISED ? &curve.e : &curve.c,
        &curve.d,     &curve.e, &curve.f};
    for (size_t i = 0; i < counts[kind]; i++)
        *numbers[i] = get_fixed(tag.data + CURVE_NUMBERS_AT + 4 * i);
    tone_curve_sample(&curve, linear);
    return true;
}

static bool read_curve(Bytes profile, const char *name, double linear[LEVELS]) {
    const Bytes tag = find_tag(profile, name);
    if (tag.size < CURVE_NUMBERS_AT)
        return false;
    return memcmp(tag.data, "curv", 4) == 0
               ? read_table(tag, linear)
               : memcmp(tag.data, "para", 4) == 0 && read_formula(tag, linear);
}

static bool read_primary(Bytes profile, const char *name, double xyz[3]) {
    const Bytes tag = find_tag(profile, name);
    if (tag.size < TAG_CONTENT_AT + 3 * sizeof(uint32_t))
        return false;
    for (size_t i = 0; i < 3; i++)
        xyz[i] = get_fixed(tag.data + TAG_CONTENT_AT + 4 * i);
    return true;
}

IccKind icc_read(const uint8_t *profile, size_t size, ColorSpace *space) {
    static const char *const curves[] = {"rTRC", "gTRC", "bTRC"}, *const primaries[] = {
                                                                      "rXYZ", "gXYZ", "bXYZ"};
    const Bytes bytes = {profile, size};
    if (size < TAGS_AT)
        return ICC_OTHER;
    const bool is_grey = memcmp(profile + SPACE_AT, "GRAY", 4) == 0;
    *space = *srgb_space();
    for (int c = 0; c < 3; c++)
        if (!read_curve(bytes, is_grey ? "kTRC" : curves[c], space->linear[c]) ||
            !(is_grey || read_primary(bytes, primaries[c], space->primaries[c])))
            return ICC_OTHER;
    return is_grey ? ICC_GREY : ICC_MATRIX;
}
