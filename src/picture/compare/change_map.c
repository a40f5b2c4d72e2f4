#include "picture/compare/change_map.h"

#include "picture/compare/moved_edge.h"

#include <stdlib.h>

typedef struct PixelGap {
    int color, alpha;
} PixelGap;

static PixelGap gap_between(uint32_t a, uint32_t b) {
    int gaps[4];
    for (int c = 0; c < 4; c++)
        gaps[c] = abs((int)channel_of(a, c) - (int)channel_of(b, c));
    return (PixelGap){max_int(max_int(gaps[0], gaps[1]), gaps[2]), gaps[3]};
}

static PixelChange change_at(EdgeMatcher *matcher, const Tolerance *tolerance, int x, int y) {
    const Picture *a = matcher->expected, *b = matcher->actual;
    if (x >= min_int(a->width, b->width) || y >= min_int(a->height, b->height))
        return PIXEL_IN_ONE_ONLY;
    if (tolerance_ignores(tolerance, x, y))
        return PIXEL_IGNORED;
    if (picture_row(a, y)[x] == picture_row(b, y)[x])
        return PIXEL_SAME;
    const PixelGap gap = gap_between(picture_row(a, y)[x], picture_row(b, y)[x]);
    if (max_int(gap.color, gap.alpha) <= tolerance->levels)
        return PIXEL_TOLERATED;
    if (tolerance->forgives_edges && is_moved_edge(matcher, x, y))
        return PIXEL_FORGIVEN;
    return gap.color > tolerance->levels ? PIXEL_COLOR_DIFFERS : PIXEL_ALPHA_DIFFERS;
}

void map_changes(const Picture *a, const Picture *b, const Tolerance *tolerance, Buffer *map) {
    const Box either = box_union(picture_box(a), picture_box(b));
    const Tolerance own = tolerance_for(a, b, tolerance);
    EdgeMatcher matcher = {a, b, .levels = own.levels};
    uint8_t *next = buffer_extend(map, (size_t)either.x1 * (size_t)either.y1);
    for (int y = 0; next && y < either.y1; y++)
        for (int x = 0; x < either.x1; x++)
            *next++ = (uint8_t)change_at(&matcher, &own, x, y);
}

// Even one level is vivid; a larger gap is darker. What is ignored is striped.
static uint32_t difference_pixel(const Picture *a, const Picture *b, PixelChange change, int x,
                                 int y) {
    const uint32_t opaque = 0xff000000U, orange = 0xff00a0ffU, green = 0xff60c040U,
                   violet = 0xffe0a0b0U;
    enum { STRIPE_PERIOD = 8, STRIPE_WIDTH = 2 };
    if (change == PIXEL_IN_ONE_ONLY)
        return orange;
    if (change == PIXEL_FORGIVEN)
        return green;
    if (change == PIXEL_IGNORED && (x + y) % STRIPE_PERIOD < STRIPE_WIDTH)
        return violet;
    const uint32_t own = picture_row(a, y)[x];
    if (change < PIXEL_ALPHA_DIFFERS)
        return opaque | 0x010101U * (255 - (320 - luma_of(own)) * (own >> 24) / 1275);
    const PixelGap gap = gap_between(own, picture_row(b, y)[x]);
    const uint32_t vivid = 255 - (uint32_t)max_int(gap.color, gap.alpha) / 3;
    return opaque | (change == PIXEL_COLOR_DIFFERS ? vivid : vivid << 16 | 0x4000);
}

bool draw_difference(const Picture *a, const Picture *b, const Buffer *map, Picture *result,
                     arc_error *error) {
    if (map->failed)
        return fail_memory(error);
    if (!picture_create(result, max_int(a->width, b->width), max_int(a->height, b->height), error))
        return false;
    const uint8_t *next = (const uint8_t *)map->data;
    for (int y = 0; y < result->height; y++)
        for (int x = 0; x < result->width; x++)
            picture_row(result, y)[x] = difference_pixel(a, b, (PixelChange)*next++, x, y);
    return true;
}
