#include "scene/values/follower.h"

#include "scene/values/history.h"

#include <string.h>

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

static void fill_in_hue(const Hues *hues, double *mean) {
    for (int i = 0; hues->lacking != 0 && hues->weight > 0 && i < HUE_COMPONENTS; i++)
        mean[i] += hues->lacking * hues->sum[i] / hues->weight;
}

// Rotations can be averaged only as quaternions, on the same side.
void make_summable(const Track *track, const FieldValue *near, FieldValue *sample) {
    if (track->field.kind != FIELD_ROTATION)
        return;
    Rotation rotation, other = {0};
    memcpy(&rotation, sample->value, sizeof rotation);
    if (near)
        memcpy(&other, near->value, sizeof other);
    const Quat q = rotation_quat(rotation);
    const double side = quat_dot(q, other.parts) < 0 ? -1 : 1;
    rotation = (Rotation){{side * q.x, side * q.y, side * q.z, side * q.w}, 0};
    memcpy(sample->value, &rotation, sizeof rotation);
}

// It is added up from now into the past, as differences from the latest value.
typedef struct RunningMean {
    const Track *track;
    Moment now;
    double weight_error_bound;
    double age, eased; // how far it has come, and the ease there
    FieldValue latest, sum;
    double later[MAX_COMPONENTS]; // the last sample that it took
    KeyInterval leg;
    Hues hues;
} RunningMean;

static void add_change(RunningMean *mean, int component, Inexact change) {
    mean->sum.value[component] += change.value;
    mean->sum.error_bounds[component] += change.error_bound;
    if (change.value != 0)
        mean->sum.error_bounds[component] += DBL_EPSILON * fabs(mean->sum.value[component]);
}

// Returns the weight of what it has passed.
static double move_back(RunningMean *mean, double age) {
    const double before = mean->eased;
    mean->age = age;
    mean->eased = ease_at(&mean->track->lag.ease, age);
    return mean->eased - before;
}

static void add_slice(RunningMean *mean, double until) {
    const Track *track = mean->track;
    Moment then = mean->now;
    then.time -= track->lag.duration * (mean->age + until) / 2;
    FieldValue sample;
    keys_at(track, then, &mean->leg, &sample);
    make_summable(track, &mean->latest, &sample);
    const double weight = move_back(mean, until);
    for (int i = 0, count = field_components(&track->field); i < count; i++) {
        const double jump = fabs(sample.value[i] - mean->later[i]);
        add_change(
            mean, i,
            (Inexact){weight * (sample.value[i] - mean->latest.value[i]),
                      fabs(weight) * sample.error_bounds[i] + mean->weight_error_bound * jump});
        mean->later[i] = sample.value[i];
    }
    add_hue(&mean->hues, sample.value, sample.lacks_hue, weight);
}

static void add_partial_sum(RunningMean *mean, const PartialSum *partial) {
    for (int i = 0; i < field_components(&mean->track->field); i++)
        add_change(mean, i,
                   (Inexact){partial->sum.value[i] - partial->weight * mean->latest.value[i],
                             partial->sum.error_bounds[i]});
    if (field_components(&mean->track->field) != LACKING_COMPONENT)
        return;
    // Its weights all have one sign.
    const double lacking = partial->sum.value[LACKING_COMPONENT];
    mean->hues.lacking += lacking;
    mean->hues.weight += fabs(partial->weight - lacking);
    for (int i = 0; i < HUE_COMPONENTS; i++)
        mean->hues.sum[i] += (partial->weight < 0 ? -1 : 1) * partial->sum.value[i];
}

// The sum is cut at each break, where the value may jump.
FieldValue follower_at(const Track *track, Moment now) {
    const Lag *lag = &track->lag;
    const bool has_history = history_holds(lag->history, now);
    RunningMean mean = {track, now, .weight_error_bound = weight_error_bound(lag, now)};
    keys_at(track, now, &mean.leg, &mean.latest);
    make_summable(track, NULL, &mean.latest);
    mean.sum = mean.latest;
    memcpy(mean.later, mean.latest.value, sizeof mean.later);
    for (int next = breaks_passed(track, now) - 1; mean.age < 1;) {
        const double slice_end = min_double(mean.age + 1.0 / FOLLOWER_SLICES, 1),
                     next_age = next >= 0 ? break_age(lag, next, now) : HUGE_VAL;
        add_slice(&mean, clamp(next_age, mean.age, slice_end));
        const bool is_at_break = mean.age == next_age;
        for (PartialSum partial; has_history && is_at_break &&
                                 history_partial_sum(lag, now, &mean.latest, next, &partial);) {
            add_partial_sum(&mean, &partial);
            next -= partial.gaps;
            move_back(&mean, break_age(lag, next, now));
        }
        next -= next_age <= slice_end;
    }
    fill_in_hue(&mean.hues, mean.sum.value);
    return mean.sum;
}
