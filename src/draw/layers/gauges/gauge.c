#include "draw/layers/gauges/gauge.h"

#define UP_TO_CAPACITY " Its limit and default are the `capacity` of a ring, and 1 on a bar."

static const Field FIELDS[] = {
    {FIELD(Gauge, amount, NUMBER, "How full it is." UP_TO_CAPACITY), .initial = {1}, UNIT,
     .flags = NARROW | ALWAYS_IN_PREVIEW, .ceiling = "capacity"},
    {FIELD(Gauge, target, NUMBER,
           "From here up to `amount` it has `target_color`: what is being lost." UP_TO_CAPACITY),
     .initial = {1}, UNIT, .flags = NARROW | ALWAYS_IN_PREVIEW, .ceiling = "capacity"},
    {FIELD(Gauge, color, COLOR, "Of the filled part."), RGBA(0xffffffffU),
     .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Gauge, target_color, COLOR, "Of the part between `target` and `amount`."),
     RGBA(0xffffffffU), .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Gauge, track_color, COLOR, "Of the empty part."), RGBA(0x00000033U),
     .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Gauge, gradient, LIST, "Colours in place of `color`, from empty to full."),
     .table = &STOP_TABLE, .max = MAX_STOPS, .excludes = "color"},
    {FIELD(Gauge, gradient_mode, CHOICE,
           "`along` lays the gradient along the gauge; `value` picks one colour by `amount`."),
     CHOICES("along", "value")},
    {FIELD(Gauge, fill, CHOICE, "Where the filled part grows from."),
     CHOICES("start", "center", "both_ends")},
    {FIELD(Gauge, segments, INTEGER, "The number of equal pieces."), .initial = {1}, RANGE(1, 1000),
     .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Gauge, gap, NUMBER, "Pixels between segments, up to three quarters of what each has."),
     .initial = {2}, NON_NEGATIVE},
    {FIELD(Gauge, cap, CHOICE,
           "The ends of the track, its segments and the filled part. Round ones stay inside the "
           "length they mark."),
     CHOICES("butt", "round")},
    {FIELD(Gauge, outline, NUMBER, "The width of a line around the track, outside it, in pixels."),
     NON_NEGATIVE, .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Gauge, outline_color, COLOR, "Of that line."), RGBA(0x000000ffU)},
    {FIELD(Gauge, glow, NUMBER, "How far a soft glow reaches around the filled part, in pixels."),
     NON_NEGATIVE, .flags = ALWAYS_IN_PREVIEW},
    {FIELD(Gauge, glow_color, COLOR, "Of the glow. By default that of the part beside it."),
     .flags = OPTIONAL},
};
const FieldTable GAUGE_TABLE = {TABLE("gauge", Gauge, FIELDS, "What rings and bars share."),
                                .base = &LAYER_TABLE};

bool gauge_is_styled(const Gauge *gauge) {
    return gauge->segments > 1 || gauge->cap != CAP_BUTT || gauge->fill != FILL_START ||
           gauge->gradient.count > 0 || gauge_margin(gauge) > 0;
}
