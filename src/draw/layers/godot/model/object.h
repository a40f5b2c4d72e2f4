// Godot's nodes and resources. Each is a struct that opens with an Object, and its class has a
// table of the properties that arclight knows. What it does not draw is noted on the object, and
// becomes an error only if that is used.
#pragma once

#include "base/arena.h"
#include "godot/variant.h"
#include "scene/values/field.h"

// What is in doubt about an object. Each holds those before it.
typedef enum Impact { ON_PIXELS, ON_SIZE, ON_CHILDREN } Impact;

typedef struct Refusal {
    struct Refusal *next;
    const struct Property *property; // whose value it is about, or NULL
    Impact impact;
    const char *path;
    int line;
    const char *cause, *remedy; // the second may be NULL
} Refusal;

// A property that no table has, such as a shader's parameter. Of two with one name the first
// counts.
typedef struct Extra {
    const struct Extra *next;
    const char *name;
    Variant value;
} Extra;

typedef struct Object {
    const struct GodotClass *type;
    int id;                 // its index among the scene's objects, in any copy of them
    int depth;              // of the resources that it holds
    const char *type_name;  // as it is written
    const Section *section; // that made it
    const char *file;       // of a picture, a font or a shader that has one
    const Section *script;  // or NULL
    Refusal *refusals;
    const Extra *extras;
    bool is_loaded;   // with its file, for a clip
    bool is_restless; // the layer or an animation sets a property of it, or of one of its resources
} Object;

// Each is followed by its C type.
typedef enum PropertyType {
    PROPERTY_NUMBER,   // double
    PROPERTY_INTEGER,  // int
    PROPERTY_BOOL,     // int
    PROPERTY_VEC2,     // Vec2
    PROPERTY_RECT,     // Rect
    PROPERTY_COLOR,    // Color; the last that is made of numbers
    PROPERTY_TEXT,     // const char *
    PROPERTY_RESOURCE, // Object *, or NULL
    PROPERTY_VARIANT,  // Variant
    PROPERTY_UNDRAWN,  // none: any value is refused but its initial one, or an empty one
} PropertyType;

typedef struct Property {
    const char *name;
    PropertyType type;
    size_t offset;
    double initial[4];
    int choices;                 // unless 0, an integer must be below this, and not below 0
    Impact impact;               // of a value that is refused
    const struct GodotClass *of; // a resource
    const char *theme_type;      // whose item a theme gives it, if not the node's own
    bool is_fixed;               // once the scene is read
    void (*changed)(Object *object, const struct Property *property);
} Property;

#define NAMED(name_, Struct, member, type_)                                                        \
    .name = (name_), .type = PROPERTY_##type_, .offset = offsetof(Struct, member)
#define PROPERTY(Struct, member, type_) NAMED(#member, Struct, member, type_)
#define UNDRAWN(name_, impact_) .name = (name_), .type = PROPERTY_UNDRAWN, .impact = (impact_)
#define WHITE_AT_FIRST .initial = {1, 1, 1, 1}
// Four rows, for an array in Godot's order of sides.
#define SIDES(prefix, Struct, member, type_, ...)                                                  \
    {NAMED(prefix "left", Struct, member[0], type_), __VA_ARGS__},                                 \
        {NAMED(prefix "top", Struct, member[1], type_), __VA_ARGS__},                              \
        {NAMED(prefix "right", Struct, member[2], type_), __VA_ARGS__}, {                          \
        NAMED(prefix "bottom", Struct, member[3], type_), __VA_ARGS__                              \
    }
enum { LEFT, TOP, RIGHT, BOTTOM };

// A property with this before its name comes from a theme, unless the node overrides it.
#define THEMED "theme_override_"
#define THEMED_COLOR(Struct, member) NAMED(THEMED "colors/" #member, Struct, member, COLOR)
#define THEMED_CONSTANT(Struct, member) NAMED(THEMED "constants/" #member, Struct, member, INTEGER)
#define THEMED_FONT_SIZE(Struct, member)                                                           \
    NAMED(THEMED "font_sizes/" #member, Struct, member, INTEGER)

struct Stage;
struct Control;
struct Painter;

// A class has the properties, the patterns and the functions of its base too.
typedef struct GodotClass {
    const char *name; // of several classes that are alike, with spaces between them
    const struct GodotClass *base;
    size_t size;
    const Property *properties;
    int count;
    // Names with spaces between them, in which * stands for any end.
    const char *ignored; // since they change no pixel
    const char *extras;
    bool is_undrawn; // with this impact:
    Impact impact;
    void (*start)(Object *object);                     // for defaults that differ from its base's
    void (*load)(struct Stage *stage, Object *object); // once for a clip: reads its files
    Vec2 (*minimum_size)(struct Stage *stage, const struct Control *control);
    void (*arrange)(struct Stage *stage, struct Control *container);
    // A node is drawn in parts, so that an atlas can keep apart those that stay still.
    void (*draw)(struct Painter *painter, int part);
    int part_count;
} GodotClass;

#define CLASS(name_, base_, Struct) .name = (name_), .base = &(base_), .size = sizeof(Struct)
#define PROPERTIES(table) .properties = (table), .count = COUNT_OF(table)
#define REFUSED(impact_) .is_undrawn = true, .impact = (impact_)

// Sets `found` to the class itself or the nearest base that has the member, or else to NULL.
#define FIND_WITH(found, start, member)                                                            \
    for ((found) = (start); (found) && !(found)->member;)                                          \
    (found) = (found)->base

extern const GodotClass RESOURCE_CLASS, UNKNOWN_RESOURCE_CLASS;

bool name_is_among(const char *name, const char *patterns);
bool is_a(const Object *object, const GodotClass *type);
// Its own, then its base's. NULL past the last.
const Property *class_property(const GodotClass *type, int index);
const Property *class_find(const GodotClass *type, const char *name);
bool class_ignores(const GodotClass *type, const char *name);
bool class_has_extra(const GodotClass *type, const char *name);

static inline void *member_of(const Object *object, const Property *property) {
    return (char *)object + property->offset;
}
bool is_themed(const Property *property);
// Whether a themed property still waits for its value.
bool is_unset(const Object *object, const Property *property);
// How many numbers it is made of, which it also gives; or 0.
int property_numbers(const Object *object, const Property *property, double numbers[4]);

// Gives a zeroed object its class and its defaults.
void object_start(Object *object, const GodotClass *type);
// `resource` is what the value refers to, if anything. Returns false if the value is not drawn.
bool object_set(Object *object, const Property *property, const Variant *value, Object *resource);
// A null if it has none of that name.
const Variant *object_extra(const Object *object, const char *prefix, const char *name);
