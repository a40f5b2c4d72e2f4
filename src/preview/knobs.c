#include "preview/knobs.h"

#include "layers/group.h"
#include "layers/shader/shader_layer.h"
#include "values/color.h"
#include "values/decimal.h"

#include <stdio.h>

typedef struct Knob {
    Path path;
    const char *kind; // as web/controls.js knows them
    const double *value;
    int count;
    Hints hints;
} Knob;

// Returns false to stop.
typedef bool KnobVisitor(const Knob *knob, void *context);

typedef struct Visit {
    Moment moment;
    Arena arena;
    KnobVisitor *visit;
    void *context;
} Visit;

// A mix of colours is only four numbers.
static bool looks_like_color(const Source *source, Vector value) {
    bool is_color = source->width == VECTOR_SIZE;
    for (int i = 0; is_color && i < VECTOR_SIZE; i++)
        is_color = value.parts[i] >= 0 && value.parts[i] <= 1;
    return is_color;
}

// Text such as "red" passes for a colour, but where it gives a path or a choice it is text.
static bool visit_param(const Visit *visit, const Param *param) {
    const Source *source = param->source;
    if (!source || (param->is_fixed && source->form == FIELD_COLOR))
        return true;
    const Vector value = source_at(source, visit->moment);
    Knob knob = {.kind = looks_like_color(source, value) ? "color" : "number",
                 .value = value.parts,
                 .count = source->width};
    snprintf(knob.path.text, sizeof knob.path.text, "params.%s", param->name);
    return visit->visit(&knob, visit->context);
}

static const char *kind_of(const Field *field, Hints hints) {
    if (hints.is_color && (field->flags & TAKES_COLOR))
        return "color";
    if (field->kind != FIELD_INTEGER)
        return "number";
    return field->flags & TAKES_BOOLEAN ? "switch" : "whole";
}

static bool visit_shader(Visit *visit, const LayerNode *node) {
    ShaderLayer *layer = arena_alloc(&visit->arena, 1, node->fields.size);
    if (!layer)
        return false;
    animated_at(&node->fields, visit->moment, layer);
    const Shader *shader = &layer->shader->shader;
    for (int i = 0; i < shader->uniform_count; i++) {
        const Field *field = layer->shader->fields[i];
        if (!field || !field_is_numeric(field) || shader->uniforms[i].is_fed)
            continue;
        const char *value = LIST_ITEMS(&layer->uniforms.values, char) + field->offset;
        Knob knob = {.kind = kind_of(field, shader->uniforms[i].hints),
                     .value = (const double *)(const void *)value,
                     .count = field_components(field),
                     .hints = shader->uniforms[i].hints};
        snprintf(knob.path.text, sizeof knob.path.text, "%s.uniforms.%s", node->name, field->name);
        if (!visit->visit(&knob, visit->context))
            return false;
    }
    return true;
}

// No override reaches into a component, and one reaches all copies of a layer.
static bool visit_layers(Visit *visit, const arc_clip *clip, Siblings nodes) {
    for (int i = nodes.first; i < nodes.end; i = clip->layers[i].end) {
        const LayerNode *node = &clip->layers[i];
        const int end = type_of(node) == &COMPONENT_LAYER ? node->first_child : node->end;
        if (node->original == i &&
            ((type_of(node) == &SHADER_LAYER && !visit_shader(visit, node)) ||
             !visit_layers(visit, clip, (Siblings){i + 1, end})))
            return false;
    }
    return true;
}

static bool visit_knobs(const arc_clip *clip, int frame, KnobVisitor *visitor, void *context) {
    Visit visit = {.visit = visitor, .context = context};
    Timeline timeline;
    bool goes_on = clip_timeline(clip, &visit.arena, &timeline);
    visit.moment = timeline_moment(&timeline, frame);
    for (int i = 0; goes_on && i < clip->param_count; i++)
        goes_on = visit_param(&visit, &clip->params[i]);
    goes_on = goes_on && visit_layers(&visit, clip, (Siblings){0, clip->layer_count});
    arena_free(&visit.arena);
    return goes_on;
}

static bool add_knob_json(const Knob *knob, void *list) {
    JsonWriter json = json_object(list, NULL, ONE_LINE);
    json_string(&json, "path", knob->path.text);
    json_string(&json, "kind", knob->kind);
    json_numbers(&json, "value", knob->value, knob->count);
    if (knob->hints.has_range)
        json_numbers(&json, "range", (double[]){knob->hints.low, knob->hints.high}, 2);
    json_close(&json);
    return true;
}

void add_knobs_json(const arc_clip *clip, int frame, JsonWriter *json) {
    JsonWriter list = json_array(json, "controls", ONE_LINE);
    json->out->failed |= !visit_knobs(clip, frame, add_knob_json, &list);
    json_close(&list);
}

static bool enter_path(const Knob *knob, void *paths) {
    return map_put(paths, knob->path.text, strlen(knob->path.text), paths);
}

bool list_knobs(const arc_clip *clip, Map *paths) {
    return visit_knobs(clip, 0, enter_path, paths);
}

bool is_knob_value(const char *text) {
    if (*text == '#')
        return color_parse(text, &(Color){0});
    const bool is_list = *text == '[';
    for (text += is_list;; text++) {
        text = parse_decimal(text + (*text == '-'), &(double){0});
        if (!text || !is_list || *text != ',')
            return text && strcmp(text, is_list ? "]" : "") == 0;
    }
}
