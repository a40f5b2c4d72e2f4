#include "picture/compare/compare.h"

#include "picture/compare/moved_edge.h"

#include <string.h>

static uint8_t largest_gap(const uint8_t *a, const uint8_t *b, size_t size) {
    uint8_t largest = 0;
    for (size_t i = 0; i < size; i++) {
        const uint8_t gap = (uint8_t)((a[i] > b[i] ? a[i] : b[i]) - (a[i] < b[i] ? a[i] : b[i]));
        largest = gap > largest ? gap : largest;
    }
    return largest;
}

// Whether any channel differs by more than `levels`: in colour (the low bytes), and in alpha.
static uint32_t excess(uint32_t a, uint32_t b, uint32_t levels) {
    uint32_t over = 0;
    for (int c = 0; c < 4; c++)
        over |= (uint32_t)(channel_of(a, c) - channel_of(b, c) + levels > 2 * levels) << 8 * c;
    return over;
}

// Each pass over the part of a row is simple enough to be vectorised.
static void compare_span(const Picture *first, const Picture *second, Box span, uint32_t levels,
                         Difference *difference) {
    const uint32_t *a = picture_row(first, span.y0), *b = picture_row(second, span.y0);
    const int largest = largest_gap((const uint8_t *)(a + span.x0), (const uint8_t *)(b + span.x0),
                                    (size_t)box_width(span) * 4);
    if (largest > difference->largest) {
        int x = span.x0;
        while (!excess(a[x], b[x], (uint32_t)largest - 1))
            x++;
        difference->largest = largest;
        difference->worst_x = x;
        difference->worst_y = span.y0;
        difference->worst[0] = a[x];
        difference->worst[1] = b[x];
    }
    if ((uint32_t)largest <= levels)
        return;
    uint32_t count = 0, channels = 0, shown = 0;
    for (int x = span.x0; x < span.x1; x++) {
        const uint32_t over = excess(a[x], b[x], levels), counts = over != 0;
        count += counts;
        channels |= over;
        shown |= (a[x] | b[x]) & (0 - counts);
    }
    while (!excess(a[span.x0], b[span.x0], levels))
        span.x0++;
    while (!excess(a[span.x1 - 1], b[span.x1 - 1], levels))
        span.x1--;
    difference->pixels += count;
    difference->box = box_union(difference->box, span);
    difference->in_color |= (channels & 0xffffff) != 0;
    difference->in_alpha |= channels >> 24 != 0;
    difference->is_visible |= shown >> 24 != 0;
}

// Compares the spans between the pixels that are ignored or forgiven.
static void compare_row(EdgeMatcher *matcher, const Tolerance *tolerance, Box row,
                        Difference *difference) {
    const Picture *a = matcher->expected, *b = matcher->actual;
    const uint32_t levels = (uint32_t)matcher->levels;
    const bool may_ignore =
        tolerance->region_count + tolerance->mask_count > 0 || tolerance->forgives_edges;
    const int y = row.y0;
    for (int x = 0; may_ignore && x < row.x1; x++) {
        if (!excess(picture_row(a, y)[x], picture_row(b, y)[x], levels))
            continue;
        if (tolerance_ignores(tolerance, x, y))
            difference->ignored++;
        else if (tolerance->forgives_edges && is_moved_edge(matcher, x, y))
            difference->forgiven++;
        else
            continue;
        compare_span(a, b, (Box){row.x0, y, x, y + 1}, levels, difference);
        row.x0 = x + 1;
    }
    compare_span(a, b, row, levels, difference);
}

static Difference measure(const Picture *a, const Picture *b, const Tolerance *tolerance) {
    Difference difference = {.widths = {a->width, b->width}, .heights = {a->height, b->height}};
    const Box both = box_overlap(picture_box(a), picture_box(b)),
              either = box_union(picture_box(a), picture_box(b));
    EdgeMatcher matcher = {a, b, .levels = min_int(max_int(tolerance->levels, 0), 255)};
    for (int y = 0; y < both.y1; y++)
        if (memcmp(picture_row(a, y), picture_row(b, y), (size_t)both.x1 * 4) != 0)
            compare_row(&matcher, tolerance, (Box){0, y, both.x1, y + 1}, &difference);
    difference.pixels +=
        (int64_t)(picture_bytes(a) + picture_bytes(b)) / 4 - 2 * (int64_t)both.x1 * both.y1;
    difference.box = box_union(difference.box, box_union((Box){both.x1, 0, either.x1, either.y1},
                                                         (Box){0, both.y1, either.x1, either.y1}));
    difference.passes = !sizes_differ(&difference) && difference.pixels <= tolerance->pixels;
    if (!difference.passes && !sizes_differ(&difference))
        difference.capture_error =
            find_capture_error(a, b, tolerance, difference.worst_x, difference.worst_y);
    return difference;
}

Tolerance tolerance_for(const Picture *a, const Picture *b, const Tolerance *tolerance) {
    Tolerance own = *tolerance;
    if (own.forgives_edges) {
        own.forgives_edges = false;
        const Difference strictly = measure(a, b, &own);
        own.forgives_edges =
            !sizes_differ(&strictly) && !capture_error_is_shift(strictly.capture_error);
    }
    return own;
}

Difference compare_pictures(const Picture *a, const Picture *b, const Tolerance *tolerance) {
    const Tolerance own = tolerance_for(a, b, tolerance);
    Difference difference = measure(a, b, &own);
    difference.is_blind = difference.passes && tolerance_is_blind(tolerance, a->width, a->height);
    difference.passes &= !difference.is_blind;
    return difference;
}

static void add_pixel(Buffer *out, uint32_t pixel) {
    buffer_printf(out, "#%02x%02x%02x%02x", channel_of(pixel, 0), channel_of(pixel, 1),
                  channel_of(pixel, 2), pixel >> 24);
}

static void describe_pixels(const Difference *d, Buffer *out) {
    if (sizes_differ(d)) {
        buffer_printf(out, "the sizes differ: %dx%d and %dx%d", d->widths[0], d->heights[0],
                      d->widths[1], d->heights[1]);
        return;
    }
    if (d->is_blind) {
        buffer_add_text(
            out, "the ignored regions and masks leave nothing to compare: make them smaller");
        return;
    }
    if (d->pixels == 0) {
        buffer_printf(out, "no pixel differs");
        if (d->largest > 0)
            buffer_printf(out, " beyond the tolerance (the largest difference is %d)", d->largest);
        return;
    }
    const char *kind = !d->in_color     ? ", in alpha only"
                       : !d->is_visible ? ", only in colour hidden by alpha 0"
                       : d->in_alpha    ? ""
                                        : ", in colour only";
    buffer_printf(out,
                  "%lld pixel%s by up to %d level%s%s, in the %dx%d box at (%d, %d); at (%d, %d) ",
                  (long long)d->pixels, d->pixels == 1 ? " differs" : "s differ", d->largest,
                  plural(d->largest), kind, box_width(d->box), box_height(d->box), d->box.x0,
                  d->box.y0, d->worst_x, d->worst_y);
    add_pixel(out, d->worst[0]);
    buffer_add_text(out, " became ");
    add_pixel(out, d->worst[1]);
}

void describe_difference(const Difference *d, Buffer *out) {
    if (!capture_error_is_none(d->capture_error)) {
        buffer_add_text(out, "it is only ");
        describe_capture_error(d->capture_error, out);
        buffer_add_text(out, ": ");
    }
    describe_pixels(d, out);
    if (d->ignored > 0)
        buffer_printf(out, "; %lld ignored", (long long)d->ignored);
    if (d->forgiven > 0)
        buffer_printf(out, "; %lld forgiven on edges", (long long)d->forgiven);
}

static void add_capture_error_json(CaptureError capture_error, JsonWriter *json) {
    static const char *const sides[] = {
        [NEITHER] = NULL, [FIRST_PREMULTIPLIED] = "expected", [SECOND_PREMULTIPLIED] = "actual"};
    if (capture_error_is_none(capture_error)) {
        json_null(json, "only");
        return;
    }
    JsonWriter only = json_object(json, "only", ONE_LINE);
    json_boolean(&only, "flipped", capture_error.is_flipped);
    json_numbers(&only, "shift", (double[]){capture_error.x, capture_error.y}, 2);
    json_string(&only, "premultiplied", sides[capture_error.premultiplied]);
    json_close(&only);
}

void add_difference_json(const Difference *d, JsonWriter *json) {
    json_integer(json, "differing_pixels", d->pixels);
    json_integer(json, "max_difference", d->largest);
    json_boolean(json, "alpha_only", d->in_alpha && !d->in_color && !sizes_differ(d));
    json_boolean(json, "same_size", !sizes_differ(d));
    JsonWriter sizes = json_array(json, "sizes", ONE_LINE);
    for (int i = 0; i < COUNT_OF(d->widths); i++)
        json_numbers(&sizes, NULL, (double[]){d->widths[i], d->heights[i]}, 2);
    json_close(&sizes);
    json_integer(json, "ignored_pixels", d->ignored);
    json_integer(json, "forgiven_pixels", d->forgiven);
    add_capture_error_json(d->capture_error, json);
    if (d->pixels == 0) {
        json_null(json, "box");
        return;
    }
    JsonWriter box = json_object(json, "box", ONE_LINE);
    json_integer(&box, "x", d->box.x0);
    json_integer(&box, "y", d->box.y0);
    json_integer(&box, "width", box_width(d->box));
    json_integer(&box, "height", box_height(d->box));
    json_close(&box);
}
