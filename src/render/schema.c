// The JSON Schema (draft 7) of scenes, from the field tables.
#include "base/escape.h"
#include "render/clip.h"
#include "scene/reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Schema {
    Buffer out;
    Buffer numerics; // the Fields whose definitions are still to be written, one for each kind and
                     // range
} Schema;

static void add(Schema *schema, const char *text) {
    buffer_add_text(&schema->out, text);
}

static void add_member(Schema *schema, const char *key, const char *text) {
    buffer_printf(&schema->out, "\"%s\": ", key);
    add_json_string(&schema->out, text);
}

static void add_choice(Schema *schema, const char *choice) {
    buffer_printf(&schema->out, choice_is_boolean(choice) ? "%s" : "\"%s\"", choice);
}

// Refers to the definition of a numeric field: `form` is "" for a literal, or "animated_".
static void add_reference(Schema *schema, Field field, const char *form) {
    const Field *known = BUFFER_ITEMS(&schema->numerics, Field);
    int index = 0;
    field.flags &= ONE_FOR_ALL;
    while (index < BUFFER_COUNT(&schema->numerics, Field) &&
           !(known[index].kind == field.kind && known[index].min == field.min &&
             known[index].max == field.max && known[index].flags == field.flags))
        index++;
    if (index == BUFFER_COUNT(&schema->numerics, Field))
        buffer_add(&schema->numerics, &field, sizeof field);
    buffer_printf(&schema->out, "\"$ref\": \"#/definitions/%svalue%d\"", form, index);
}

static void add_range(Schema *schema, const Field *field) {
    buffer_printf(&schema->out, "\"type\": \"%s\"",
                  field->kind == FIELD_INTEGER ? "integer" : "number");
    for (int i = 0; i < 2 && field->max <= 2 * MAX_COORDINATE; i++) {
        add(schema, i ? ", \"maximum\": " : ", \"minimum\": ");
        add_number(&schema->out, i ? field->max : field->min);
    }
}

static void add_literal(Schema *schema, const Field *field) {
    static const struct {
        const char *title;
        int lengths[3];
    } forms[] = {[FIELD_NUMBER] = {"number", {0}},
                 [FIELD_INTEGER] = {"whole number", {0}},
                 [FIELD_VEC2] = {"[x, y]", {2}},
                 [FIELD_VEC3] = {"[x, y, z]", {3}},
                 [FIELD_RECT] = {"[x, y, width, height]", {4}},
                 [FIELD_COLOR] = {"colour", {3, 4}},
                 [FIELD_POINT] = {"point", {2, 3, 16}},
                 [FIELD_ROTATION] = {"rotation", {3, 4}}};
    buffer_printf(&schema->out, "\"title\": \"%s%s\", ", forms[field->kind].title,
                  field->flags & ONE_FOR_ALL ? " or number" : "");
    if (field_components(field) == 1) {
        add_range(schema, field);
        return;
    }
    Field part = {.kind = FIELD_NUMBER};
    field_range(field, 0, &part.min, &part.max);
    add(schema, "\"anyOf\": [");
    for (int i = 0; i < 3 && forms[field->kind].lengths[i]; i++) {
        const int length = forms[field->kind].lengths[i];
        buffer_printf(&schema->out,
                      "%s{\"type\": \"array\", \"minItems\": %d, \"maxItems\": %d, \"items\": {",
                      i ? ", " : "", length, length);
        add_reference(schema, part, "animated_");
        add(schema, "}}");
    }
    if (field->kind == FIELD_COLOR)
        add(schema, ", {\"type\": \"string\", \"pattern\": "
                    "\"^(#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})|[a-zA-Z]+)$\"}");
    if (field->flags & ONE_FOR_ALL) {
        add(schema, ", {");
        add_reference(schema, part, "");
        add(schema, "}");
    }
    add(schema, "]");
}

static void add_default(Schema *schema, const Field *field) {
    const double *value = field->initial;
    if ((field->flags & (REQUIRED | OPTIONAL)) || field->kind > FIELD_CHOICE)
        return;
    add(schema, ", \"default\": ");
    if (field->kind == FIELD_CHOICE) {
        add_choice(schema, field->choices[(int)value[0]]);
    } else if (field->kind == FIELD_COLOR) {
        for (int i = 0; i < (value[3] == 1 ? 3 : 4); i++)
            buffer_printf(&schema->out, "%s%02x", i ? "" : "\"#", (unsigned)(value[i] * 255 + 0.5));
        add(schema, "\"");
    } else {
        const int count = min_int(field_components(field), 3);
        add(schema, count > 1 ? "[" : "");
        add_numbers(&schema->out, value, count, ", ");
        add(schema, count > 1 ? "]" : "");
    }
}

static void add_object(Schema *schema, const Table *table, const Field *animated);

// `animated` is the field that a tween or a key belongs to.
static void add_type(Schema *schema, const Field *field, const Field *animated) {
    if (field_is_numeric(field) || field->kind == FIELD_VALUE) {
        add_reference(schema, field->kind == FIELD_VALUE && animated ? *animated : *field,
                      field_is_animatable(field) ? "animated_" : "");
    } else if (field->kind == FIELD_CHOICE) {
        for (int i = 0; field->choices[i]; i++) {
            add(schema, i ? ", " : "\"enum\": [");
            add_choice(schema, field->choices[i]);
        }
        add(schema, "]");
    } else if (field->kind == FIELD_OBJECT) {
        add(schema, "\"allOf\": [{");
        add_object(schema, field->table, animated);
        add(schema, "}]");
    } else if (field->kind == FIELD_LIST) {
        buffer_printf(&schema->out,
                      "\"type\": \"array\", \"minItems\": %d, \"maxItems\": %d, \"items\": {",
                      (int)field->min, (int)field->max);
        add_object(schema, field->table, animated);
        add(schema, "}");
    } else if (field->kind == FIELD_NUMBERS) {
        add(schema, "\"type\": \"array\", \"items\": {");
        add_range(schema, field);
        add(schema, "}");
    } else {
        add(schema, field->kind == FIELD_EASE       ? "\"$ref\": \"#/definitions/ease\""
                    : field->kind == FIELD_VARIANTS ? "\"$ref\": \"#/definitions/variants\""
                                                    : "\"type\": \"string\"");
    }
}

// `$comment` names the table that a field comes from, for the reference page.
static void add_field(Schema *schema, const Table *table, const Table *owner, Field field,
                      const Field *animated) {
    const Field *ceiling = field.ceiling ? table_find(table, field.ceiling) : NULL;
    field.max = ceiling ? ceiling->max : field.max;
    char help[512];
    snprintf(help, sizeof help, "%s%s%s%s%s%s%s", field.help, field.rival ? " Not with `" : "",
             field.rival ? field.rival : "", field.rival ? "`." : "",
             field.ceiling ? " Its limit and default are the `" : "",
             field.ceiling ? field.ceiling : "",
             field.ceiling ? "` of a ring, and 1 on a bar." : "");
    buffer_printf(&schema->out, "\n  \"%s\": {\"$comment\": \"%s\", ", field.name, owner->name);
    add_member(schema, "description", help);
    add_default(schema, &field);
    add(schema, ", ");
    add_type(schema, &field, animated);
    add(schema, "}");
}

static void add_fields(Schema *schema, const Table *table, bool has_type, const Field *animated) {
    add(schema, "\"type\": \"object\", \"additionalProperties\": false, \"properties\": {");
    const char *comma = has_type ? "\"type\": true," : "";
    for (const Table *owner = table; owner; owner = owner->base) {
        for (int i = 0; i < owner->count; i++, comma = ",") {
            add(schema, comma);
            add_field(schema, table, owner, owner->fields[i], animated);
        }
    }
    add(schema, "}, \"required\": [");
    comma = "";
    for (int i = 0; table_field(table, i); i++) {
        if (table_field(table, i)->flags & REQUIRED) {
            buffer_printf(&schema->out, "%s\"%s\"", comma, table_field(table, i)->name);
            comma = ", ";
        }
    }
    add(schema, "]");
}

static void add_title(Schema *schema, const Table *table) {
    buffer_printf(&schema->out, "\"title\": \"%s\", ", table->name);
    add_member(schema, "description", table->help);
    add(schema, ", ");
}

static void add_object(Schema *schema, const Table *table, const Field *animated) {
    add_title(schema, table);
    if (table->has_shorthand) {
        add(schema, "\"if\": {\"type\": \"object\"}, \"else\": {");
        add_reference(schema, table->fields[0], "");
        add(schema, "}, \"then\": {");
        add_fields(schema, table, false, animated);
        add(schema, "}");
    } else if (table->kind) {
        for (int i = 0; table->kind(i); i++)
            buffer_printf(&schema->out, "%s\"%s\"",
                          i ? ", "
                            : "\"type\": \"object\", \"required\": [\"type\"], \"properties\": "
                              "{\"type\": {\"enum\": [",
                          table->kind(i)->name);
        for (int i = 0; table->kind(i); i++) {
            buffer_printf(
                &schema->out,
                "%s\n{\"if\": {\"properties\": {\"type\": {\"const\": \"%s\"}}}, \"then\": {",
                i ? "," : "]}}, \"allOf\": [", table->kind(i)->name);
            add_title(schema, table->kind(i));
            add_fields(schema, table->kind(i), true, animated);
            add(schema, "}}");
        }
        add(schema, "]");
    } else {
        add_fields(schema, table, false, animated);
    }
}

static void add_definitions(Schema *schema) {
    static const Table *const motions[] = {&TWEEN_TABLE, &KEYS_TABLE, &FOLLOW_TABLE};
    add(schema, ",\n\"definitions\": {\n\"variant_list\": {\"type\": \"object\", "
                "\"additionalProperties\": {\"type\": \"object\"}},\n"
                "\"variants\": {\"title\": \"object, or list of them\", \"anyOf\": [{\"$ref\": "
                "\"#/definitions/variant_list\"}, "
                "{\"type\": \"array\", \"items\": {\"$ref\": \"#/definitions/variant_list\"}}]},\n"
                "\"ease\": {\"title\": \"ease\", \"anyOf\": [{\"type\": \"string\", \"pattern\": "
                "\"^cubic-bezier\\\\(.*\\\\)$\"}, {\"enum\": [");
    char name[EASE_NAME_SIZE];
    for (int i = 0; ease_name(i, name); i++)
        buffer_printf(&schema->out, "%s\"%s\"", i ? ", " : "", name);
    add(schema, "]}]}");
    for (int i = 0; i < BUFFER_COUNT(&schema->numerics, Field); i++) { // the list grows meanwhile
        const Field field = BUFFER_ITEMS(&schema->numerics, Field)[i];
        buffer_printf(&schema->out, ",\n\"value%d\": {", i);
        add_literal(schema, &field);
        buffer_printf(
            &schema->out,
            "},\n\"animated_value%d\": {\"anyOf\": [{\"$ref\": \"#/definitions/value%d\"}", i, i);
        for (int k = 0; k < COUNT_OF(motions); k++) {
            add(schema, ", {");
            add_object(schema, motions[k], &field);
            add(schema, "}");
        }
        add(schema, "]}");
    }
    add(schema, "}");
}

arc_status arc_schema(char **json, arc_error *error) {
    Schema schema = {0};
    add(&schema, "{\"$schema\": \"http://json-schema.org/draft-07/schema#\",\n");
    add_object(&schema, &SCENE_TABLE, NULL);
    add_definitions(&schema);
    add(&schema, "}\n");
    const bool is_whole = !schema.out.failed && !schema.numerics.failed;
    buffer_free(&schema.numerics);
    if (!is_whole)
        buffer_free(&schema.out);
    *json = schema.out.data;
    return status_of(is_whole || fail_memory(error), error);
}

void arc_text_free(char *text) {
    free(text);
}
