#include "scene/values/track.h"

#include "scene/values/follower.h"

#include <string.h>

static Vector read_source(const Source *source, const void *moment) {
    return source_at(source, *(const Moment *)moment);
}

static void set_number(FieldValue *sample, int component, Inexact number) {
    sample->value[component] = number.value;
    sample->error_bounds[component] = number.error_bound;
}

static FieldValue given_sample(const double *value, int count) {
    FieldValue sample = {0};
    memcpy(sample.value, value, sizeof sample.value);
    for (int i = 0; i < count; i++)
        sample.error_bounds[i] = inexact_given(value[i]).error_bound;
    return sample;
}

static double clamp_to_range(const Field *field, int component, double number) {
    double min = 0, max = 0;
    field_range(field, component, &min, &max);
    return clamp(number, min, max);
}

static double settled(const Field *field, const FieldValue *sample, int component) {
    Inexact number = {sample->value[component], sample->error_bounds[component]};
    number.value = inexact_snap(number, 1);
    if (field->steps > 1)
        number.value = inexact_snap(number, field->steps);
    return number.value == sample->value[component]
               ? number.value
               : clamp_to_range(field, component, number.value);
}

static FieldValue track_sample(const Track *track, Moment moment) {
    const Field *field = &track->field;
    moment.time -= track->lag.delay;
    FieldValue sample;
    KeyInterval leg; // too large to clear
    leg.start = leg.end = 0;
    if (track->lag.duration > 0)
        sample = follower_at(track, moment);
    else
        keys_at(track, moment, &leg, &sample);
    if (field->kind == FIELD_INTEGER)
        set_number(&sample, 0, (Inexact){floor(settled(field, &sample, 0) + 0.5), 0});
    for (int i = 0; i < field_components(field); i++)
        sample.value[i] = clamp_to_range(field, i, sample.value[i]);
    return sample;
}

static Vector vector_from(const Source *source, const FieldValue *sample) {
    Vector vector = {0};
    for (int i = 0; i < VECTOR_SIZE; i++) {
        const int component = source->width > 1 && i < source->width ? i : 0;
        vector_set(&vector, i,
                   (Inexact){sample->value[component], sample->error_bounds[component]});
    }
    if (source->form != FIELD_POINT && source->form != FIELD_ROTATION)
        return vector;
    // These are not held as they are written.
    value_as_written(source->form, sample->value, vector.parts);
    for (int i = 0; i < VECTOR_SIZE * MAX_COMPONENTS; i++)
        vector.error_bounds[i % VECTOR_SIZE] =
            max_double(vector.error_bounds[i % VECTOR_SIZE],
                       sample->error_bounds[i / VECTOR_SIZE] + FUNCTION_ERROR_BOUND);
    return vector;
}

static Vector value_of(const Source *source, Moment moment) {
    const Animated *value = &source->value;
    FieldValue all = given_sample(value->values, field_components(&(Field){.kind = source->form}));
    for (int i = 0; moment.source_caches && i < value->track_count; i++) {
        const Track *track = &value->tracks[i];
        const FieldValue own = track_sample(track, moment);
        for (int k = 0; k < field_components(&track->field); k++)
            set_number(&all, (int)(track->offset / sizeof(double)) + k,
                       (Inexact){own.value[k], own.error_bounds[k]});
    }
    return vector_from(source, &all);
}

Vector source_at(const Source *source, Moment moment) {
    if (source->kind != SOURCE_VALUE) {
        const double time = max_double(moment.time, 0); // a follower looks back before the start
        if (source->kind == SOURCE_FRAME)
            return vector_of(floor((time + SAME_TIME) * moment.fps));
        return vector_from(source,
                           &(FieldValue){{time}, .error_bounds = {time_error_bound(moment)}});
    }
    if (!moment.source_caches)
        return value_of(source, moment);
    SourceCache *cached = &moment.source_caches[source->index];
    if (cached->is_pinned) {
        Vector pinned = cached->value;
        for (int i = 0; i < VECTOR_SIZE; i++)
            vector_set(&pinned, i, inexact_given(pinned.parts[i]));
        return pinned;
    }
    if (!cached->is_known || (source->value.moves && cached->time != moment.time))
        *cached = (SourceCache){value_of(source, moment), moment.time, .is_known = true};
    return cached->value;
}

static FieldValue key_at(const Key *key, const Field *field, Moment moment) {
    FieldValue sample = given_sample(key->value, field_components(field));
    for (const Formula *formula = key->formulas; formula; formula = formula->next) {
        const Vector result = expression_value(&formula->expression, read_source, &moment);
        for (int i = 0; i < formula->count; i++) {
            const double number = clamp_to_range(field, formula->first + i, result.parts[i]);
            const bool is_far_out = fabs(number - result.parts[i]) > result.error_bounds[i];
            set_number(&sample, formula->first + i,
                       (Inexact){number, is_far_out ? 0 : result.error_bounds[i]});
        }
    }
    // A param that was `transparent` may since have been given a colour.
    sample.lacks_hue = key->lacks_hue && sample.value[HUE_COMPONENTS] == 0;
    return sample;
}

void key_work_out(Key *key, const Field *field) {
    const FieldValue sample = key_at(key, field, (Moment){0});
    for (int i = 0; i < field_components(field); i++)
        key->value[i] = settled(field, &sample, i);
}

// Only a tween's second key can be at the clip's end, and it never comes before the first.
static double key_time(const Key *key, double clip_end) {
    return isinf(key->time) ? max_double(clip_end, key[-1].time) : key->time;
}

// The number of keys, or else of the lag's breaks, whose time has come.
static int count_passed(const Track *track, bool of_breaks, Moment moment) {
    int low = 0, high = of_breaks ? track->lag.break_count : track->key_count;
    while (low < high) {
        const int middle = (low + high) / 2;
        const double time = of_breaks ? break_time(&track->lag, middle, moment.clip_end)
                                      : key_time(&track->keys[middle], moment.clip_end);
        if (time <= moment.time + SAME_TIME)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int breaks_passed(const Track *track, Moment moment) {
    return count_passed(track, true, moment);
}

// Where a key has formulas, the leg holds for this moment only.
static void find_leg(const Track *track, Moment moment, KeyInterval *leg) {
    const int passed = count_passed(track, false, moment);
    const Key *key = &track->keys[max_int(passed - 1, 0)];
    leg->start = passed > 0 ? key_time(key, moment.clip_end) : -HUGE_VAL;
    leg->end =
        passed < track->key_count ? key_time(&track->keys[passed], moment.clip_end) : HUGE_VAL;
    const bool is_between = passed > 0 && passed < track->key_count;
    leg->key = is_between ? key : NULL;
    leg->from = key_at(key, &track->field, moment);
    if (is_between) {
        leg->to = key_at(key + 1, &track->field, moment);
        leg->length = leg->end - leg->start;
        leg->ease_error_bound =
            ease_error_bound(&key->ease, 2 * time_error_bound(moment) / leg->length);
    }
    if (key->formulas || (is_between && key[1].formulas))
        leg->end = leg->start;
}

static void mix(const Field *field, const KeyInterval *leg, double t, FieldValue *value) {
    const FieldValue *from = &leg->from, *to = &leg->to;
    if (field->kind == FIELD_ROTATION) {
        Rotation a, b;
        memcpy(&a, from->value, sizeof a);
        memcpy(&b, to->value, sizeof b);
        const Rotation turned = {quat_slerp(rotation_quat(a), rotation_quat(b), t), 0};
        memcpy(value->value, &turned, sizeof turned);
        return;
    }
    for (int i = 0, count = field_components(field); i < count; i++) {
        const double way = to->value[i] - from->value[i];
        set_number(value, i,
                   inexact_result(from->value[i] + way * t, fabs(1 - t) * from->error_bounds[i] +
                                                                fabs(t) * to->error_bounds[i] +
                                                                fabs(way) * leg->ease_error_bound));
    }
}

void keys_at(const Track *track, Moment moment, KeyInterval *leg, FieldValue *value) {
    if (!(leg->start <= moment.time + SAME_TIME && moment.time + SAME_TIME < leg->end))
        find_leg(track, moment, leg);
    *value = leg->from;
    if (!leg->key)
        return;
    const double t = ease_at(&leg->key->ease, (moment.time - leg->start) / leg->length);
    if (leg->from.lacks_hue && (leg->to.lacks_hue || t == 0))
        return;
    mix(&track->field, leg, t, value);
    if (leg->from.lacks_hue || leg->to.lacks_hue)
        memcpy(value->value, leg->from.lacks_hue ? leg->to.value : leg->from.value,
               HUE_COMPONENTS * sizeof(double));
    value->lacks_hue = false;
}

void track_at(const Track *track, Moment moment, double value[MAX_COMPONENTS]) {
    const FieldValue sample = track_sample(track, moment);
    memcpy(value, sample.value, sizeof sample.value);
    for (int i = 0; i < field_components(&track->field); i++)
        value[i] = settled(&track->field, &sample, i);
}

void track_span(const Track *track, Moment moment, double *from, double *to) {
    const Lag *lag = &track->lag;
    moment.time -= lag->delay;
    const int passed = breaks_passed(track, moment);
    if (passed > 0)
        *from = max_double(*from, lag->delay + break_time(lag, passed - 1, moment.clip_end));
    if (passed < lag->break_count)
        *to = min_double(*to, lag->delay + break_time(lag, passed, moment.clip_end));
}

void tracks_at(const Track *tracks, int count, Moment moment, void *values) {
    for (int i = 0; i < count; i++) {
        const Track *track = &tracks[i];
        double value[MAX_COMPONENTS];
        track_at(track, moment, value);
        memcpy((char *)values + track->offset, value,
               (size_t)field_components(&track->field) * sizeof *value);
    }
}

void animated_at(const Animated *animated, Moment moment, void *values) {
    memcpy(values, animated->values, animated->size);
    tracks_at(animated->tracks, animated->track_count, moment, values);
}
