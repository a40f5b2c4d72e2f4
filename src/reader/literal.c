#include "base/suggest.h"
#include "reader/reader.h"
#include "values/color.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

double read_number(Reader *reader, const Place *place, double min, double max) {
    expect_type(reader, place, NODE_NUMBER, min <= 0.25 ? "0.25" : "1");
    const double number = place->node->number;
    if (number >= min && number <= max)
        return number + 0.0; // never -0
    if (!isfinite(number))
        reject(reader, place, "use a smaller one", "this number is too large");
    char remedy[100];
    if (min == 0 && max < 10 && number >= 5 * max && number <= 100 * max)
        snprintf(remedy, sizeof remedy, "did you mean %.10g?", number / 100);
    else
        snprintf(remedy, sizeof remedy, "the %s allowed is %.10g", number < min ? "least" : "most",
                 number < min ? min : max);
    reject(reader, place, remedy, "%.10g is outside %.10g%s%.10g", number, min,
           min < 0 ? " to " : "–", max);
}

int read_choice(Reader *reader, const char *const *choices, const Place *place) {
    const Node *node = place->node;
    const bool has_text = node->type == NODE_STRING || node->type == NODE_BOOL;
    for (int i = 0; choices[i]; i++) {
        if (has_text && strcasecmp(node->text, choices[i]) == 0) {
            if (choice_is_boolean(choices[i]) && node->type == NODE_STRING)
                reject(reader, place, "write it in lower case, without quotes",
                       "expected true or false, not the text \"%s\"", node->text);
            return i;
        }
    }
    Suggestion suggestion = {.word = has_text ? node->text : ""};
    for (int i = 0; choices[i]; i++)
        suggestion_offer(&suggestion, choices[i]);
    if (node->type == NODE_STRING)
        reject(reader, place, suggestion_text(&suggestion), "unknown value \"%.60s\"", node->text);
    reject(reader, place, suggestion.known, "%s is not allowed here", node_kind(node));
}

static void read_color_text(Reader *reader, const Place *place, double *value) {
    const char *text = place->node->text;
    Color color;
    if (color_parse(text, &color)) {
        memcpy(value, &color, sizeof color);
        return;
    }
    Suggestion suggestion = {.word = text};
    char with_hash[16];
    snprintf(with_hash, sizeof with_hash, "#%.14s", text);
    if (color_parse(with_hash, &color))
        suggestion_offer(&suggestion, with_hash);
    for (int i = 0; *text != '#' && color_name(i); i++)
        suggestion_offer(&suggestion, color_name(i));
    reject(reader, place,
           suggestion.best ? suggestion_text(&suggestion)
                           : "write #rgb, #rrggbb, #rrggbbaa, a CSS name or [r, g, b, a]",
           "\"%.60s\" is not a colour", text);
}

// How a list of `length` numbers fills a value: `count` of them, from `first` on, go to the
// components from `into` on, and the component `mark`, unless it is 0, becomes 1.
typedef struct Layout {
    FieldKind kind;
    int length, first, count, into, mark;
} Layout;

static const Layout LAYOUTS[] = {
    {FIELD_VEC2, 2, 0, 2, 0, 0},     {FIELD_VEC3, 3, 0, 3, 0, 0},
    {FIELD_RECT, 4, 0, 4, 0, 0},     {FIELD_COLOR, 3, 0, 3, 0, 3},
    {FIELD_COLOR, 4, 0, 4, 0, 0},    {FIELD_POINT, 3, 0, 3, 0, 0},
    {FIELD_POINT, 2, 0, 2, 3, 5},    {FIELD_POINT, 16, 12, 3, 0, 0},
    {FIELD_ROTATION, 3, 0, 3, 0, 4}, {FIELD_ROTATION, 4, 0, 4, 0, 0},
};

const char *vector_form(const Field *field) {
    static const char *const forms[] = {
        [FIELD_VEC2] = "[x, y]",
        [FIELD_VEC3] = "[x, y, z]",
        [FIELD_RECT] = "[x, y, width, height]",
        [FIELD_COLOR] = "\"#rrggbb\", [r, g, b] or [r, g, b, a]",
        [FIELD_POINT] = "[x, y, z] in metres, [x, y] in pixels, or a matrix of 16 numbers",
        [FIELD_ROTATION] = "[x, y, z] in degrees, or a quaternion [x, y, z, w]",
    };
    return field_is_numeric(field) ? forms[field->kind] : NULL;
}

static const Layout *find_layout(Reader *reader, const Field *field, const Place *place) {
    expect_type(reader, place, NODE_ARRAY, vector_form(field));
    for (int i = 0; i < COUNT_OF(LAYOUTS); i++)
        if (LAYOUTS[i].kind == field->kind && LAYOUTS[i].length == place->node->count)
            return &LAYOUTS[i];
    char remedy[100];
    snprintf(remedy, sizeof remedy, "write %s", vector_form(field));
    reject(reader, place, remedy, "a list of %d does not fit here", place->node->count);
}

static void read_vector(Reader *reader, const Field *field, const Place *place, size_t offset,
                        double *value) {
    const Layout *layout = find_layout(reader, field, place);
    for (int i = 0; i < layout->length; i++) {
        const Place item = {place, &place->node->items[i]};
        const int component = layout->into + i - layout->first;
        Field part = {.name = field->name, .kind = FIELD_NUMBER};
        field_range(field, component, &part.min, &part.max);
        double number[MAX_COMPONENTS] = {0};
        const bool is_used = i >= layout->first && i < layout->first + layout->count;
        if (is_used && item.node->type == NODE_OBJECT && offset != NOT_IN_BLOCK)
            read_motion(reader, &part, &item, offset + (size_t)component * sizeof *value, number);
        else if (field->kind == FIELD_COLOR && item.node->type == NODE_NUMBER &&
                 item.node->number > 1)
            reject(reader, &item, "divide by 255, or write \"#rrggbb\"", "%.10g is outside 0–1",
                   item.node->number);
        else
            number[0] = read_number(reader, &item, part.min, part.max);
        if (is_used)
            value[component] = number[0];
    }
    if (layout->mark)
        value[layout->mark] = 1;
}

void read_literal(Reader *reader, const Field *field, const Place *place, size_t offset,
                  double *value) {
    const Node *node = place->node;
    memset(value, 0, MAX_COMPONENTS * sizeof *value);
    if (field_components(field) == 1 ||
        ((field->flags & ONE_FOR_ALL) && node->type == NODE_NUMBER)) {
        const double number = read_number(reader, place, field->min, field->max);
        if (field->kind == FIELD_INTEGER && number != floor(number))
            reject(reader, place, "round it", "%.10g is not a whole number", number);
        for (int i = 0; i < field_components(field); i++)
            value[i] = number;
    } else if (field->kind == FIELD_COLOR && node->type == NODE_STRING) {
        read_color_text(reader, place, value);
    } else {
        read_vector(reader, field, place, offset, value);
    }
}
