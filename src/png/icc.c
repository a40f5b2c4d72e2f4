#include "png/icc.h"

#include "base/exact.h"
#include "png/chunk.h"

#include <math.h>
#include <string.h>

// Places in a profile, and in a tag.
enum { SPACE_AT = 16, TAG_COUNT_AT = 128, TAGS_AT = 132, TAG_ENTRY_SIZE = 12 };
enum { TAG_CONTENT_AT = 8, CURVE_NUMBERS_AT = 12 };

// In linear light. A gamma of 2.2 is 0.009 from sRGB's curve, and one of 2.0 or 2.4 over 0.03.
static const double CURVE_LEEWAY = 0.015;
// Display P3, the nearest common space, is 0.08 away.
static const double PRIMARY_LEEWAY = 0.01;

typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

// From a level to linear light: by a table, or else (a x + b)^gamma + e from x = d on, and
// c x + f below it.
typedef struct Curve {
    double gamma, a, b, c, d, e, f;
    const uint8_t *table;
    size_t count;
} Curve;

static const Curve SRGB_CURVE = {
    .gamma = 2.4, .a = 1 / 1.055, .b = 0.055 / 1.055, .c = 1 / 12.92, .d = 0.04045};

static double get_fixed(const uint8_t *bytes) {
    return (int32_t)png_get_u32(bytes) / 65536.0;
}

static double curve_at(const Curve *curve, double x) {
    if (!curve->table)
        return x >= curve->d ? exact_pow(curve->a * x + curve->b, curve->gamma) + curve->e
                             : curve->c * x + curve->f;
    const double place = x * (double)(curve->count - 1), part = place - floor(place);
    const uint8_t *below = curve->table + 2 * (size_t)place;
    return (png_get_u16(below) * (1 - part) + png_get_u16(below + 2) * part) / UINT16_MAX;
}

static bool curve_is_srgb(const Curve *curve) {
    enum { STEPS = 16 };
    bool is_near = true;
    for (int i = 0; is_near && i < STEPS; i++) {
        const double x = (i + 0.5) / STEPS;
        is_near = fabs(curve_at(curve, x) - curve_at(&SRGB_CURVE, x)) <= CURVE_LEEWAY;
    }
    return is_near;
}

bool gamma_is_srgb(double gamma) {
    return curve_is_srgb(&(Curve){.gamma = gamma, .a = 1});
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
static bool table_is_srgb(Bytes tag) {
    const uint8_t *table = tag.data + CURVE_NUMBERS_AT;
    const size_t count = png_get_u32(tag.data + TAG_CONTENT_AT);
    if (count == 0 || count > (tag.size - CURVE_NUMBERS_AT) / 2)
        return false;
    return count == 1 ? gamma_is_srgb(png_get_u16(table) / 256.0)
                      : curve_is_srgb(&(Curve){.table = table, .count = count});
}

static bool formula_is_srgb(Bytes tag) {
    enum { POWER, SHIFTED, RAISED, WITH_TOE, GENERAL, KINDS };
    static const size_t counts[KINDS] = {1, 3, 4, 5, 7};
    const unsigned kind = png_get_u16(tag.data + TAG_CONTENT_AT);
    if (kind >= KINDS || tag.size < CURVE_NUMBERS_AT + 4 * counts[kind])
        return false;
    Curve curve = {.a = 1};
    double *const numbers[] = {
        &curve.gamma, &curve.a, &curve.b, kind == RAISED ? &curve.e : &curve.c,
        &curve.d,     &curve.e, &curve.f};
    for (size_t i = 0; i < counts[kind]; i++)
        *numbers[i] = get_fixed(tag.data + CURVE_NUMBERS_AT + 4 * i);
    return curve_is_srgb(&curve);
}

static bool has_srgb_curve(Bytes profile, const char *name) {
    const Bytes tag = find_tag(profile, name);
    if (tag.size < CURVE_NUMBERS_AT)
        return false;
    return memcmp(tag.data, "curv", 4) == 0
               ? table_is_srgb(tag)
               : memcmp(tag.data, "para", 4) == 0 && formula_is_srgb(tag);
}

static bool has_primary(Bytes profile, const char *name, const double xyz[3]) {
    const Bytes tag = find_tag(profile, name);
    bool is_near = tag.size >= TAG_CONTENT_AT + 3 * sizeof(uint32_t);
    for (size_t i = 0; is_near && i < 3; i++)
        is_near = fabs(get_fixed(tag.data + TAG_CONTENT_AT + 4 * i) - xyz[i]) <= PRIMARY_LEEWAY;
    return is_near;
}

bool icc_is_srgb(const uint8_t *profile, size_t size) {
    // Under D50 light, as profiles hold them.
    static const struct {
        const char *curve, *primary;
        double xyz[3];
    } channels[] = {{"rTRC", "rXYZ", {0.4361, 0.2225, 0.0139}},
                    {"gTRC", "gXYZ", {0.3851, 0.7169, 0.0971}},
                    {"bTRC", "bXYZ", {0.1431, 0.0606, 0.7141}}};
    const Bytes bytes = {profile, size};
    if (size < TAGS_AT)
        return false;
    if (memcmp(profile + SPACE_AT, "GRAY", 4) == 0)
        return has_srgb_curve(bytes, "kTRC");
    bool is_srgb = true;
    for (int i = 0; is_srgb && i < COUNT_OF(channels); i++)
        is_srgb = has_srgb_curve(bytes, channels[i].curve) &&
                  has_primary(bytes, channels[i].primary, channels[i].xyz);
    return is_srgb;
}
