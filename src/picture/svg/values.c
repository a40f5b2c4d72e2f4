#include "picture/svg/values.h"

#include "base/exact.h"
#include "base/letter_case.h"
#include "scene/values/color.h"
#include "scene/values/decimal.h"

enum { MAX_ARGUMENTS = 6, DPI = 96 };

static _Noreturn void refuse(SvgReader *reader, SvgValue value) {
    svg_refuse_value(reader, value.element, value.name, value.text);
}

// With its unit, and what parts it from the next. Returns NULL if there is none.
static const char *scan_length(const char *text, double whole, double *length) {
    static const double largest = 1e9;
    const struct {
        const char *name;
        double size;
    } units[] = {{"%", whole / 100}, {"px", 1},          {"pt", DPI / 72.0}, {"pc", DPI / 6.0},
                 {"in", DPI},        {"cm", DPI / 2.54}, {"mm", DPI / 25.4}, {"deg", 1}};
    text += strspn(text, SPACES);
    const double sign = *text == '-' ? -1 : 1;
    text = parse_decimal(text + (*text == '-' || *text == '+'), length);
    if (!text || *length > largest)
        return NULL;
    *length *= sign;
    for (int i = 0; i < COUNT_OF(units); i++) {
        if (starts_in_any_case(text, units[i].name)) {
            *length *= units[i].size;
            text += strlen(units[i].name);
            break;
        }
    }
    return text + strspn(text, SPACES ",/");
}

double read_length(SvgReader *reader, SvgValue value, double whole, double fallback) {
    if (!value.text || strcmp(value.text, "auto") == 0)
        return fallback;
    double length = 0;
    const char *end = scan_length(value.text, whole, &length);
    if (!end || *end)
        refuse(reader, value);
    return length;
}

const double *read_lengths(SvgReader *reader, SvgValue value, double whole, int *count) {
    const char *const start = value.text ? value.text + strspn(value.text, SPACES) : "";
    double ignored = 0;
    *count = 0;
    for (const char *text = start; *text; ++*count)
        if (!(text = scan_length(text, whole, &ignored)))
            refuse(reader, value);
    double *lengths =
        svg_check(reader, arena_alloc(&reader->svg->arena, (size_t)*count, sizeof *lengths));
    const char *text = start;
    for (int i = 0; i < *count; i++)
        text = scan_length(text, whole, &lengths[i]);
    return lengths;
}

double read_opacity(SvgReader *reader, SvgValue value) {
    return clamp(read_length(reader, value, 1, 1), 0, 1);
}

int read_word(SvgReader *reader, SvgValue value, const char *const *words) {
    const char *word = value.text ? svg_trimmed(reader, value.text, strlen(value.text)) : *words;
    for (int i = 0; words[i]; i++)
        if (equal_in_any_case(word, words[i]))
            return i;
    refuse(reader, value);
}

typedef struct Call {
    const char *name, *end;
    double numbers[MAX_ARGUMENTS];
    int count;
} Call;

// Such as "rgb(1, 2, 3)". 100% is `whole` for three numbers, and then 1.
static Call read_call(SvgReader *reader, SvgValue value, const char *text, double whole) {
    const size_t length = strcspn(text, "(");
    Call call = {.name = svg_trimmed(reader, text, length)};
    for (text = text[length] ? text + length + 1 : NULL; text && *text != ')'; call.count++)
        text = call.count < MAX_ARGUMENTS
                   ? scan_length(text, call.count < 3 ? whole : 1, &call.numbers[call.count])
                   : NULL;
    if (!text)
        refuse(reader, value);
    call.end = text + 1 + strspn(text + 1, SPACES ",");
    return call;
}

// `sector` is 0 for red, 8 for green and 4 for blue.
static double hsl_channel(const double *hsl, int sector) {
    const double twelfths = sector + hsl[0] / 30, k = twelfths - 12 * floor(twelfths / 12),
                 lightness = clamp(hsl[2], 0, 1);
    return lightness - clamp(hsl[1], 0, 1) * min_double(lightness, 1 - lightness) *
                           clamp(min_double(k - 3, 9 - k), -1, 1);
}

Color read_svg_color(SvgReader *reader, SvgValue value, const Instance *instance) {
    const char *text = svg_trimmed(reader, value.text, strlen(value.text));
    for (; equal_in_any_case(text, "currentColor"); instance = instance ? instance->parent : NULL)
        text = inherited_value(instance, "color", "black");
    Color color;
    if (color_parse(text, &color))
        return color;
    const bool is_rgb = starts_in_any_case(text, "rgb");
    const Call call = read_call(reader, value, text, is_rgb ? 255 : 1);
    const double *parts = call.numbers, alpha = call.count > 3 ? clamp(parts[3], 0, 1) : 1;
    if (call.count < 3 || *call.end || !(is_rgb || starts_in_any_case(text, "hsl")))
        refuse(reader, value);
    return is_rgb ? (Color){clamp(parts[0] / 255, 0, 1), clamp(parts[1] / 255, 0, 1),
                            clamp(parts[2] / 255, 0, 1), alpha}
                  : (Color){hsl_channel(parts, 0), hsl_channel(parts, 8), hsl_channel(parts, 4),
                            alpha};
}

static Affine transform_of(SvgReader *reader, SvgValue value, const Call *call) {
    enum { MATRIX, TRANSLATE, SCALE, ROTATE, SKEW_X, SKEW_Y };
    const double *n = call->numbers, turns = n[0] / 360;
    const int kind = read_word(reader, (SvgValue){value.element, value.name, call->name},
                               WORDS("matrix", "translate", "scale", "rotate", "skewX", "skewY"));
    if (call->count < (kind == MATRIX ? MAX_ARGUMENTS : 1) ||
        (kind >= SKEW_X && exact_cos(turns) == 0))
        refuse(reader, value);
    switch (kind) {
    case MATRIX:
        return (Affine){{n[0], n[2], n[1], n[3]}, {n[4], n[5]}};
    case TRANSLATE:
        return (Affine){{1, 0, 0, 1}, {n[0], n[1]}};
    case SCALE:
        return (Affine){.matrix = {n[0], 0, 0, n[call->count > 1]}};
    case ROTATE: {
        const Vec2 centre = {n[1], n[2]};
        const Matrix turn = matrix_turn(turns);
        return (Affine){turn, vec2_sub(centre, matrix_apply(turn, centre))};
    }
    default: {
        const double slant = exact_sin(turns) / exact_cos(turns);
        return (Affine){.matrix = {1, kind == SKEW_X ? slant : 0, kind == SKEW_Y ? slant : 0, 1}};
    }
    }
}

Affine read_transform(SvgReader *reader, SvgValue value) {
    Affine all = NO_TRANSFORM;
    const char *text = value.text && strcmp(value.text, "none") != 0 ? value.text : "";
    while (*(text += strspn(text, SPACES))) {
        const Call call = read_call(reader, value, text, (double)NAN);
        for (int i = 0; i < call.count; i++)
            if (isnan(call.numbers[i])) // a percentage
                refuse(reader, value);
        all = affine_product(all, transform_of(reader, value, &call));
        text = call.end;
    }
    return all;
}
