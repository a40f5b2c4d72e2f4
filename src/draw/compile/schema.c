// The JSON Schema (draft 7) of scenes, from the field tables.
// A function with a `key` adds a whole schema; the others add members to one that is open.
// `numerics` holds the Fields that need a definition, one for each kind and range.
#include "base/json_writer.h"
#include "draw/compile/clip.h"
#include "draw/layers/shader/samplers.h"
#include "scene/document/include.h"
#include "scene/reader/motion.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum Form { LITERAL, ANIMATED } Form;

#define EXPRESSION "^="

typedef struct Name {
    char text[32];
} Name;

static Name definition_name(Form form, int index) {
    Name name;
    snprintf(name.text, sizeof name.text, "%svalue%d", form == ANIMATED ? "animated_" : "", index);
    return name;
}

static void add_reference(JsonWriter *json, const char *definition) {
    Buffer pointer = {0};
    buffer_printf(&pointer, "#/definitions/%s", definition);
    json_take_string(json, "$ref", &pointer);
}

static void add_referring(JsonWriter *json, const char *key, const char *definition) {
    JsonWriter schema = json_object(json, key, ONE_LINE);
    add_reference(&schema, definition);
    json_close(&schema);
}

// `pattern` may be NULL.
static void add_typed(JsonWriter *json, const char *key, const char *type, const char *pattern) {
    JsonWriter schema = json_object(json, key, ONE_LINE);
    json_string(&schema, "type", type);
    if (pattern)
        json_string(&schema, "pattern", pattern);
    json_close(&schema);
}

static Name numeric_definition(Buffer *numerics, Field field, Form form) {
    const Field *known = BUFFER_ITEMS(numerics, Field);
    int index = 0;
    field.flags &= SPLAT | TAKES_MARKER;
    while (index < BUFFER_COUNT(numerics, Field) &&
           !(known[index].kind == field.kind && known[index].min == field.min &&
             known[index].max == field.max && known[index].flags == field.flags))
        index++;
    if (index == BUFFER_COUNT(numerics, Field))
        buffer_add(numerics, &field, sizeof field);
    return definition_name(form, index);
}

static void add_choice(JsonWriter *json, const char *key, const char *choice) {
    if (choice_is_boolean(choice))
        json_boolean(json, key, strcmp(choice, "true") == 0);
    else
        json_string(json, key, choice);
}

static void add_range(JsonWriter *json, const Field *field) {
    JsonWriter any = json_array(json, "anyOf", ONE_LINE);
    JsonWriter number = json_object(&any, NULL, ONE_LINE);
    json_string(&number, "type", field->kind == FIELD_INTEGER ? "integer" : "number");
    if (field->max <= 2 * MAX_COORDINATE) {
        json_number(&number, "minimum", field->min);
        json_number(&number, "maximum", field->max);
    }
    json_close(&number);
    add_typed(&any, NULL, "string", EXPRESSION);
    json_close(&any);
}

static void add_length(JsonWriter *json, int least, int most) {
    json_string(json, "type", "array");
    json_integer(json, "minItems", least);
    json_integer(json, "maxItems", most);
}

static void add_literal(JsonWriter *json, Buffer *numerics, const Field *field) {
    static const struct {
        const char *title;
        int lengths[3];
    } forms[] = {
        [FIELD_NUMBER] = {"number", {0}},       [FIELD_INTEGER] = {"whole number", {0}},
        [FIELD_VEC2] = {"[x, y]", {2}},         [FIELD_VEC3] = {"[x, y, z]", {3}},
        [FIELD_VEC4] = {"four numbers", {4}},   [FIELD_RECT] = {"[x, y, width, height]", {4}},
        [FIELD_COLOR] = {"colour", {3, 4}},     [FIELD_POINT] = {"point", {2, 3, 16}},
        [FIELD_ROTATION] = {"rotation", {3, 4}}};
    Buffer title = {0};
    buffer_printf(&title, "%s%s", forms[field->kind].title,
                  field->flags & SPLAT          ? " or number"
                  : field->flags & TAKES_MARKER ? " or name"
                                                : "");
    json_take_string(json, "title", &title);
    if (field_components(field) == 1) {
        add_range(json, field);
        return;
    }
    Field part = {.kind = FIELD_NUMBER};
    field_range(field, 0, &part.min, &part.max);
    JsonWriter any = json_array(json, "anyOf", ONE_LINE);
    for (int i = 0; i < 3 && forms[field->kind].lengths[i]; i++) {
        JsonWriter list = json_object(&any, NULL, ONE_LINE);
        add_length(&list, forms[field->kind].lengths[i], forms[field->kind].lengths[i]);
        add_referring(&list, "items", numeric_definition(numerics, part, ANIMATED).text);
        json_close(&list);
    }
    add_typed(&any, NULL, "string", EXPRESSION);
    if (field->kind == FIELD_COLOR)
        add_typed(&any, NULL, "string",
                  "^(#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})|[a-zA-Z]+)$");
    if (field->flags & TAKES_MARKER)
        add_typed(&any, NULL, "string", "(^|\\.)(hilt|base|tip)$");
    if (field->flags & SPLAT)
        add_referring(&any, NULL, numeric_definition(numerics, part, LITERAL).text);
    json_close(&any);
}

static void add_default(JsonWriter *json, const Field *field) {
    const double *value = field->initial;
    if ((field->flags & (REQUIRED | OPTIONAL)) || field->kind > FIELD_CHOICE)
        return;
    if (field->kind == FIELD_CHOICE) {
        add_choice(json, "default", field->choices[(int)value[0]]);
    } else if (field->kind == FIELD_COLOR) {
        Buffer hex = {0};
        for (int i = 0; i < (value[3] == 1 ? 3 : 4); i++)
            buffer_printf(&hex, "%s%02x", i ? "" : "#", (unsigned)(value[i] * 255 + 0.5));
        json_take_string(json, "default", &hex);
    } else {
        json_numbers(json, "default", value, min_int(field_components(field), 3));
    }
}

// `animated` is the field that a tween or a key belongs to.
static void add_object(JsonWriter *json, const char *key, Buffer *numerics, const FieldTable *table,
                       const Field *animated);

static void add_line_types(JsonWriter *json, bool may_be_list) {
    JsonWriter any = json_array(json, "anyOf", ONE_LINE);
    add_typed(&any, NULL, "string", NULL);
    add_typed(&any, NULL, "number", NULL);
    add_typed(&any, NULL, "boolean", NULL);
    if (may_be_list) {
        JsonWriter list = json_object(&any, NULL, ONE_LINE);
        json_string(&list, "type", "array");
        JsonWriter items = json_object(&list, "items", ONE_LINE);
        add_line_types(&items, false);
        json_close(&items);
        json_close(&list);
    }
    json_close(&any);
}

static void add_list(JsonWriter *json, Buffer *numerics, const Field *field,
                     const Field *animated) {
    add_length(json, (int)field->min, (int)field->max);
    if (field->table->is_bare && field->table->fields->kind == FIELD_TEXT)
        add_typed(json, "items", "string", NULL);
    else if (field->table->is_bare)
        add_referring(json, "items",
                      numeric_definition(numerics, *field->table->fields, ANIMATED).text);
    else
        add_object(json, "items", numerics, field->table, animated);
}

static void add_list_or_file(JsonWriter *json, Buffer *numerics, const Field *field,
                             const Field *animated) {
    json_string(json, "title", "list, or file");
    JsonWriter any = json_array(json, "anyOf", ONE_LINE);
    add_typed(&any, NULL, "string", NULL);
    JsonWriter list = json_object(&any, NULL, ONE_LINE);
    add_list(&list, numerics, field, animated);
    json_close(&list);
    json_close(&any);
}

static void add_type(JsonWriter *json, Buffer *numerics, const Field *field,
                     const Field *animated) {
    if (field_is_numeric(field) || field->kind == FIELD_VALUE) {
        const Field *numeric = field->kind == FIELD_VALUE && animated ? animated : field;
        const Form form = field_is_animatable(field) ? ANIMATED : LITERAL;
        add_reference(json, numeric_definition(numerics, *numeric, form).text);
    } else if (field->kind == FIELD_CHOICE) {
        JsonWriter any = json_array(json, "anyOf", ONE_LINE);
        JsonWriter named = json_object(&any, NULL, ONE_LINE);
        JsonWriter choices = json_array(&named, "enum", ONE_LINE);
        for (int i = 0; field->choices[i]; i++)
            add_choice(&choices, NULL, field->choices[i]);
        json_close(&choices);
        json_close(&named);
        add_typed(&any, NULL, "string", EXPRESSION);
        json_close(&any);
    } else if (field->kind == FIELD_OBJECT) {
        JsonWriter all = json_array(json, "allOf", ONE_LINE);
        add_object(&all, NULL, numerics, field->table, animated);
        json_close(&all);
    } else if (field->kind == FIELD_LIST) {
        (field->asset ? add_list_or_file : add_list)(json, numerics, field, animated);
    } else if (field->kind == FIELD_NUMBERS) {
        json_string(json, "type", "array");
        JsonWriter items = json_object(json, "items", ONE_LINE);
        add_range(&items, field);
        json_close(&items);
    } else if (field->kind == FIELD_TEMPLATE) {
        json_string(json, "title", "text");
        add_line_types(json, true);
    } else if (field->kind == FIELD_RECORD) {
        json_string(json, "title", "object");
        json_string(json, "type", "object");
        add_referring(json, "additionalProperties", field->make_field ? "property" : "uniform");
    } else if (field->kind >= FIELD_VARIANTS) {
        add_reference(json, field->name);
    } else {
        json_string(json, "type", "string");
    }
}

// `$comment` names the table that a field comes from, for the reference page.
static void add_field(JsonWriter *properties, Buffer *numerics, const FieldTable *table,
                      const FieldTable *owner, Field field, const Field *animated) {
    const Field *ceiling = field.ceiling ? table_find(table, field.ceiling) : NULL;
    field.max = ceiling ? ceiling->max : field.max;
    Buffer help = {0};
    buffer_add_text(&help, field.help);
    if (field.excludes)
        buffer_printf(&help, " Not with `%s`.", field.excludes);
    JsonWriter json = json_object(properties, field.name, ONE_LINE);
    json_string(&json, "$comment", owner->name);
    json_take_string(&json, "description", &help);
    add_default(&json, &field);
    add_type(&json, numerics, &field, animated);
    json_close(&json);
}

static void add_required(JsonWriter *json, const char *key, const FieldTable *table) {
    JsonWriter required = json_array(json, key, ONE_LINE);
    for (int i = 0; table_field(table, i); i++)
        if (table_field(table, i)->flags & REQUIRED)
            json_string(&required, NULL, table_field(table, i)->name);
    json_close(&required);
}

// A file of params alone requires nothing. Any other field makes it a scene.
static void add_required_of_scenes(JsonWriter *json) {
    JsonWriter dependencies = json_object(json, "dependencies", LINE_EACH);
    for (int i = 0; i < SCENE_TABLE.count; i++)
        if (!suits_params_file(SCENE_TABLE.fields[i].name))
            add_required(&dependencies, SCENE_TABLE.fields[i].name, &SCENE_TABLE);
    json_close(&dependencies);
}

static void add_fields(JsonWriter *json, Buffer *numerics, const FieldTable *table, bool has_type,
                       const Field *animated) {
    json_string(json, "type", "object");
    json_boolean(json, "additionalProperties", false);
    JsonWriter properties = json_object(json, "properties", LINE_EACH);
    if (has_type)
        json_boolean(&properties, "type", true);
    for (const FieldTable *owner = table; owner; owner = owner->base)
        for (int i = 0; i < owner->count; i++)
            add_field(&properties, numerics, table, owner, owner->fields[i], animated);
    json_close(&properties);
    if (table == &SCENE_TABLE)
        add_required_of_scenes(json);
    else
        add_required(json, "required", table);
}

static void add_title(JsonWriter *json, const FieldTable *table) {
    json_string(json, "title", table->name);
    json_string(json, "description", table->help);
}

// The member `type` names the table `kind`, or else any kind of `table`.
static void add_type_property(JsonWriter *json, const FieldTable *table, const FieldTable *kind) {
    JsonWriter properties = json_object(json, "properties", ONE_LINE);
    JsonWriter type = json_object(&properties, "type", ONE_LINE);
    if (kind) {
        json_string(&type, "const", kind->name);
    } else {
        JsonWriter names = json_array(&type, "enum", ONE_LINE);
        for (int i = 0; table->kind(i); i++)
            json_string(&names, NULL, table->kind(i)->name);
        json_close(&names);
    }
    json_close(&type);
    json_close(&properties);
}

static void add_kinds(JsonWriter *json, Buffer *numerics, const FieldTable *table,
                      const Field *animated) {
    json_string(json, "type", "object");
    JsonWriter required = json_array(json, "required", ONE_LINE);
    json_string(&required, NULL, "type");
    json_close(&required);
    add_type_property(json, table, NULL);
    JsonWriter rules = json_array(json, "allOf", LINE_EACH);
    for (int i = 0; table->kind(i); i++) {
        JsonWriter rule = json_object(&rules, NULL, ONE_LINE);
        JsonWriter condition = json_object(&rule, "if", ONE_LINE);
        add_type_property(&condition, table, table->kind(i));
        json_close(&condition);
        JsonWriter then = json_object(&rule, "then", ONE_LINE);
        add_title(&then, table->kind(i));
        add_fields(&then, numerics, table->kind(i), true, animated);
        json_close(&then);
        json_close(&rule);
    }
    json_close(&rules);
}

static void add_table(JsonWriter *json, Buffer *numerics, const FieldTable *table,
                      const Field *animated) {
    add_title(json, table);
    if (table->has_shorthand) {
        add_typed(json, "if", "object", NULL);
        JsonWriter otherwise = json_object(json, "else", ONE_LINE);
        add_type(&otherwise, numerics, table->fields, animated);
        json_close(&otherwise);
        JsonWriter then = json_object(json, "then", ONE_LINE);
        add_fields(&then, numerics, table, false, animated);
        json_close(&then);
    } else if (table->kind) {
        add_kinds(json, numerics, table, animated);
    } else {
        add_fields(json, numerics, table, false, animated);
    }
}

static void add_object(JsonWriter *json, const char *key, Buffer *numerics, const FieldTable *table,
                       const Field *animated) {
    JsonWriter object = json_object(json, key, ONE_LINE);
    if (table == &LAYER_TABLE) // which holds itself
        add_reference(&object, table->name);
    else
        add_table(&object, numerics, table, animated);
    json_close(&object);
}

static void define_variants(JsonWriter *definitions) {
    JsonWriter list = json_object(definitions, "variant_list", ONE_LINE);
    json_string(&list, "type", "object");
    add_typed(&list, "additionalProperties", "object", NULL);
    json_close(&list);

    JsonWriter variants = json_object(definitions, "variants", ONE_LINE);
    json_string(&variants, "title", "object, or list of them");
    JsonWriter any = json_array(&variants, "anyOf", ONE_LINE);
    add_referring(&any, NULL, "variant_list");
    JsonWriter crossed = json_object(&any, NULL, ONE_LINE);
    json_string(&crossed, "type", "array");
    add_referring(&crossed, "items", "variant_list");
    json_close(&crossed);
    json_close(&any);
    json_close(&variants);
}

// The forms of a value whose type the schema cannot know.
static void add_any_numeric(JsonWriter *any, Buffer *numerics) {
    static const FieldKind kinds[] = {FIELD_NUMBER, FIELD_VEC2, FIELD_VEC3, FIELD_VEC4,
                                      FIELD_COLOR};
    add_typed(any, NULL, "boolean", NULL);
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        const Field field = {.kind = kinds[i], RANGE(-HUGE_VAL, HUGE_VAL)};
        add_referring(any, NULL, numeric_definition(numerics, field, ANIMATED).text);
    }
}

static void define_uniform(JsonWriter *definitions, Buffer *numerics) {
    JsonWriter uniform = json_object(definitions, "uniform", ONE_LINE);
    json_string(&uniform, "description",
                "As the shader types it: a number, boolean, vector, colour or sampler, a list for "
                "an array or for a matrix's columns, or an object for a struct.");
    JsonWriter any = json_array(&uniform, "anyOf", ONE_LINE);
    add_any_numeric(&any, numerics);
    add_object(&any, NULL, numerics, &SAMPLER_TABLE, NULL);
    JsonWriter list = json_object(&any, NULL, ONE_LINE);
    json_string(&list, "type", "array");
    add_referring(&list, "items", "uniform");
    json_close(&list);
    JsonWriter members = json_object(&any, NULL, ONE_LINE);
    json_string(&members, "type", "object");
    add_referring(&members, "additionalProperties", "uniform");
    json_close(&members);
    json_close(&any);
    json_close(&uniform);
}

static void add_text_or_numeric(JsonWriter *json, const char *key, Buffer *numerics) {
    JsonWriter value = json_object(json, key, ONE_LINE);
    JsonWriter any = json_array(&value, "anyOf", ONE_LINE);
    add_typed(&any, NULL, "string", NULL);
    add_any_numeric(&any, numerics);
    json_close(&any);
    json_close(&value);
}

static void define_params(JsonWriter *definitions, Buffer *numerics) {
    JsonWriter params = json_object(definitions, "params", ONE_LINE);
    json_string(&params, "title", "object");
    json_string(&params, "type", "object");
    add_typed(&params, "propertyNames", "string", "^(?![0-9])(\\w|[^\\x00-\\x7f])+$");
    add_text_or_numeric(&params, "additionalProperties", numerics);
    json_close(&params);
}

static void define_texts(JsonWriter *definitions, const char *name, const char *title) {
    JsonWriter texts = json_object(definitions, name, ONE_LINE);
    json_string(&texts, "title", title);
    JsonWriter forms = json_array(&texts, "anyOf", ONE_LINE);
    add_typed(&forms, NULL, "string", NULL);
    JsonWriter list = json_object(&forms, NULL, ONE_LINE);
    json_string(&list, "type", "array");
    add_typed(&list, "items", "string", NULL);
    json_close(&list);
    json_close(&forms);
    json_close(&texts);
}

static void define_ease(JsonWriter *definitions) {
    JsonWriter ease = json_object(definitions, "ease", ONE_LINE);
    json_string(&ease, "title", "ease");
    JsonWriter any = json_array(&ease, "anyOf", ONE_LINE);
    add_typed(&any, NULL, "string", "^cubic-bezier\\(.*\\)$");
    add_typed(&any, NULL, "string", EXPRESSION);
    JsonWriter named = json_object(&any, NULL, ONE_LINE);
    JsonWriter names = json_array(&named, "enum", ONE_LINE);
    char name[EASE_NAME_SIZE];
    for (int i = 0; ease_name(i, name); i++)
        json_string(&names, NULL, name);
    json_close(&names);
    json_close(&named);
    json_close(&any);
    json_close(&ease);
}

static void define_numeric(JsonWriter *definitions, Buffer *numerics, int index) {
    static const FieldTable *const motions[] = {&TWEEN_TABLE, &KEYS_TABLE, &CSV_TABLE,
                                                &FOLLOW_TABLE};
    const Field field = BUFFER_ITEMS(numerics, Field)[index];
    JsonWriter literal = json_object(definitions, definition_name(LITERAL, index).text, ONE_LINE);
    add_literal(&literal, numerics, &field);
    json_close(&literal);

    JsonWriter animated = json_object(definitions, definition_name(ANIMATED, index).text, ONE_LINE);
    JsonWriter any = json_array(&animated, "anyOf", ONE_LINE);
    add_referring(&any, NULL, definition_name(LITERAL, index).text);
    for (int i = 0; i < COUNT_OF(motions); i++)
        add_object(&any, NULL, numerics, motions[i], &field);
    json_close(&any);
    json_close(&animated);
}

arc_status arc_schema(char **json, arc_error *error) {
    Buffer out = {0}, numerics = {0};
    JsonWriter schema = json_document(&out, LINE_EACH);
    json_string(&schema, "$schema", "http://json-schema.org/draft-07/schema#");
    add_table(&schema, &numerics, &SCENE_TABLE, NULL);
    JsonWriter definitions = json_object(&schema, "definitions", LINE_EACH);
    JsonWriter layer = json_object(&definitions, LAYER_TABLE.name, ONE_LINE);
    add_table(&layer, &numerics, &LAYER_TABLE, NULL);
    json_close(&layer);
    define_params(&definitions, &numerics);
    define_texts(&definitions, "include", "path, or list of them");
    define_texts(&definitions, "columns", "name, or list of them");
    define_uniform(&definitions, &numerics);
    add_text_or_numeric(&definitions, "property", &numerics);
    define_variants(&definitions);
    define_ease(&definitions);
    for (int i = 0; i < BUFFER_COUNT(&numerics, Field); i++) // the list grows meanwhile
        define_numeric(&definitions, &numerics, i);
    json_close(&definitions);
    json_close(&schema);
    const bool is_whole = !out.failed && !numerics.failed;
    buffer_free(&numerics);
    if (!is_whole)
        buffer_free(&out);
    *json = out.data;
    return status_of(is_whole || fail_memory(error), error);
}

void arc_text_free(char *text) {
    free(text);
}
