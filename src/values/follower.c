#include "values/follower.h"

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

// The sum is cut at each key, where the value may jump.
Sample follower_at(const Track *track, Moment now) {
    enum { SLICES = 32 };
    const Lag *lag = &track->lag;
    const int count = field_components(&track->field);
    const double weight_doubt = ease_doubt(&lag->ease, 2 * time_doubt(now) / lag->duration);
    int next_key = breaks_passed(track, now) - 1;
    Sample mean = keys_at(track, now);
    make_summable(track, NULL, mean.value);
    const Sample latest = mean;
    Sample later = latest;
    Hues hues = {0};
    for (double age = 0; age < 1;) {
        double until = least(age + 1.0 / SLICES, 1);
        if (next_key >= 0) {
            const double key_age =
                (now.time - break_time(lag, next_key, now.clip_end)) / lag->duration;
            next_key -= key_age <= until;
            until = clamp(key_age, age, until);
        }
        Moment then = now;
        then.time -= lag->duration * (age + until) / 2;
        Sample sample = keys_at(track, then);
        make_summable(track, latest.value, sample.value);
        const double weight = ease_at(&lag->ease, until) - ease_at(&lag->ease, age);
        for (int i = 0; i < count; i++) {
            const double change = weight * (sample.value[i] - latest.value[i]);
            mean.value[i] += change;
            mean.doubts[i] += fabs(weight) * sample.doubts[i] +
                              weight_doubt * fabs(sample.value[i] - later.value[i]) +
                              (change != 0) * DBL_EPSILON * fabs(mean.value[i]);
        }
        add_hue(&hues, sample.value, sample.lacks_hue, weight);
        later = sample;
        age = until;
    }
    lend_hue(&hues, mean.value);
    return mean;
}
