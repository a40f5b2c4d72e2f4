#include "jobs/atlas/wipes/curves.h"

typedef struct KnownCurve {
    int curve;
    int halfway, length; // in steps
} KnownCurve;

enum { MOST_TRIED = 1024 }; // curves, for one pixel

static double share_at(const Knot *knot, int step) {
    Knot last = {0};
    while (step > knot->step && knot->share < FULL_SHARE)
        last = *knot++;
    return last.share + (knot->share - last.share) *
                            clamp((double)(step - last.step) / (knot->step - last.step), 0, 1);
}

double curve_table_share(const CurveTable *table, PixelChange change, int step) {
    return share_at(curve_at(table, change.curve)->knots, step - change.start);
}

static int halfway_of(const Knot *knot) {
    const int half = FULL_SHARE / 2;
    Knot last = {0};
    while (knot->share < half)
        last = *knot++;
    return last.step +
           ceil_div((half - last.share) * (knot->step - last.step), knot->share - last.share);
}

// Gives its place among the recent ones.
static int add_curve(CurveTable *table, const Curve *curve) {
    const KnownCurve known = {BUFFER_COUNT(&table->curves, Curve), halfway_of(curve->knots),
                              curve->knots[curve->count - 1].step};
    buffer_add(&table->curves, curve, sizeof *curve);
    buffer_truncate(&table->recent,
                    (size_t)min_int(BUFFER_COUNT(&table->recent, KnownCurve), MOST_TRIED - 1) *
                        sizeof known);
    buffer_add(&table->recent, &known, sizeof known);
    table->knot_count += curve->count;
    return BUFFER_COUNT(&table->recent, KnownCurve) - 1;
}

void curve_table_start(CurveTable *table, int steps) {
    add_curve(table, &(Curve){{{steps, FULL_SHARE}}, 1});
}

// Either end of a hold is a gate that the curve must pass. They count from 0, two for each hold.
static int step_of_gate(const Hold *holds, int gate) {
    return gate % 2 == 0 ? holds[gate / 2].from : holds[gate / 2].to;
}

// Moves `knot` to the farthest gate that a straight line reaches, and gives the next. The line
// keeps `margin`, a share of each gate's height, from its top and bottom.
static int draw_straight(const Hold *holds, int gate, int last_gate, double margin, Knot *knot) {
    const Knot start = *knot;
    double flattest = -HUGE_VAL, steepest = HUGE_VAL;
    for (; gate <= last_gate; gate++) {
        const ShareRange range =
            gate < last_gate ? holds[gate / 2].shares : (ShareRange){FULL_SHARE, FULL_SHARE};
        const int run = step_of_gate(holds, gate) - start.step;
        if (run == 0)
            continue;
        const double spare = margin * (range.high - range.low);
        flattest =
            max_double(flattest, (range.low + (range.low > 0 ? spare : 0) - start.share) / run);
        steepest = min_double(
            steepest, (range.high - (range.high < FULL_SHARE ? spare : 0) - start.share) / run);
        if (flattest > steepest)
            break;
        const double slope =
            clamp(((range.low + range.high) / 2.0 - start.share) / run, flattest, steepest);
        *knot = (Knot){start.step + run, min_int((int)(start.share + slope * run + 0.5),
                                                 FULL_SHARE - (gate < last_gate))};
    }
    return gate;
}

// Its steps count from the end of the first hold.
static bool fit_curve(const Hold *holds, int count, double margin, Curve *curve) {
    *curve = (Curve){0};
    Knot knot = {holds->to, 0};
    for (int gate = 2; knot.share < FULL_SHARE; curve->count++) {
        if (curve->count == MAX_CURVE_KNOTS)
            return false;
        gate = draw_straight(holds, gate, 2 * (count - 1), margin, &knot);
        curve->knots[curve->count] = (Knot){knot.step - holds->to, knot.share};
    }
    return true;
}

static bool allows(const Hold *hold, double share) {
    return share >= hold->shares.low && share <= hold->shares.high;
}

// Most that fail do so near `first`.
static bool passes_all(const Curve *curve, int start, const Hold *holds, int count, int first) {
    for (int i = 0; i < count; i++) {
        const Hold *hold = &holds[(first + i) % count];
        const int from = hold->from - start, to = hold->to - start;
        if (!allows(hold, share_at(curve->knots, from)) ||
            (to > from && !allows(hold, share_at(curve->knots, to))))
            return false;
        for (const Knot *knot = curve->knots; to > from && knot < curve->knots + curve->count;
             knot++)
            if (knot->step > from && knot->step < to && !allows(hold, knot->share))
                return false;
        if (from < 0 && to > 0 && !allows(hold, 0))
            return false;
    }
    return true;
}

// Its place among the recent ones, or -1. `halfway` is the step at which the pixel is.
static int find_curve(const CurveTable *table, const Hold *holds, int count, int halfway,
                      int *start) {
    static const int shifts[] = {0, -1, 1};
    const KnownCurve *known = BUFFER_ITEMS(&table->recent, KnownCurve);
    int middle = 0;
    while (holds[middle].to < halfway - 1)
        middle++;
    for (int i = 0; i < BUFFER_COUNT(&table->recent, KnownCurve); i++) {
        for (int k = 0; k < COUNT_OF(shifts); k++) {
            *start = halfway - known[i].halfway + shifts[k];
            if (*start >= 0 && *start + known[i].length <= holds[count - 1].to &&
                passes_all(curve_at(table, known[i].curve), *start, holds, count, middle))
                return i;
        }
    }
    return -1;
}

bool curve_table_fit(CurveTable *table, const Hold *holds, int count, PixelChange *change) {
    const double margin = 0.25; // a curve through the middle suits more other pixels
    Curve own;
    if (table->curves.failed || table->recent.failed ||
        !(fit_curve(holds, count, margin, &own) || fit_curve(holds, count, 0, &own)))
        return false;
    int place = find_curve(table, holds, count, holds->to + halfway_of(own.knots), &change->start);
    if (place < 0) {
        place = add_curve(table, &own);
        change->start = holds->to;
    }
    if (table->curves.failed || table->recent.failed)
        return false;
    KnownCurve *recent = BUFFER_ITEMS(&table->recent, KnownCurve);
    const KnownCurve chosen = recent[place];
    memmove(recent + 1, recent, (size_t)place * sizeof *recent);
    *recent = chosen;
    change->curve = chosen.curve;
    return true;
}

void curve_table_free(CurveTable *table) {
    buffer_free(&table->curves);
    buffer_free(&table->recent);
}
