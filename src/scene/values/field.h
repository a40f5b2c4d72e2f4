// Field tables. One row says how a field is read, checked, animated, and documented.
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "base/geometry.h"
#include "base/limit.h"

// sRGB with straight alpha, 0 to 1.
typedef struct Color {
    double r, g, b, a;
} Color;

typedef struct Rect {
    double x, y, width, height;
} Rect;

// A place in metres, plus `weight` times a place in pixels. A literal has one part or the other;
// keeping both lets a tween run between the two kinds.
typedef struct Point {
    Vec3 metres;
    Vec2 pixels;
    double weight;
} Point;

typedef struct Rotation {
    Quat parts;
    double is_euler; // if not 0, x, y and z are degrees
} Rotation;

// Items lie `offset` bytes after the list itself, so a block of values can be copied whole.
typedef struct List {
    int offset, count;
} List;

#define LIST_ITEMS(list, Type) ((const Type *)(const void *)((const char *)(list) + (list)->offset))

// Of a list field that has an `asset`, and so may name a file in place of its items.
typedef struct ListOrFile {
    List list;
    const void *file; // or NULL
} ListOrFile;

// An object whose table is made while it is read, as from the uniforms of a shader.
typedef struct Record {
    const struct FieldTable *table;
    List values; // one item
} Record;

// Each kind is followed by its C type.
typedef enum FieldKind {
    FIELD_NUMBER,   // double
    FIELD_INTEGER,  // double
    FIELD_VEC2,     // Vec2
    FIELD_VEC3,     // Vec3
    FIELD_VEC4,     // four doubles
    FIELD_RECT,     // Rect
    FIELD_COLOR,    // Color
    FIELD_POINT,    // Point
    FIELD_ROTATION, // Rotation; the last of the kinds that are made of doubles
    FIELD_CHOICE,   // int, an index into `choices`
    FIELD_TEXT,     // const char *, or NULL
    FIELD_TEMPLATE, // Template (template.h): text with {expressions}, or a list of its lines
    FIELD_ASSET,    // a pointer to the content of the file that it names, or NULL
    FIELD_NUMBERS,  // List of ascending doubles
    FIELD_OBJECT,   // the struct of `table`
    FIELD_LIST,     // List of those
    FIELD_RECORD,   // Record
    FIELD_VARIANTS, // this kind and the rest have no member: their owner reads them
    FIELD_PARAMS,
    FIELD_INCLUDE,
    FIELD_COLUMNS,
    FIELD_EASE,
    FIELD_VALUE, // a literal of the field being animated
} FieldKind;

enum { MAX_COMPONENTS = 6, ALPHA_COMPONENT = 3 };

enum FieldFlags {
    REQUIRED = 1,
    OPTIONAL = 2,   // no default: its first double is NaN unless given
    FIXED = 4,      // cannot be animated
    SPLAT = 8,      // a vector that may be written as one number
    NO_MEMBER = 16, // has no member: its owner reads it, or its items
    NARROW = 32,    // what it changes in the picture is told by `narrow_change` or `comparers`
    TAKES_COLOR =
        64, // a vector of 3 or 4 that may be written as a colour; one more double is 1 if it is
    TAKES_BOOLEAN = 128,      // true and false stand for 1 and 0
    TAKES_MARKER = 256,       // a vector that may be the name of a marker, which its owner reads
    LISTS_BREAKS = 512,       // its layer looks for the keys around a moment, with track_span
    ALWAYS_IN_PREVIEW = 1024, // the preview has a control for it even if the scene leaves it out
    TAKES_PAIR = 2048,        // a vector of 4 whose last two may be left out, for 0
};

struct Assets;

// Gives what a text means, or NULL. After a failure `text` points to the fault.
typedef const void *TextParser(const char **text, Arena *arena, arc_error *error);

typedef struct Field {
    const char *name;
    FieldKind kind;
    size_t offset;
    const char *help;
    double initial[MAX_COMPONENTS];
    double min, max; // of each number; `max` limits the length of a list or a template
    double steps;    // to a unit, of a number that is shown with so many decimals; or 0
    unsigned flags;
    const char *const *choices; // ends with NULL; "false" and "true" are JSON's
    const struct FieldTable *table;
    const struct AssetType *asset;
    // Instead, by the earlier fields. NULL when out of memory.
    const struct AssetType *(*choose_asset)(const void *object, struct Assets *assets,
                                            bool is_linear);
    // Of a record, from the earlier fields of its object. NULL when out of memory.
    const struct FieldTable *(*make_table)(const void *object, Arena *arena);
    // Instead, for one whose keys the scene chooses: gives a field, which has its name, the rest.
    bool (*make_field)(const void *object, struct Field *field, arc_error *error);
    TextParser *parse;       // of a template, or NULL
    const char *excludes;    // a field that may not be given too
    const char *replaced_by; // a field that drops this one if an override brings it in
    const char *requires;    // a field that must be given too
    const char *ceiling;     // an earlier field that is this one's maximum and default
} Field;

typedef struct FieldTable {
    const char *name, *help;
    size_t size;
    const Field *fields;
    int count;
    const struct FieldTable *base; // more fields, whose struct opens this one's
    // If not NULL, "type" names one of these, and its index is the int that opens the struct.
    const struct FieldTable *(*kind)(int index);
    bool has_shorthand; // a value that is not an object stands for the first field
    bool is_bare;       // any value does
} FieldTable;

// The first members of a row and of a table.
#define FIELD(Struct, member, kind_, help_)                                                        \
    .name = #member, .kind = FIELD_##kind_, .offset = offsetof(Struct, member), .help = help_
#define TABLE(name_, Struct, fields_, help_)                                                       \
    .name = (name_), .help = (help_), .size = sizeof(Struct), .fields = (fields_),                 \
    .count = COUNT_OF(fields_)

#define RANGE(low, high) .min = (low), .max = (high)
#define UNIT RANGE(0, 1)
#define SIGNED RANGE(-MAX_COORDINATE, MAX_COORDINATE)
#define NON_NEGATIVE RANGE(0, MAX_COORDINATE)
// For a colour that multiplies. It stops short of 255, which is surely meant as a level.
#define OVERBRIGHT RANGE(0, 100)
#define RGBA(hex)                                                                                  \
    .initial = {((hex) >> 24 & 255) / 255.0, ((hex) >> 16 & 255) / 255.0,                          \
                ((hex) >> 8 & 255) / 255.0, ((hex)&255) / 255.0}
#define CHOICES(...)                                                                               \
    .choices = (const char *const[]) {                                                             \
        __VA_ARGS__, NULL                                                                          \
    }
#define BOOLEAN CHOICES("false", "true")

static inline bool is_given(double optional) {
    return !isnan(optional);
}
static inline bool field_is_numeric(const Field *field) {
    return field->kind <= FIELD_ROTATION;
}
static inline bool field_is_animatable(const Field *field) {
    return field_is_numeric(field) && !(field->flags & FIXED);
}

// How many doubles a numeric field has, and the range of each.
static inline int field_components(const Field *field) {
    static const int counts[] = {[FIELD_NUMBER] = 1, [FIELD_INTEGER] = 1, [FIELD_VEC2] = 2,
                                 [FIELD_VEC3] = 3,   [FIELD_VEC4] = 4,    [FIELD_RECT] = 4,
                                 [FIELD_COLOR] = 4,  [FIELD_POINT] = 6,   [FIELD_ROTATION] = 5};
    return field_is_numeric(field) ? counts[field->kind] : 1;
}
void field_range(const Field *field, int component, double *min, double *max);
// A value as a scene would write it, and how many numbers that takes. A point is in metres or in
// pixels, and a rotation is a quaternion.
int value_as_written(FieldKind kind, const double *value, double written[4]);
// The table's own fields, then its base's. NULL past the end.
static inline const Field *table_field(const FieldTable *table, int index) {
    for (; table && index >= table->count; table = table->base)
        index -= table->count;
    return table ? &table->fields[index] : NULL;
}
const Field *table_find(const FieldTable *table, const char *name);
// Whether a choice is written as JSON's true or false, and not as text.
bool choice_is_boolean(const char *choice);

Quat rotation_quat(Rotation rotation);
