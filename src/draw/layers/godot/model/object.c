#include "draw/layers/godot/model/object.h"

#include <limits.h>
#include <string.h>

enum { UNSET_INTEGER = INT_MIN };

const GodotClass RESOURCE_CLASS = {"Resource", .size = sizeof(Object),
                                   .ignored = "resource_* metadata/*"};
const GodotClass UNKNOWN_RESOURCE_CLASS = {CLASS("", RESOURCE_CLASS, Object), .ignored = "*",
                                           REFUSED(ON_CHILDREN)};

bool name_is_among(const char *name, const char *patterns) {
    for (const char *next = patterns; next && *next; next += strspn(next, " ")) {
        const size_t length = strcspn(next, " *");
        if (strncmp(name, next, length) == 0 && (next[length] == '*' || !name[length]))
            return true;
        next += length + (next[length] == '*');
    }
    return false;
}

bool is_a(const Object *object, const GodotClass *type) {
    const GodotClass *own = object ? object->type : NULL;
    while (own && own != type)
        own = own->base;
    return own != NULL;
}

const Property *class_property(const GodotClass *type, int index) {
    for (; type && index >= type->count; type = type->base)
        index -= type->count;
    return type ? &type->properties[index] : NULL;
}

const Property *class_find(const GodotClass *type, const char *name) {
    for (; type; type = type->base)
        for (int i = 0; i < type->count; i++)
            if (*type->properties[i].name == *name && strcmp(type->properties[i].name, name) == 0)
                return &type->properties[i];
    return NULL;
}

bool class_ignores(const GodotClass *type, const char *name) {
    return type && (name_is_among(name, type->ignored) || class_ignores(type->base, name));
}

bool class_has_extra(const GodotClass *type, const char *name) {
    return type && (name_is_among(name, type->extras) || class_has_extra(type->base, name));
}

bool is_themed(const Property *property) {
    return strncmp(property->name, THEMED, strlen(THEMED)) == 0;
}

static bool is_whole(const Property *property) {
    return property->type == PROPERTY_INTEGER || property->type == PROPERTY_BOOL;
}

static int number_count(const Property *property) {
    static const int counts[] = {
        [PROPERTY_NUMBER] = 1, [PROPERTY_INTEGER] = 1, [PROPERTY_BOOL] = 1,
        [PROPERTY_VEC2] = 2,   [PROPERTY_RECT] = 4,    [PROPERTY_COLOR] = 4};
    return property->type <= PROPERTY_COLOR ? counts[property->type] : 0;
}

bool is_unset(const Object *object, const Property *property) {
    const void *member = member_of(object, property);
    if (property->type == PROPERTY_RESOURCE)
        return !*(Object *const *)member;
    return is_whole(property) ? *(const int *)member == UNSET_INTEGER
                              : !is_given(*(const double *)member);
}

int property_numbers(const Object *object, const Property *property, double numbers[4]) {
    if (is_whole(property))
        *numbers = *(const int *)member_of(object, property);
    else
        memcpy(numbers, member_of(object, property),
               (size_t)number_count(property) * sizeof *numbers);
    return number_count(property);
}

static void put_numbers(Object *object, const Property *property, const double *numbers) {
    void *member = member_of(object, property);
    if (property->type == PROPERTY_BOOL)
        *(int *)member = *numbers != 0;
    else if (property->type == PROPERTY_INTEGER)
        *(int *)member = (int)clamp(*numbers, -MAX_COORDINATE, MAX_COORDINATE);
    else
        memcpy(member, numbers, (size_t)number_count(property) * sizeof *numbers);
}

static void put_initial(Object *object, const Property *property) {
    void *member = member_of(object, property);
    if (property->type == PROPERTY_UNDRAWN)
        return;
    if (property->type == PROPERTY_TEXT)
        *(const char **)member = "";
    else if (property->type == PROPERTY_RESOURCE)
        *(Object **)member = NULL;
    else if (is_themed(property) && is_whole(property))
        *(int *)member = UNSET_INTEGER;
    else if (is_themed(property))
        *(double *)member = (double)NAN;
    else
        put_numbers(object, property, property->initial);
}

static void start_as(Object *object, const GodotClass *type) {
    if (type->base)
        start_as(object, type->base);
    for (int i = 0; i < type->count; i++)
        put_initial(object, &type->properties[i]);
    if (type->start)
        type->start(object);
}

void object_start(Object *object, const GodotClass *type) {
    object->type = type;
    start_as(object, type);
}

static bool put_value(Object *object, const Property *property, const Variant *value,
                      Object *resource) {
    void *member = member_of(object, property);
    const double *numbers = NULL;
    const int count = variant_numbers(value, &numbers);
    switch (property->type) {
    case PROPERTY_UNDRAWN:
        return variant_is_number(value) ? value->number == *property->initial
                                        : variant_is_empty(value);
    case PROPERTY_VARIANT:
        *(Variant *)member = *value;
        return true;
    case PROPERTY_TEXT:
        *(const char **)member = variant_text(value);
        return value->type == VARIANT_TEXT;
    case PROPERTY_RESOURCE:
        if (!is_a(resource, property->of) && !is_a(resource, &UNKNOWN_RESOURCE_CLASS))
            return false;
        *(Object **)member = resource;
        return true;
    default:
        break;
    }
    if (property->type == PROPERTY_COLOR && count == 3) {
        put_numbers(object, property, (const double[]){numbers[0], numbers[1], numbers[2], 1});
        return true;
    }
    if (count != number_count(property) ||
        (property->choices > 0 && (*numbers < 0 || *numbers >= property->choices)))
        return false;
    put_numbers(object, property, numbers);
    return true;
}

bool object_set(Object *object, const Property *property, const Variant *value, Object *resource) {
    if (value->type == VARIANT_NULL && property->type != PROPERTY_VARIANT)
        put_initial(object, property);
    else if (!put_value(object, property, value, resource))
        return false;
    if (property->changed)
        property->changed(object, property);
    return true;
}

const Variant *object_extra(const Object *object, const char *prefix, const char *name) {
    const size_t length = strlen(prefix);
    for (const Extra *extra = object->extras; extra; extra = extra->next)
        if (strncmp(extra->name, prefix, length) == 0 && strcmp(extra->name + length, name) == 0)
            return &extra->value;
    return entries_find((Entries){0}, name);
}
