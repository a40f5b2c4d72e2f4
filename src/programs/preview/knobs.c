#include "programs/preview/knobs.h"

#include "base/exact.h"
#include "scene/values/color.h"
#include "scene/values/decimal.h"

// The values of a clip at one moment.
typedef struct Reading {
    Arena arena;
    Moment moment;
    const Animated *owner; // the last that was worked out, into `block`
    char *block;
} Reading;

static double degrees_of(double sine, double cosine) {
    return 360 * exact_atan2(sine, cosine);
}

// Degrees suit sliders, and a quaternion does not. This undoes quat_from_euler.
static Vec3 euler_angles(Rotation rotation) {
    if (rotation.is_euler != 0)
        return (Vec3){rotation.parts.x, rotation.parts.y, rotation.parts.z};
    const Quat q = rotation_quat(rotation);
    const double sine = 2 * (q.w * q.x - q.y * q.z), locked = 1 - 1e-12;
    if (fabs(sine) > locked) // y and z then turn about the same axis
        return (Vec3){copysign(90, sine), 2 * degrees_of(q.y, q.w), 0};
    return (Vec3){degrees_of(sine, sqrt(1 - sine * sine)),
                  degrees_of(2 * (q.x * q.z + q.w * q.y), 1 - 2 * (q.x * q.x + q.y * q.y)),
                  degrees_of(2 * (q.x * q.y + q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z))};
}

static void add_field_value(const Field *field, const void *value, JsonWriter *json) {
    double parts[VECTOR_SIZE];
    if (field->kind == FIELD_CHOICE) {
        json_integer(json, "value", *(const int *)value);
    } else if (!is_given(*(const double *)value)) {
        json_null(json, "value");
    } else if (field->kind == FIELD_ROTATION) {
        const Vec3 angles = euler_angles(*(const Rotation *)value);
        json_numbers(json, "value", (double[]){angles.x, angles.y, angles.z}, 3);
    } else {
        json_numbers(json, "value", parts, value_as_written(field->kind, value, parts));
    }
}

// NULL when out of memory.
static const char *block_of(Reading *reading, const Animated *owner) {
    if (reading->owner != owner) {
        reading->owner = owner;
        reading->block = arena_alloc(&reading->arena, 1, owner->size);
        if (reading->block)
            animated_at(owner, reading->moment, reading->block);
    }
    return reading->block;
}

// The most that the clip lets a field be. Its ceiling is a field of the same object.
static double ceiling_of(const Knob *knob, const char *block) {
    const Layer *layer = knob->owner->values;
    const Field *ceiling = table_find(&layer_type(layer->type)->table, knob->field->ceiling);
    return ceiling ? *(const double *)(const void *)(block + ceiling->offset) : knob->field->max;
}

static void add_span(JsonWriter *json, const char *key, Span span) {
    if (span.low < span.high)
        json_numbers(json, key, (double[]){span.low, span.high}, 2);
}

static void add_form(KnobForm form, JsonWriter *json) {
    static const char *const kinds[] = {
        [KNOB_NUMBER] = "number", [KNOB_WHOLE] = "whole", [KNOB_SWITCH] = "switch",
        [KNOB_CHOICE] = "choice", [KNOB_ENUM] = "enum",   [KNOB_COLOR] = "color",
        [KNOB_LIGHT] = "light"};
    json_string(json, "kind", kinds[form.kind]);
    add_span(json, "range", form.range);
    add_span(json, "limits", form.limits);
    if (form.step > 0)
        json_number(json, "step", form.step);
    if (form.is_rect)
        json_boolean(json, "is_rect", true);
    if (form.kind == KNOB_ENUM)
        json_string(json, "names", form.names);
    if (form.kind != KNOB_CHOICE)
        return;
    JsonWriter choices = json_array(json, "choices", ONE_LINE);
    for (const char *const *choice = form.choices; *choice; choice++)
        json_string(&choices, NULL, *choice);
    json_close(&choices);
}

// `tuned` is NULL if the tuning has taken its layer away.
static bool add_knob(const Knob *plain, const Knob *tuned, Reading *reading, JsonWriter *json) {
    const Knob *knob = tuned ? tuned : plain;
    KnobForm form = plain->form;
    json_string(json, "path", plain->path);
    json_string(json, "group", plain->group);
    json_string(json, "label", plain->label);
    if (knob->source) {
        const Vector value = source_at(knob->source, reading->moment);
        json_numbers(json, "value", value.parts, knob->source->width);
    } else {
        const char *block = tuned ? block_of(reading, knob->owner) : knob->owner->values;
        if (!block)
            return false;
        add_field_value(knob->field, block + knob->offset, json);
        json_string(json, "help", knob->field->help);
        if (knob->field->ceiling)
            form.range.high = form.limits.high = ceiling_of(knob, block);
    }
    add_form(form, json);
    return true;
}

void add_knobs_json(const Knobs *plain, const Knobs *tuned, int frame, JsonWriter *json) {
    Reading reading = {0};
    Timeline timeline;
    bool has_memory = clip_timeline(tuned->clip, &reading.arena, &timeline);
    reading.moment = timeline_moment(&timeline, frame);
    JsonWriter list = json_array(json, "controls", ONE_LINE);
    for (const Knob *knob = plain->first; has_memory && knob; knob = knob->next) {
        JsonWriter item = json_object(&list, NULL, ONE_LINE);
        has_memory = add_knob(knob, map_get(&tuned->by_path, knob->path, strlen(knob->path)),
                              &reading, &item);
        json_close(&item);
    }
    json_close(&list);
    json->out->failed |= !has_memory;
    arena_free(&reading.arena);
}

static bool is_numbers(const char *text) {
    const bool is_list = *text == '[';
    for (text += is_list;; text++) {
        text = parse_decimal(text + (*text == '-'), &(double){0});
        if (!text || !is_list || *text != ',')
            return text && strcmp(text, is_list ? "]" : "") == 0;
    }
}

bool knob_takes(const Knob *knob, const char *text) {
    for (const char *const *choice = knob->form.choices; choice && *choice; choice++)
        if (strcmp(*choice, text) == 0)
            return true;
    return choice_is_boolean(text) || is_numbers(text) ||
           (*text == '#' && color_parse(text, &(Color){0}));
}
