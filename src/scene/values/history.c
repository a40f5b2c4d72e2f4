#include "scene/values/history.h"

#include "base/exact.h"
#include "scene/values/follower.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHORTEST_STRETCH = 16, // gaps
    TERMS = 12,
    CROWD = 128, // fewer breaks than this are as quickly visited one by one
};
// Of a polynomial in place of an ease, which runs from 0 to 1.
static const double TOLERANCE = 1e-12;

typedef struct Stretch {
    double moments[MAX_COMPONENTS][TERMS];
    double widest_gap;
    FieldValue first;
    double radius; // no other value is farther from the first
    double variation,
        error_bound; // of the values: how far they travel, and the most of their error bounds
} Stretch;

typedef struct Summary {
    double basis[TERMS][TERMS]; // each Chebyshev polynomial at each of the points from 1 to -1
    int components;
    Stretch stretches[];
} Summary;

// Each lies between its two halves, as in the in-order walk of a tree.
static int stretch_index(int first, int gaps) {
    return (2 * first + gaps) / SHORTEST_STRETCH - 1;
}

double history_least_duration(const Lag *lag) {
    double shortest = HUGE_VAL;
    for (int i = CROWD; i < lag->break_count; i++)
        shortest = min_double(shortest, lag->breaks[i] - lag->breaks[i - CROWD]);
    return shortest;
}

static void chebyshev(double x, double terms[TERMS]) {
    terms[0] = 1;
    terms[1] = x;
    for (int k = 2; k < TERMS; k++)
        terms[k] = 2 * x * terms[k - 1] - terms[k - 2];
}

static double distance(const FieldValue *a, const FieldValue *b, int components) {
    double sum = 0;
    for (int i = 0; i < components; i++)
        sum += fabs(a->value[i] - b->value[i]);
    return sum;
}

// The time runs from 1 at its start to -1 at its end.
static void sum_up_stretch(const Lag *lag, double clip_end, const FieldValue *samples,
                           int components, int first, int gaps, Stretch *stretch) {
    const double start = break_time(lag, first, clip_end),
                 length = break_time(lag, first + gaps, clip_end) - start;
    double before[TERMS], after[TERMS];
    chebyshev(1, before);
    stretch->first = samples[first];
    for (int gap = first; gap < first + gaps && length > 0; gap++) {
        const FieldValue *sample = &samples[gap];
        const double end = break_time(lag, gap + 1, clip_end);
        chebyshev(1 - 2 * (end - start) / length, after);
        for (int i = 0; i < components; i++) {
            for (int k = 0; k < TERMS; k++)
                stretch->moments[i][k] += sample->value[i] * (before[k] - after[k]);
            stretch->error_bound = max_double(stretch->error_bound, sample->error_bounds[i]);
        }
        memcpy(before, after, sizeof before);
        stretch->widest_gap = max_double(stretch->widest_gap, end - break_time(lag, gap, clip_end));
        stretch->radius =
            max_double(stretch->radius, distance(sample, &stretch->first, components));
        stretch->variation += distance(sample, sample - (gap > first), components);
    }
}

bool history_sum_up(KeyHistory *history, Moment moment, Arena *arena) {
    const Track *leader = &history->leader;
    const Lag *lag = &leader->lag;
    const int gaps = lag->break_count - 1;
    Summary *summary = arena_alloc(
        arena, 1, sizeof *summary + 2 * (size_t)(gaps / SHORTEST_STRETCH) * sizeof(Stretch));
    FieldValue *samples = summary ? calloc((size_t)gaps, sizeof *samples) : NULL;
    if (!samples)
        return false;
    for (int point = 0; point < TERMS; point++)
        chebyshev(exact_cos(point / (2.0 * (TERMS - 1))), summary->basis[point]);
    summary->components = field_components(&leader->field);
    KeyInterval leg = {0};
    for (int gap = 0; gap < gaps; gap++) {
        moment.time =
            (break_time(lag, gap, moment.clip_end) + break_time(lag, gap + 1, moment.clip_end)) / 2;
        keys_at(leader, moment, &leg, &samples[gap]);
        make_summable(leader, gap > 0 ? &samples[gap - 1] : NULL, &samples[gap]);
        if (samples[gap].lacks_hue) {
            samples[gap].value[LACKING_COMPONENT] = 1;
            summary->components = LACKING_COMPONENT + 1;
        }
    }
    for (int size = SHORTEST_STRETCH; size <= gaps; size *= 2)
        for (int first = 0; first + size <= gaps; first += size)
            sum_up_stretch(lag, moment.clip_end, samples, summary->components, first, size,
                           &summary->stretches[stretch_index(first, size)]);
    free(samples);
    history->summary = summary;
    return true;
}

bool history_holds(const KeyHistory *history, Moment moment) {
    if (!history || !history->summary || !moment.source_caches)
        return false;
    for (int i = 0; i < history->source_count; i++)
        if (moment.source_caches[history->sources[i]->index].is_pinned)
            return false;
    return true;
}

// Returns false unless it is smooth between the two ages, and does not turn back.
static bool fit_ease(const Summary *summary, const Ease *ease, double oldest, double youngest,
                     double terms[TERMS], double *rise) {
    double values[TERMS], travel = 0;
    for (int point = 0; point < TERMS; point++) {
        const double share = (1 + summary->basis[point][1]) / 2;
        values[point] = ease_at(ease, youngest + (oldest - youngest) * share);
        travel += fabs(values[point] - values[max_int(point - 1, 0)]);
    }
    *rise = values[0] - values[TERMS - 1];
    memset(terms, 0, TERMS * sizeof *terms);
    for (int point = 0; point < TERMS; point++) {
        const double weight = (point == 0 || point == TERMS - 1 ? 1.0 : 2.0) / (TERMS - 1);
        for (int k = 0; k < TERMS; k++)
            terms[k] += weight * values[point] * summary->basis[point][k];
    }
    terms[TERMS - 1] /= 2; // so would the first be, but it has no moment
    return fabs(terms[TERMS - 1]) + fabs(terms[TERMS - 2]) + travel - fabs(*rise) <= TOLERANCE;
}

// 1 or -1 brings all of a stretch's rotations to the side of the latest. 0 if neither does.
static double side_of(const Stretch *stretch, const FieldValue *latest) {
    double dot = 0;
    for (int i = 0; i < VECTOR_SIZE; i++)
        dot += stretch->first.value[i] * latest->value[i];
    return (dot > stretch->radius) - (dot < -stretch->radius);
}

static bool sum_over_stretch(const Lag *lag, Moment now, const FieldValue *latest, int last,
                             PartialSum *partial) {
    const Summary *summary = lag->history->summary;
    const Stretch *stretch =
        &summary->stretches[stretch_index(last - partial->gaps, partial->gaps)];
    const double oldest = break_age(lag, last - partial->gaps, now),
                 side = lag->history->leader.field.kind == FIELD_ROTATION ? side_of(stretch, latest)
                                                                          : 1;
    double terms[TERMS];
    if (oldest >= 1 || side == 0 || stretch->widest_gap > lag->duration / FOLLOWER_SLICES ||
        !fit_ease(summary, &lag->ease, oldest, break_age(lag, last, now), terms, &partial->weight))
        return false;
    partial->sum = (FieldValue){0};
    for (int i = 0; i < summary->components; i++) {
        for (int k = 1; k < TERMS; k++)
            partial->sum.value[i] += side * terms[k] * stretch->moments[i][k];
        partial->sum.error_bounds[i] =
            fabs(partial->weight) * stretch->error_bound +
            weight_error_bound(lag, now) * stretch->variation +
            TOLERANCE * (fabs(stretch->first.value[i]) + stretch->radius);
    }
    return true;
}

bool history_partial_sum(const Lag *lag, Moment now, const FieldValue *latest, int last,
                         PartialSum *partial) {
    // The longest stretch that ends at a break has as many gaps as that break's lowest bit says.
    for (partial->gaps = last & -last; partial->gaps >= SHORTEST_STRETCH; partial->gaps /= 2)
        if (sum_over_stretch(lag, now, latest, last, partial))
            return true;
    return false;
}
