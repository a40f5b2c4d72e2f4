// The values in Godot's text files, and the sections that hold them.
#pragma once

#include "base/common.h"

typedef enum VariantType {
    VARIANT_NULL,
    VARIANT_BOOL,
    VARIANT_NUMBER,
    VARIANT_TEXT,    // also a StringName or a NodePath
    VARIANT_NUMBERS, // a vector, a colour, a rect, a transform or a packed array of any of them
    VARIANT_ARRAY,
    VARIANT_DICTIONARY, // its items are keys and values in turn
    VARIANT_RESOURCE,
} VariantType;

typedef struct Variant {
    VariantType type;
    int count; // of its numbers or items
    union {
        double number;
        const char *text;
        const double *numbers;
        const struct Variant *items;
        const struct Section *resource; // an ext_resource or a sub_resource of the same file
    };
} Variant;

typedef struct Entry {
    const char *key;
    int line;
    Variant value;
} Entry;

typedef struct Entries {
    const Entry *items;
    int count;
} Entries;

// A heading such as [node name="Bar"], and the properties under it.
typedef struct Section {
    const struct Section *next;
    const char *path; // of its file
    int line;
    const char *tag;
    Entries attributes, properties;
} Section;

// These two give the last of that key, or a null.
const Variant *entries_find(Entries entries, const char *key);
const Variant *dictionary_find(const Variant *dictionary, const char *key);

static inline bool variant_is_number(const Variant *value) {
    return value->type == VARIANT_NUMBER || value->type == VARIANT_BOOL;
}
static inline double variant_number(const Variant *value, double otherwise) {
    return variant_is_number(value) ? value->number : otherwise;
}
// "" if it is no text.
static inline const char *variant_text(const Variant *value) {
    return value->type == VARIANT_TEXT ? value->text : "";
}
static inline const char *attribute_text(const Section *section, const char *key) {
    return variant_text(entries_find(section->attributes, key));
}
// A number counts as one, and what is neither has none.
int variant_numbers(const Variant *value, const double **numbers);
// A null, or a text, an array or a dictionary with nothing in it.
bool variant_is_empty(const Variant *value);
