#include "values/follower.h"

#include "values/history.h"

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

static void lend_hue(const Hues *hues, double *mean) {
    for (int i = 0; hues->lacking != 0 && hues->weight > 0 && i < HUE_COMPONENTS; i++)
        mean[i] += hues->lacking * hues->sum[i] / hues->weight;
}

// Rotations can be averaged only as quaternions, on the same side.
FieldValue summable_at(const Track *track, Moment moment, const FieldValue *near) {
    FieldValue sample = keys_at(track, moment);
    if (track->field.kind != FIELD_ROTATION)
        return sample;
    Rotation rotation, other = {0};
    memcpy(&rotation, sample.value, sizeof rotation);
    if (near)
        memcpy(&other, near->value, sizeof other);
    const Quat q = rotation_quat(rotation);
    const double side = quat_dot(q, other.parts) < 0 ? -1 : 1;
    rotation = (Rotation){{side * q.x, side * q.y, side * q.z, side * q.w}, 0};
    memcpy(sample.value, &rotation, sizeof rotation);
    return sample;
}

// It is added up from now into the past, as differences from the latest value.
typedef struct Mean {
    const Track *track;
    Moment now;
    FieldValue latest, sum;
    FieldValue later; // the sample before the next
    Hues hues;
} Mean;

static void add_change(Mean *mean, int component, Inexact change) {
    mean->sum.value[component] += change.value;
    mean->sum.doubts[component] +=
        change.doubt + (change.value != 0) * DBL_EPSILON * fabs(mean->sum.value[component]);
}

static void add_slice(Mean *mean, double age, double until) {
    const Lag *lag = &mean->track->lag;
    Moment then = mean->now;
    then.time -= lag->duration * (age + until) / 2;
    const FieldValue sample = summable_at(mean->track, then, &mean->latest);
    const double weight = ease_at(&lag->ease, until) - ease_at(&lag->ease, age);
    for (int i = 0; i < field_components(&mean->track->field); i++) {
        const double jump = fabs(sample.value[i] - mean->later.value[i]);
        add_change(
            mean, i,
            (Inexact){weight * (sample.value[i] - mean->latest.value[i]),
                      fabs(weight) * sample.doubts[i] + weight_doubt(lag, mean->now) * jump});
    }
    add_hue(&mean->hues, sample.value, sample.lacks_hue, weight);
    mean->later = sample;
}

static void add_leap(Mean *mean, const Leap *leap) {
    for (int i = 0; i < field_components(&mean->track->field); i++)
        add_change(mean, i,
                   (Inexact){leap->sum.value[i] - leap->weight * mean->latest.value[i],
                             leap->sum.doubts[i]});
    if (field_components(&mean->track->field) != LACKING_COMPONENT)
        return;
    // Its weights all have one sign.
    const double lacking = leap->sum.value[LACKING_COMPONENT];
    mean->hues.lacking += lacking;
    mean->hues.weight += fabs(leap->weight - lacking);
    for (int i = 0; i < HUE_COMPONENTS; i++)
        mean->hues.sum[i] += (leap->weight < 0 ? -1 : 1) * leap->sum.value[i];
}

// The sum is cut at each break, where the value may jump.
FieldValue follower_at(const Track *track, Moment now) {
    const Lag *lag = &track->lag;
    const FieldValue latest = summable_at(track, now, NULL);
    const bool may_leap = history_holds(lag->history, now);
    Mean mean = {track, now, latest, latest, .later = latest};
    int next = breaks_passed(track, now) - 1;
    for (double age = 0; age < 1;) {
        const double slice_end = least(age + 1.0 / FOLLOWER_SLICES, 1),
                     next_age = next >= 0 ? break_age(lag, next, now) : HUGE_VAL,
                     until = clamp(next_age, age, slice_end);
        const bool is_at_break = until == next_age;
        add_slice(&mean, age, until);
        age = until;
        for (Leap leap; may_leap && is_at_break && history_leap(lag, now, &latest, next, &leap);) {
            add_leap(&mean, &leap);
            next -= leap.gaps;
            age = break_age(lag, next, now);
        }
        next -= next_age <= slice_end;
    }
    lend_hue(&mean.hues, mean.sum.value);
    return mean.sum;
}
