// What the steps of resolving an SVG share. The first fault fills in the error and jumps to
// `escape`; nothing leaks, because all memory belongs to the SvgReader or to the Svg.
#pragma once

#include "base/map.h"
#include "picture/svg/svg.h"
#include "picture/svg/xml.h"

#include <setjmp.h>

#define SPACES " \t\r\n"

typedef struct SvgReader {
    jmp_buf escape;
    arc_error *error;
    Svg *svg;
    Arena working;
    Map ids, rules, made; // elements by id, CSS rules by their last name, and parts by element
    int64_t work;
} SvgReader;

// An element where it is drawn, which for what a <use> names is not where it stands.
typedef struct Instance {
    const struct Instance *parent;
    const Element *element;
    Vec2 viewport; // what percentages refer to
    int depth;
    bool is_in_clip;
} Instance;

_Noreturn PRINTF_LIKE(3, 4) void svg_refuse(SvgReader *reader, const Element *element,
                                            const char *format, ...);
_Noreturn void svg_refuse_value(SvgReader *reader, const Element *element, const char *name,
                                const char *value);
// Passes on what was just allocated, unless that failed.
void *svg_check(SvgReader *reader, const void *memory);
// The first `length` bytes without the spaces around them, in the working memory.
char *svg_trimmed(SvgReader *reader, const char *text, size_t length);

// Its own value, or NULL.
const char *own_value(const Instance *instance, const char *name);
// Or else that of the nearest instance around it, or else `fallback`.
const char *inherited_value(const Instance *instance, const char *name, const char *fallback);
// What "#id" or "url(#id)" names, or NULL if there is none.
const Element *find_reference(SvgReader *reader, const Element *user, const char *text);
