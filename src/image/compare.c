#include "image/compare.h"

#include <stdlib.h>
#include <string.h>

typedef struct Gap {
    int color, alpha;
} Gap;

static Gap gap_between(uint32_t a, uint32_t b) {
    int gaps[4];
    for (int c = 0; c < 4; c++)
        gaps[c] = abs((int)channel_of(a, c) - (int)channel_of(b, c));
    return (Gap){max_int(max_int(gaps[0], gaps[1]), gaps[2]), gaps[3]};
}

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

// Each pass over the row is simple enough to be vectorised.
static void compare_row(const uint32_t *a, const uint32_t *b, int width, int y, uint32_t levels,
                        Difference *difference) {
    const int largest = largest_gap((const uint8_t *)a, (const uint8_t *)b, (size_t)width * 4);
    if (largest > difference->largest) {
        int x = 0;
        while (!excess(a[x], b[x], (uint32_t)largest - 1))
            x++;
        difference->largest = largest;
        difference->worst_x = x;
        difference->worst_y = y;
        difference->worst[0] = a[x];
        difference->worst[1] = b[x];
    }
    if ((uint32_t)largest <= levels)
        return;
    uint32_t count = 0, channels = 0, shown = 0;
    for (int x = 0; x < width; x++) {
        const uint32_t over = excess(a[x], b[x], levels), counts = over != 0;
        count += counts;
        channels |= over;
        shown |= (a[x] | b[x]) & (0 - counts);
    }
    Box span = {0, y, width, y + 1};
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

Difference compare_pictures(const Picture *a, const Picture *b, Leeway leeway) {
    Difference difference = {.widths = {a->width, b->width}, .heights = {a->height, b->height}};
    const Box both = box_overlap(picture_box(a), picture_box(b)),
              either = box_union(picture_box(a), picture_box(b));
    for (int y = 0; y < both.y1; y++)
        if (memcmp(picture_row(a, y), picture_row(b, y), (size_t)both.x1 * 4) != 0)
            compare_row(picture_row(a, y), picture_row(b, y), both.x1, y,
                        (uint32_t)min_int(max_int(leeway.levels, 0), 255), &difference);
    difference.pixels +=
        (int64_t)(picture_bytes(a) + picture_bytes(b)) / 4 - 2 * (int64_t)both.x1 * both.y1;
    difference.box = box_union(difference.box, box_union((Box){both.x1, 0, either.x1, either.y1},
                                                         (Box){0, both.y1, either.x1, either.y1}));
    difference.passes = !sizes_differ(&difference) && difference.pixels <= leeway.pixels;
    return difference;
}

// Even one level is vivid; a larger gap is darker.
static uint32_t difference_pixel(uint32_t a, uint32_t b, int levels) {
    const Gap gap = gap_between(a, b);
    const uint32_t vivid = 255 - (uint32_t)max_int(gap.color, gap.alpha) / 3;
    if (gap.color > levels || gap.alpha > levels)
        return 0xff000000U | (gap.color > levels ? vivid : vivid << 16 | 0x4000);
    const uint32_t luma = (2 * channel_of(a, 0) + 5 * channel_of(a, 1) + channel_of(a, 2)) / 8;
    return 0xff000000U | 0x010101U * (255 - (320 - luma) * (a >> 24) / 1275);
}

bool draw_difference(const Picture *a, const Picture *b, Leeway leeway, Picture *result,
                     arc_error *error) {
    const uint32_t in_one_only = 0xff00a0ffU;
    const Box both = box_overlap(picture_box(a), picture_box(b));
    if (!picture_create(result, max_int(a->width, b->width), max_int(a->height, b->height), error))
        return false;
    for (int y = 0; y < result->height; y++)
        for (int x = 0; x < result->width; x++)
            picture_row(result, y)[x] =
                x < both.x1 && y < both.y1
                    ? difference_pixel(picture_row(a, y)[x], picture_row(b, y)[x], leeway.levels)
                    : in_one_only;
    return true;
}

static void add_pixel(Buffer *out, uint32_t pixel) {
    buffer_printf(out, "#%02x%02x%02x%02x", channel_of(pixel, 0), channel_of(pixel, 1),
                  channel_of(pixel, 2), pixel >> 24);
}

void describe_difference(const Difference *d, Buffer *out) {
    if (sizes_differ(d)) {
        buffer_printf(out, "the sizes differ: %dx%d and %dx%d", d->widths[0], d->heights[0],
                      d->widths[1], d->heights[1]);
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

void add_difference_json(const Difference *d, JsonWriter *json) {
    json_integer(json, "differing_pixels", d->pixels);
    json_integer(json, "max_difference", d->largest);
    json_boolean(json, "alpha_only", d->in_alpha && !d->in_color && !sizes_differ(d));
    json_boolean(json, "same_size", !sizes_differ(d));
    JsonWriter sizes = json_array(json, "sizes", ONE_LINE);
    for (int i = 0; i < COUNT_OF(d->widths); i++)
        json_numbers(&sizes, NULL, (double[]){d->widths[i], d->heights[i]}, 2);
    json_close(&sizes);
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
