#include "draw/kernel/gradient.h"

static const Field STOP_FIELDS[] = {
    {FIELD(Stop, color, COLOR, "Its colour."), .flags = REQUIRED},
    {FIELD(Stop, at, NUMBER, "Its place. By default the stops are evenly spaced."), UNIT,
     .flags = OPTIONAL},
};
const FieldTable STOP_TABLE = {
    TABLE("stop", Stop, STOP_FIELDS, "One colour of a gradient. A bare colour will do."),
    .has_shorthand = true};

double stop_place(const List *gradient, int index) {
    const double at = LIST_ITEMS(gradient, Stop)[index].at;
    return is_given(at) ? at : index == 0 ? 0 : (double)index / (gradient->count - 1);
}

int gradient_ramps(const List *gradient, double length, double narrowest, bool is_linear,
                   Ramp *ramps) {
    const Stop *stops = LIST_ITEMS(gradient, Stop);
    double from = gradient->count > 0 ? stop_place(gradient, 0) * length : 0;
    for (int i = 1; i < gradient->count; i++) {
        const double to = max_double(stop_place(gradient, i) * length, from),
                     width = max_double(to - from, narrowest);
        const PremulColor a = premul_of(stops[i - 1].color, is_linear),
                          b = premul_of(stops[i].color, is_linear);
        ramps[i - 1] = (Ramp){(float)((from + to - width) / 2),
                              (float)(1 / width),
                              {b.r - a.r, b.g - a.g, b.b - a.b, b.a - a.a}};
        from = to;
    }
    return max_int(gradient->count - 1, 0);
}
