// A follower: the mean of its keys over the last `duration`, weighted by the slope of its ease, so
// that a step becomes exactly that ease.
#pragma once

#include "scene/values/track.h"

// It takes one sample for each gap between breaks, and more where that is longer than a slice.
enum { FOLLOWER_SLICES = 32 };

// How long ago it was, as a share of the duration.
static inline double break_age(const Lag *lag, int index, Moment now) {
    return (now.time - break_time(lag, index, now.clip_end)) / lag->duration;
}
static inline double weight_error_bound(const Lag *lag, Moment now) {
    return ease_error_bound(&lag->ease, 2 * time_error_bound(now) / lag->duration);
}

// Brings what the keys give into a form that can be averaged with `near`, which may be NULL.
void make_summable(const Track *track, const FieldValue *near, FieldValue *sample);
// `now` is already late by the delay.
FieldValue follower_at(const Track *track, Moment now);
