#include "scene/reader/literal.h"

#include "base/letter_case.h"
#include "base/suggest.h"
#include "scene/document/include.h"
#include "scene/reader/formula.h"
#include "scene/reader/scope.h"
#include "scene/values/color.h"

#include <stdio.h>
#include <string.h>

bool is_motion(const Node *node) {
    return node_member(node, "from") || node_member(node, "keys") || node_member(node, "csv") ||
           node_member(node, "follow");
}

static double read_plain_number(Reader *reader, const Place *place, double min, double max) {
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

static const Place *resolve_choice(Reader *reader, const Place *place) {
    place = resolve_text(reader, place);
    if (!is_expression(place->node))
        return place;
    if (!is_identifier(place->node->text + 1))
        reject(reader, place, "write \"=name\", with the name of a param",
               "an expression cannot give this field");
    fail_unknown_param(place->scope->document, place->node->text + 1, reader->error);
    reject_error(reader, place, false);
}

const Place *read_text(Reader *reader, const Place *place, const char *example) {
    place = resolve_choice(reader, place);
    expect_type(reader, place, NODE_STRING, example);
    return place;
}

int read_choice(Reader *reader, const char *const *choices, const Place *place) {
    place = resolve_choice(reader, place);
    const Node *node = place->node;
    const bool has_text = node->type == NODE_STRING || node->type == NODE_BOOL;
    for (int i = 0; choices[i]; i++) {
        if (has_text && equal_in_any_case(node->text, choices[i])) {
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
        reject(reader, place,
               !suggestion.best && document_param(place->scope->document, node->text)
                   ? "write = before the name of a param"
                   : suggestion_text(&suggestion),
               "unknown value \"%.60s\"", node->text);
    reject(reader, place, suggestion.known, "%s is not allowed here", node_kind(node));
}

static void read_color_text(Reader *reader, const Place *place, double *value) {
    const char *text = place->node->text;
    Color color;
    if (color_parse(text, &color)) {
        memcpy(value, &color, sizeof color);
        return;
    }
    if (document_param(place->scope->document, text))
        reject(reader, place, "write = before the name of a param", "\"%.60s\" is not a colour",
               text);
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
typedef struct NumberLayout {
    FieldKind kind;
    int length, first, count, into, mark;
} NumberLayout;

static const NumberLayout LAYOUTS[] = {
    {FIELD_VEC2, 2, 0, 2, 0, 0},     {FIELD_VEC3, 3, 0, 3, 0, 0},     {FIELD_RECT, 4, 0, 4, 0, 0},
    {FIELD_COLOR, 3, 0, 3, 0, 3},    {FIELD_COLOR, 4, 0, 4, 0, 0},    {FIELD_POINT, 3, 0, 3, 0, 0},
    {FIELD_POINT, 2, 0, 2, 3, 5},    {FIELD_POINT, 16, 12, 3, 0, 0},  {FIELD_VEC4, 4, 0, 4, 0, 0},
    {FIELD_ROTATION, 3, 0, 3, 0, 4}, {FIELD_ROTATION, 4, 0, 4, 0, 0},
};

const char *vector_form(const Field *field) {
    static const char *const forms[] = {
        [FIELD_VEC2] = "[x, y]",
        [FIELD_VEC3] = "[x, y, z]",
        [FIELD_VEC4] = "a list of four numbers",
        [FIELD_RECT] = "[x, y, width, height]",
        [FIELD_COLOR] = "\"#rrggbb\", [r, g, b] or [r, g, b, a]",
        [FIELD_POINT] = "[x, y, z] in metres, [x, y] in pixels, or a matrix of 16 numbers",
        [FIELD_ROTATION] = "[x, y, z] in degrees, or a quaternion [x, y, z, w]",
    };
    return field_is_numeric(field) ? forms[field->kind] : NULL;
}

// A colour's alpha is left out of a vector of 3, and is 1 by default in a vector of 4.
static const NumberLayout COLOR_LAYOUTS[] = {{FIELD_VEC3, 4, 0, 3, 0, 0},
                                             {FIELD_VEC4, 3, 0, 3, 0, 3}};

// As in Unity, whose vectors all have four numbers.
static const NumberLayout SHORT_LAYOUT = {FIELD_VEC4, 2, 0, 2, 0, 0};

static const NumberLayout *find_layout(const Field *field, int length) {
    if ((field->flags & TAKES_PAIR) && length == SHORT_LAYOUT.length)
        return &SHORT_LAYOUT;
    for (int i = 0; (field->flags & TAKES_COLOR) && i < COUNT_OF(COLOR_LAYOUTS); i++)
        if (COLOR_LAYOUTS[i].kind == field->kind && COLOR_LAYOUTS[i].length == length)
            return &COLOR_LAYOUTS[i];
    for (int i = 0; i < COUNT_OF(LAYOUTS); i++)
        if (LAYOUTS[i].kind == field->kind && LAYOUTS[i].length == length)
            return &LAYOUTS[i];
    return NULL;
}

static _Noreturn void reject_length(Reader *reader, const Field *field, const Place *place,
                                    int length) {
    char remedy[100] = "pick one of its parts, as in .x";
    if (vector_form(field))
        snprintf(remedy, sizeof remedy, "write %s", vector_form(field));
    if (place->node->type == NODE_ARRAY)
        reject(reader, place, remedy, "a list of %d does not fit here", length);
    reject(reader, place, remedy, "the expression gives %d number%s, which does not fit here",
           length, plural(length));
}

static double read_field_number(Reader *reader, const Field *field, const Place *place) {
    if ((field->flags & TAKES_BOOLEAN) && place->node->type != NODE_NUMBER)
        return read_choice(reader, (const char *const[]){"false", "true", NULL}, place);
    return read_plain_number(reader, place, field->min, field->max);
}

static bool holds_rgba(const Field *field) {
    return field->kind == FIELD_COLOR ||
           (field->kind == FIELD_VEC4 && (field->flags & TAKES_COLOR));
}

// The component that an item gives, or -1.
static int component_of(const NumberLayout *layout, int item) {
    return item >= layout->first && item < layout->first + layout->count
               ? layout->into + item - layout->first
               : -1;
}

static Field part_field(const Field *field, int component) {
    Field part = {.name = field->name,
                  .kind = FIELD_NUMBER,
                  .flags = field->flags & (NARROW | TAKES_BOOLEAN | LISTS_BREAKS)};
    field_range(field, max_int(component, 0), &part.min, &part.max);
    return part;
}

int animated_part(const Field *field, const Node *vector, int item, Field *part) {
    const Node *node = &vector->items[item];
    const int component = component_of(find_layout(field, vector->count), item);
    *part = part_field(field, component);
    return node->type == NODE_OBJECT || is_expression(node) ? component : -1;
}

static void read_vector(Reader *reader, const Field *field, const Place *place, bool skips_animated,
                        Key *key) {
    expect_type(reader, place, NODE_ARRAY, vector_form(field));
    const NumberLayout *layout = find_layout(field, place->node->count);
    if (!layout)
        reject_length(reader, field, place, place->node->count);
    for (int i = 0; i < layout->length; i++) {
        const Place item = place_item(place, i);
        const int component = component_of(layout, i);
        Field part;
        if (animated_part(field, place->node, i, &part) >= 0 && skips_animated)
            continue;
        if (field->kind == FIELD_COLOR && item.node->type == NODE_NUMBER &&
            item.node->number > part.max)
            reject(reader, &item, "divide by 255, or write \"#rrggbb\"", "%.10g is outside 0–%.10g",
                   item.node->number, part.max);
        if (is_expression(item.node)) {
            const Expression expression = read_expression(reader, &item);
            if (expression.width > 1)
                reject_length(reader, &part, &item, expression.width);
            if (component >= 0)
                add_formula(reader, field, (Formula){NULL, expression, component, 1}, key);
        } else {
            const double number = read_field_number(reader, &part, &item);
            if (component >= 0)
                key->value[component] = number;
        }
    }
    if (layout->mark)
        key->value[layout->mark] = 1;
}

static bool takes_one_number(const Field *field) {
    return field_components(field) == 1 || (field->flags & SPLAT);
}

bool takes_numbers(const Field *field, int count) {
    return count == 1 ? takes_one_number(field) : find_layout(field, count) != NULL;
}

bool takes_color(const Field *field) {
    return field->kind == FIELD_COLOR || (field->flags & TAKES_COLOR);
}

static void look_for_color(Source *source, void *is_found) {
    const Animated *value = &source->value;
    *(bool *)is_found |=
        source->form == FIELD_COLOR || (value->track_count > 0 && value->tracks->keys->is_color);
}

static void read_whole_expression(Reader *reader, const Field *field, const Place *place,
                                  Key *key) {
    Formula formula = {.expression = read_expression(reader, place),
                       .count = field_components(field)};
    const int width = formula.expression.width;
    const NumberLayout *layout = find_layout(field, width);
    if (!takes_numbers(field, width))
        reject_length(reader, field, place, width);
    if (layout) {
        formula.first = layout->into;
        formula.count = layout->count;
        if (layout->mark)
            key->value[layout->mark] = 1;
    }
    const Source *alias = expression_alias(&formula.expression);
    key->lacks_hue = alias && alias->lacks_hue && holds_rgba(field);
    add_formula(reader, field, formula, key);
    key->is_color = width >= HUE_COMPONENTS && strchr(place->node->text, '#');
    if (width >= HUE_COMPONENTS)
        visit_sources(key, 1, look_for_color, &key->is_color);
}

static Key read_key(Reader *reader, const Field *field, const Place *place, bool skips_animated) {
    const Node *node = place->node;
    Key key = {0};
    if (is_expression(node)) {
        read_whole_expression(reader, field, place, &key);
    } else if (field_components(field) == 1 ||
               (takes_one_number(field) && node->type == NODE_NUMBER)) {
        const double number = read_field_number(reader, field, place);
        if (field->kind == FIELD_INTEGER && number != floor(number))
            reject(reader, place, "round it", "%.10g is not a whole number", number);
        for (int i = 0; i < field_components(field); i++)
            key.value[i] = number;
    } else if (takes_color(field) && node->type == NODE_STRING) {
        read_color_text(reader, place, key.value);
        key.is_color = true;
        key.lacks_hue = color_lacks_hue(node->text) && holds_rgba(field);
    } else {
        read_vector(reader, field, place, skips_animated, &key);
    }
    return key;
}

Key read_literal(Reader *reader, const Field *field, const Place *place) {
    return read_key(reader, field, place, false);
}

Key read_plain_parts(Reader *reader, const Field *field, const Place *place) {
    return read_key(reader, field, place, true);
}

static void fix_source(Source *source, void *context) {
    if (source->is_fixed)
        return;
    source->is_fixed = true;
    visit_sources_of(&source->value, fix_source, context);
}

void read_fixed(Reader *reader, const Field *field, const Place *place, double *value) {
    // The most that a count may be is a limit, so it is not clamped to that but refused.
    Field open = *field;
    if (field->kind == FIELD_INTEGER && is_expression(place->node))
        open.max = HUGE_VAL;
    const bool is_animated = is_motion(place->node);
    Key key = is_animated ? (Key){0} : read_literal(reader, &open, place);
    if (is_animated || dependence_of(&key, 1).moves)
        reject(reader, place, "use only values that are not animated",
               "this field cannot change with time");
    visit_sources(&key, 1, fix_source, NULL);
    if (field->kind == FIELD_INTEGER) {
        key.value[0] = floor(key.value[0] + 0.5);
        if (key.value[0] > field->max)
            reject(reader, place, "use less", "%.10g is over the limit of %.10g", key.value[0],
                   field->max);
    }
    memcpy(value, key.value, (size_t)field_components(field) * sizeof *value);
}

double read_number(Reader *reader, const Place *place, double min, double max) {
    double number = 0;
    read_fixed(reader, &(Field){.kind = FIELD_NUMBER, RANGE(min, max)}, place, &number);
    return number;
}
