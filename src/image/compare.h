// How two pictures differ. All four channels count, even under an alpha of 0.
#pragma once

#include "base/json_writer.h"
#include "image/picture.h"

typedef struct Leeway {
    int levels;     // a channel may differ by this much
    int64_t pixels; // and this many pixels by more
} Leeway;

typedef struct Difference {
    int widths[2], heights[2];
    int64_t pixels; // beyond the leeway's levels, or in one picture only
    Box box;        // of those
    int largest;    // in any channel, within the leeway or not
    int worst_x, worst_y;
    uint32_t worst[2]; // the two pixels there
    bool in_color, in_alpha, is_visible;
    bool passes;
} Difference;

static inline bool sizes_differ(const Difference *d) {
    return d->widths[0] != d->widths[1] || d->heights[0] != d->heights[1];
}

Difference compare_pictures(const Picture *a, const Picture *b, Leeway leeway);
// `a` in pale grey, with differences of colour in red and those of alpha alone in blue.
bool draw_difference(const Picture *a, const Picture *b, Leeway leeway, Picture *result,
                     arc_error *error);
void describe_difference(const Difference *difference, Buffer *out);
// Adds members to an open object.
void add_difference_json(const Difference *difference, JsonWriter *json);
