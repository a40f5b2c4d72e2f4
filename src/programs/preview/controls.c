#include "programs/preview/controls.h"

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
static double ceiling_of(const Control *control, const char *block) {
    const Layer *layer = control->owner->values;
    const Field *ceiling = table_find(&layer_type(layer->type)->table, control->field->ceiling);
    return ceiling ? *(const double *)(const void *)(block + ceiling->offset) : control->field->max;
}

static void add_span(JsonWriter *json, const char *key, NumberRange span) {
    if (span.low < span.high)
        json_numbers(json, key, (double[]){span.low, span.high}, 2);
}

static void add_form(ControlForm form, JsonWriter *json) {
    static const char *const kinds[] = {
        [CONTROL_NUMBER] = "number", [CONTROL_WHOLE] = "whole", [CONTROL_SWITCH] = "switch",
        [CONTROL_CHOICE] = "choice", [CONTROL_ENUM] = "enum",   [CONTROL_COLOR] = "color",
        [CONTROL_LIGHT] = "light"};
    json_string(json, "kind", kinds[form.kind]);
    add_span(json, "range", form.range);
    add_span(json, "limits", form.limits);
    if (form.step > 0)
        json_number(json, "step", form.step);
    if (form.is_rect)
        json_boolean(json, "is_rect", true);
    if (form.kind == CONTROL_ENUM)
        json_string(json, "names", form.names);
    if (form.kind != CONTROL_CHOICE)
        return;
    JsonWriter choices = json_array(json, "choices", ONE_LINE);
    for (const char *const *choice = form.choices; *choice; choice++)
        json_string(&choices, NULL, *choice);
    json_close(&choices);
}

// `tuned` is NULL if the tuning has taken its layer away.
static bool add_control(const Control *plain, const Control *tuned, Reading *reading,
                        JsonWriter *json) {
    const Control *control = tuned ? tuned : plain;
    ControlForm form = plain->form;
    json_string(json, "path", plain->path);
    json_string(json, "group", plain->group);
    json_string(json, "label", plain->label);
    if (control->source) {
        const Vector value = source_at(control->source, reading->moment);
        json_numbers(json, "value", value.parts, control->source->width);
    } else {
        const char *block = tuned ? block_of(reading, control->owner) : control->owner->values;
        if (!block)
            return false;
        add_field_value(control->field, block + control->offset, json);
        json_string(json, "help", control->field->help);
        if (control->field->ceiling)
            form.range.high = form.limits.high = ceiling_of(control, block);
    }
    add_form(form, json);
    return true;
}

void add_controls_json(const Controls *plain, const Controls *tuned, int frame, JsonWriter *json) {
    Reading reading = {0};
    Timeline timeline;
    bool has_memory = clip_timeline(tuned->clip, &reading.arena, &timeline);
    reading.moment = timeline_moment(&timeline, frame);
    JsonWriter list = json_array(json, "controls", ONE_LINE);
    for (const Control *control = plain->first; has_memory && control; control = control->next) {
        JsonWriter item = json_object(&list, NULL, ONE_LINE);
        has_memory =
            add_control(control, map_get(&tuned->by_path, control->path, strlen(control->path)),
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

bool control_takes(const Control *control, const char *text) {
    for (const char *const *choice = control->form.choices; choice && *choice; choice++)
        if (strcmp(*choice, text) == 0)
            return true;
    return choice_is_boolean(text) || is_numbers(text) ||
           (*text == '#' && color_parse(text, &(Color){0}));
}
