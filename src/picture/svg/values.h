// The values of attributes. One that cannot be read is refused, with the `name` of its attribute.
#pragma once

#include "picture/svg/reader.h"

typedef struct SvgValue {
    const Element *element;
    const char *name, *text; // the text is NULL if it is not given
} SvgValue;

static inline SvgValue attribute_of(const Instance *instance, const char *name) {
    return (SvgValue){instance->element, name, own_value(instance, name)};
}
static inline SvgValue style_of(const Instance *instance, const char *name, const char *fallback) {
    return (SvgValue){instance->element, name, inherited_value(instance, name, fallback)};
}
// What percentages of a length without a direction refer to.
static inline double diagonal_of(Vec2 size) {
    return sqrt(vec2_dot(size, size) / 2);
}

// In pixels. 100% is `whole`.
double read_length(SvgReader *reader, SvgValue value, double whole, double fallback);
// In the Svg's memory.
const double *read_lengths(SvgReader *reader, SvgValue value, double whole, int *count);
double read_opacity(SvgReader *reader, SvgValue value);
// The index among `words`, which end with NULL. 0 if it is not given.
int read_word(SvgReader *reader, SvgValue value, const char *const *words);
// `currentColor` is that of the instance.
Color read_svg_color(SvgReader *reader, SvgValue value, const Instance *instance);
Affine read_transform(SvgReader *reader, SvgValue value);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
