// A follower: the mean of its keys over the last `duration`, weighted by the slope of its ease, so
// that a step becomes exactly that ease.
#pragma once

#include "values/track.h"

// It takes one sample for each gap between breaks, and more where that is longer than a slice.
enum { FOLLOWER_SLICES = 32 };

// How long ago it was, as a share of the duration.
static inline double break_age(const Lag *lag, int index, Moment now) {
    return (now.time - break_time(lag, index, now.clip_end)) / lag->duration;
}
static inline double weight_doubt(const Lag *lag, Moment now) {
    return ease_doubt(&lag->ease, 2 * time_doubt(now) / lag->duration);
}

// What the keys give, in a form that can be averaged with `near`, which may be NULL.
FieldValue summable_at(const Track *track, Moment moment, const FieldValue *near);
// `now` is already late by the delay.
FieldValue follower_at(const Track *track, Moment now);
