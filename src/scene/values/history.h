// Sums over the past of a leader with many keys, so that a follower need not visit each of them.
//
// The gaps between its breaks are grouped into stretches, those in pairs, and so on. Each keeps the
// Chebyshev moments of the leader's values. Where a follower's ease is a polynomial over a stretch,
// to about the last digits, these give that stretch's whole part of the mean.
#pragma once

#include "scene/values/track.h"

// A colour's samples use this spare component for whether they lack a hue.
enum { LACKING_COMPONENT = HUE_COMPONENTS + 1 };

typedef struct KeyHistory {
    Track leader;
    const Source *const *sources; // all that it depends on; a new value for one makes this void
    int source_count;
    const struct Summary *summary; // NULL until it is summed up
    struct KeyHistory *next;       // for the reader
} KeyHistory;

// What some gaps in a row add to a follower's mean.
typedef struct PartialSum {
    int gaps;
    double weight;
    FieldValue sum; // of each gap's value times its weight
} PartialSum;

// A follower gains by a history only if its duration is longer than this.
double history_least_duration(const Lag *lag);
// Any moment of the clip will do. Returns false when out of memory.
bool history_sum_up(KeyHistory *history, Moment moment, Arena *arena);
// Whether it can be used at that moment. It may be NULL.
bool history_holds(const KeyHistory *history, Moment moment);
// Over as many gaps before the break `last` as can be taken at once, which may be none. `latest` is
// the leader's value now.
bool history_partial_sum(const Lag *lag, Moment now, const FieldValue *latest, int last,
                         PartialSum *partial);
