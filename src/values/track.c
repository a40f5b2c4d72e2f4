#include "values/track.h"

#include <string.h>

// A colour's components are these, then alpha.
enum { HUE_COMPONENTS = 3 };

static Vector read_source(const Source *source, const void *moment) {
    return source_at(source, *(const Moment *)moment);
}

static Vector vector_from(const Source *source, const double *value) {
    Vector vector = vector_of(value[0]);
    if (source->width > 1)
        value_as_written(source->form, value, vector.parts);
    return vector;
}

Vector source_at(const Source *source, Moment moment) {
    if (source->kind != SOURCE_VALUE) {
        const double time = most(moment.time, 0); // a follower looks back before the start
        return vector_of(source->kind == SOURCE_TIME ? time
                                                     : floor((time + SAME_TIME) * moment.fps));
    }
    if (!moment.recalls)
        return vector_from(source, source->value.values);
    Recall *recall = &moment.recalls[source->index];
    if (!recall->is_pinned &&
        (!recall->is_known || (source->value.moves && recall->time != moment.time))) {
        double value[MAX_COMPONENTS];
        animated_at(&source->value, moment, value);
        *recall = (Recall){vector_from(source, value), moment.time, .is_known = true};
    }
    return recall->value;
}

static double clamp_to_range(const Field *field, int component, double number) {
    double min = 0, max = 0;
    field_range(field, component, &min, &max);
    return clamp(number, min, max);
}

void key_at(const Key *key, const Field *field, Moment moment, double value[MAX_COMPONENTS]) {
    memmove(value, key->value, sizeof key->value);
    for (const Formula *formula = key->formulas; formula; formula = formula->next) {
        const Vector result = expression_value(&formula->expression, read_source, &moment);
        for (int i = 0; i < formula->count; i++)
            value[formula->first + i] = clamp_to_range(field, formula->first + i, result.parts[i]);
    }
}

// Only a tween's second key can be at the clip's end, and it never comes before the first.
static double key_time(const Key *key, double clip_end) {
    return isinf(key->time) ? most(clip_end, key[-1].time) : key->time;
}

static double break_time(const double *time, double clip_end) {
    return isinf(*time) ? most(clip_end, time[-1]) : *time;
}

// The number of keys, or else of the lag's breaks, whose time has come.
static int count_passed(const Track *track, bool of_breaks, Moment moment) {
    int low = 0, high = of_breaks ? track->lag.break_count : track->key_count;
    while (low < high) {
        const int middle = (low + high) / 2;
        const double time = of_breaks ? break_time(&track->lag.breaks[middle], moment.clip_end)
                                      : key_time(&track->keys[middle], moment.clip_end);
        if (time <= moment.time + SAME_TIME)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// A param that was `transparent` may since have been given a colour.
static bool lacks_hue(const Key *key, const double *color) {
    return key->lacks_hue && color[HUE_COMPONENTS] == 0;
}

static void mix(const Field *field, const double *from, const double *to, double t, double *value) {
    if (field->kind != FIELD_ROTATION) {
        for (int i = 0; i < MAX_COMPONENTS; i++)
            value[i] = from[i] + (to[i] - from[i]) * t;
        return;
    }
    Rotation a, b;
    memcpy(&a, from, sizeof a);
    memcpy(&b, to, sizeof b);
    const Rotation between = {quat_slerp(rotation_quat(a), rotation_quat(b), t), 0};
    memcpy(value, &between, sizeof between);
}

// Returns whether the value is that of a key that lacks a hue.
static bool keys_at(const Track *track, Moment moment, double *value) {
    const int passed = count_passed(track, false, moment);
    const Key *key = &track->keys[max_int(passed - 1, 0)];
    key_at(key, &track->field, moment, value);
    const bool from_lacks_hue = lacks_hue(key, value);
    if (passed == 0 || passed == track->key_count)
        return from_lacks_hue;
    const Key *next = key + 1;
    double from[MAX_COMPONENTS], to[MAX_COMPONENTS];
    memcpy(from, value, sizeof from);
    key_at(next, &track->field, moment, to);
    const bool to_lacks_hue = lacks_hue(next, to);
    const double t = ease_at(&key->ease, (moment.time - key->time) /
                                             (key_time(next, moment.clip_end) - key->time));
    if (from_lacks_hue && (to_lacks_hue || t == 0))
        return true;
    mix(&track->field, from, to, t, value);
    if (from_lacks_hue || to_lacks_hue)
        memcpy(value, from_lacks_hue ? to : from, HUE_COMPONENTS * sizeof *value);
    return false;
}

// In a mean of colours, those that lack a hue take the mean hue of the others.
typedef struct Hues {
    double sum[HUE_COMPONENTS], weight; // of the others
    double lacking;                     // the weight of the rest
} Hues;

static void add_hue(Hues *hues, const double *color, bool has_none, double weight) {
    if (has_none) {
        hues->lacking += weight;
        return;
    }
    // An ease that swings back has negative weights, which must not cancel the others.
    hues->weight += fabs(weight);
    for (int i = 0; i < HUE_COMPONENTS; i++)
        hues->sum[i] += fabs(weight) * color[i];
}

static void lend_hue(const Hues *hues, double *mean) {
    for (int i = 0; hues->lacking != 0 && hues->weight > 0 && i < HUE_COMPONENTS; i++)
        mean[i] += hues->lacking * hues->sum[i] / hues->weight;
}

// Rotations can be averaged only as quaternions, on the same side as `near`.
static void make_summable(const Track *track, const double *near, double *value) {
    if (track->field.kind != FIELD_ROTATION)
        return;
    const Quat q = rotation_quat((Rotation){{value[0], value[1], value[2], value[3]}, value[4]});
    const double side =
        near && quat_dot(q, (Quat){near[0], near[1], near[2], near[3]}) < 0 ? -1 : 1;
    memcpy(value, &(Rotation){{side * q.x, side * q.y, side * q.z, side * q.w}, 0},
           sizeof(Rotation));
}

// The mean of the keys over the last `duration`, weighted by the slope of the ease, so that a
// step becomes exactly that ease. The sum is cut at each key, where the value may jump.
static void lagging_at(const Track *track, Moment now, double *value) {
    enum { SLICES = 32 };
    const Lag *lag = &track->lag;
    int next_key = count_passed(track, true, now) - 1;
    keys_at(track, now, value);
    make_summable(track, NULL, value);
    double before[MAX_COMPONENTS];
    memcpy(before, value, sizeof before);
    Hues hues = {0};
    for (double age = 0; age < 1;) {
        double until = least(age + 1.0 / SLICES, 1);
        if (next_key >= 0) {
            const double key_age =
                (now.time - break_time(&lag->breaks[next_key], now.clip_end)) / lag->duration;
            next_key -= key_age <= until;
            until = clamp(key_age, age, until);
        }
        double sample[MAX_COMPONENTS];
        Moment then = now;
        then.time -= lag->duration * (age + until) / 2;
        const bool has_no_hue = keys_at(track, then, sample);
        make_summable(track, before, sample);
        const double weight = ease_at(&lag->ease, until) - ease_at(&lag->ease, age);
        for (int i = 0; i < MAX_COMPONENTS; i++)
            value[i] += weight * (sample[i] - before[i]);
        add_hue(&hues, sample, has_no_hue, weight);
        age = until;
    }
    lend_hue(&hues, value);
}

void track_at(const Track *track, Moment moment, double value[MAX_COMPONENTS]) {
    moment.time -= track->lag.delay;
    if (track->lag.duration > 0)
        lagging_at(track, moment, value);
    else
        keys_at(track, moment, value);
    for (int i = 0; i < field_components(&track->field); i++)
        value[i] =
            clamp_to_range(&track->field, i,
                           track->field.kind == FIELD_INTEGER ? floor(value[i] + 0.5) : value[i]);
}

void track_span(const Track *track, Moment moment, double *from, double *to) {
    const Lag *lag = &track->lag;
    moment.time -= lag->delay;
    const int passed = count_passed(track, true, moment);
    if (passed > 0)
        *from = most(*from, lag->delay + break_time(&lag->breaks[passed - 1], moment.clip_end));
    if (passed < lag->break_count)
        *to = least(*to, lag->delay + break_time(&lag->breaks[passed], moment.clip_end));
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
