// Which control suits a field or a param.
#include "programs/preview/controls.h"
#include "scene/reader/formula.h"

static bool is_boolean(const char *const *choices) {
    while (*choices && choice_is_boolean(*choices))
        choices++;
    return !*choices;
}

// A vector of a shader's ints has the kind of any vector, but the range of an int.
static bool is_whole(const Field *field) {
    return field->kind == FIELD_INTEGER || field->max == INT32_MAX || field->max == UINT32_MAX;
}

static ControlKind kind_of_field(const Field *field, const Node *node, Hints hints) {
    if (field->kind == FIELD_CHOICE)
        return is_boolean(field->choices) ? CONTROL_SWITCH : CONTROL_CHOICE;
    if (field->kind == FIELD_COLOR)
        return CONTROL_COLOR;
    if ((field->flags & TAKES_COLOR) && (hints.is_color || (node && is_plain_text(node))))
        return CONTROL_LIGHT;
    if (field->flags & TAKES_BOOLEAN)
        return CONTROL_SWITCH;
    if (hints.names && field_components(field) == 1)
        return CONTROL_ENUM;
    return is_whole(field) ? CONTROL_WHOLE : CONTROL_NUMBER;
}

// Most fields allow far more than a slider could usefully span: all but shares and angles.
static NumberRange range_of_field(const Field *field) {
    const double widest = 10, turn = 360;
    if (field->kind == FIELD_ROTATION)
        return (NumberRange){-turn / 2, turn / 2};
    return field->max - field->min <= widest || field->max == turn
               ? (NumberRange){field->min, field->max}
               : (NumberRange){0};
}

ControlForm form_of_field(const Field *field, const Node *node, Hints hints) {
    ControlForm form = {kind_of_field(field, node, hints), .choices = field->choices,
                        .names = hints.names};
    if (form.kind != CONTROL_NUMBER && form.kind != CONTROL_WHOLE)
        return form;
    form.range = hints.has_range ? (NumberRange){hints.low, hints.high} : range_of_field(field);
    form.limits = (NumberRange){field->min, field->max};
    form.step = max_double(hints.step, form.kind == CONTROL_WHOLE ? 1 : 0);
    form.is_rect = field->kind == FIELD_RECT;
    return form;
}

typedef struct ColorSearch {
    const Map *colors;
    bool is_found;
} ColorSearch;

static void look_for_color(Source *source, void *context) {
    ColorSearch *search = context;
    search->is_found |= source->form == FIELD_COLOR ||
                        map_get(search->colors, &source->index, sizeof source->index);
}

// A mix of colours is only four numbers, and so is a rect. What it is made of tells them apart.
static bool is_made_of_colors(const Source *source, const Node *node, const Map *colors) {
    if (source->width != VECTOR_SIZE)
        return false;
    ColorSearch search = {colors, source->form == FIELD_COLOR ||
                                      (is_expression(node) && strchr(node->text, '#'))};
    visit_sources_of(&source->value, look_for_color, &search);
    return search.is_found;
}

static bool holds(NumberRange span, const Source *source) {
    const double *parts = source->value.values;
    bool is_within = true;
    for (int i = 0; i < source->width; i++)
        is_within &= parts[i] >= span.low && parts[i] <= span.high;
    return is_within;
}

// 0 and 1 are as likely the ends of a share.
static bool looks_like_count(const Node *node) {
    return node->type == NODE_NUMBER && node->number == floor(node->number) &&
           fabs(node->number) > 1;
}

ControlForm form_of_param(const Source *source, const Node *node, const ControlForm *use,
                          const Map *colors) {
    if (node->type == NODE_BOOL)
        return (ControlForm){.kind = CONTROL_SWITCH};
    if ((use && is_color_kind(use->kind) && source->width > 2) ||
        is_made_of_colors(source, node, colors)) {
        const bool is_light =
            (use && use->kind == CONTROL_LIGHT) || !holds((NumberRange){0, 1}, source);
        return (ControlForm){.kind = is_light ? CONTROL_LIGHT : CONTROL_COLOR};
    }
    if (!use || is_color_kind(use->kind) || use->kind == CONTROL_CHOICE)
        return (ControlForm){CONTROL_NUMBER, .step = looks_like_count(node) ? 1 : 0};
    ControlForm form = *use; // but a param may lie outside what its field takes
    form.range = holds(form.range, source) ? form.range : (NumberRange){0};
    form.limits = holds(form.limits, source) ? form.limits : (NumberRange){0};
    return form;
}
