// An XML file as a tree of elements.
#pragma once

#include "base/arena.h"
#include "base/error.h"

// An attribute, or a declaration of a style.
typedef struct Attribute {
    const struct Attribute *earlier;
    const char *name, *value;
    int64_t rank; // of several with one name, the highest counts, and then the latest
} Attribute;

typedef struct Element {
    struct Element *parent, *children, *next;
    struct Element *following; // in the file, at any depth
    const char *name;
    const Attribute *attributes;
    const char *text; // of a <style>
    int line;
} Element;

// The root. NULL on failure.
Element *xml_parse(const char *path, const Buffer *bytes, Arena *arena, arc_error *error);
// NULL if it has none of that name.
const char *element_attribute(const Element *element, const char *name);
// The texts are not copied. Fails when out of memory.
bool element_add_attribute(Element *element, Attribute attribute, Arena *arena);
