#include "draw/layers/godot/nodes/range.h"

#include "base/exact.h"

// Godot takes a step in decimals, so that a half is a half.
static void settle(Range *range) {
    const double nudge = 1e-9;
    double value = range->value;
    if (range->step > 0)
        value = range->min_value +
                floor((value - range->min_value) / range->step + 0.5 + nudge) * range->step;
    value = range->rounded ? round(value) : value;
    value = range->allow_greater ? value : min_double(value, range->max_value - range->page);
    range->value = range->allow_lesser ? value : max_double(value, range->min_value);
}

static bool is_exponential(const Range *range) {
    return range->exp_edit && range->min_value >= 0;
}

static double exponent_of(double value) {
    return value > 0 ? exact_log2(value) : 0;
}

double range_share(const Range *range) {
    const double low = range->min_value, high = range->max_value;
    if (fabs(high - low) < 1e-5 * max_double(fabs(high), 1))
        return 1;
    const double share = is_exponential(range) && range->value >= 0
                             ? (exponent_of(range->value) - exponent_of(low)) /
                                   (exponent_of(high) - exponent_of(low))
                             : (range->value - low) / (high - low);
    return clamp(share, range->allow_lesser ? -MAX_COORDINATE : 0,
                 range->allow_greater ? MAX_COORDINATE : 1);
}

double range_ratio(const Range *range) {
    return clamp(range_share(range), 0, 1);
}

void range_set_ratio(Range *range, double ratio) {
    const double low = range->min_value, high = range->max_value, rise = (high - low) * ratio;
    range->value =
        clamp(is_exponential(range)
                  ? exact_exp2(exponent_of(low) + (exponent_of(high) - exponent_of(low)) * ratio)
              : range->step > 0 ? low + round(rise / range->step) * range->step
                                : low + rise,
              low, high);
    settle(range);
}

static void follow_value(Object *object, const Property *property) {
    Range *range = (Range *)object;
    range->max_value = max_double(range->max_value, range->min_value);
    range->page = clamp(range->page, 0, range->max_value - range->min_value);
    if (property->offset == offsetof(Range, ratio))
        range_set_ratio(range, range->ratio);
    else
        settle(range);
}

static void start_range(Object *object) {
    ((Control *)object)->size_flags[1] = 0;
}

static const Property RANGE_PROPERTIES[] = {
    {PROPERTY(Range, min_value, NUMBER), .changed = follow_value},
    {PROPERTY(Range, max_value, NUMBER), .initial = {100}, .changed = follow_value},
    {PROPERTY(Range, step, NUMBER), .initial = {0.01}},
    {PROPERTY(Range, page, NUMBER), .changed = follow_value},
    {PROPERTY(Range, value, NUMBER), .changed = follow_value},
    {PROPERTY(Range, ratio, NUMBER), .changed = follow_value},
    {PROPERTY(Range, exp_edit, BOOL)},
    {PROPERTY(Range, rounded, BOOL)},
    {PROPERTY(Range, allow_greater, BOOL)},
    {PROPERTY(Range, allow_lesser, BOOL)},
};
const GodotClass RANGE_CLASS = {CLASS("Range", CONTROL_CLASS, Range), PROPERTIES(RANGE_PROPERTIES),
                                .start = start_range};
