#include "picture/compare/slip.h"

#include <stdlib.h>

static bool is_within(uint32_t a, uint32_t b, int levels) {
    for (int c = 0; c < 4; c++)
        if (abs((int)channel_of(a, c) - (int)channel_of(b, c)) > levels)
            return false;
    return true;
}

typedef enum Evidence { AGAINST, SILENT, IN_FAVOUR } Evidence;

static bool is_inside(const Picture *picture, int x, int y) {
    return x >= 0 && x < picture->width && y >= 0 && y < picture->height;
}

// What one pixel of `b` says of a slip. One that a shift has brought in says nothing, and what it
// has pushed out may as well have vanished.
static Evidence weigh_pixel(const Picture *a, const Picture *b, const Leeway *leeway, Slip slip,
                            int x, int y) {
    const int from_x = x - slip.x, from_y = slip.is_flipped ? a->height - 1 - y : y - slip.y;
    if (!is_inside(a, from_x, from_y) || leeway_ignores(leeway, x, y) ||
        leeway_ignores(leeway, from_x, from_y))
        return SILENT;
    const uint32_t from = picture_row(a, from_y)[from_x], to = picture_row(b, y)[x];
    const int rounding = slip.premultiplied != NEITHER; // programs differ in it
    if (!is_within(slip.premultiplied == SECOND_PREMULTIPLIED ? premultiplied(from) : from,
                   slip.premultiplied == FIRST_PREMULTIPLIED ? premultiplied(to) : to,
                   leeway->levels + rounding))
        return AGAINST;
    const bool has_changed = !is_within(picture_row(a, y)[x], to, leeway->levels + rounding);
    return has_changed && is_inside(a, x + slip.x, y + slip.y) ? IN_FAVOUR : SILENT;
}

static bool explains_all(const Picture *a, const Picture *b, const Leeway *leeway, Slip slip) {
    bool explains_any = false;
    for (int y = 0; y < b->height; y++) {
        for (int x = 0; x < b->width; x++) {
            const Evidence evidence = weigh_pixel(a, b, leeway, slip, x, y);
            if (evidence == AGAINST)
                return false;
            explains_any |= evidence == IN_FAVOUR;
        }
    }
    return explains_any;
}

// The plainest come first. Most are ruled out by the one pixel, without a look at the rest.
Slip find_slip(const Picture *a, const Picture *b, const Leeway *leeway, int x, int y) {
    static const Slip moves[] = {{0},
                                 {.x = 1},
                                 {.x = -1},
                                 {.y = 1},
                                 {.y = -1},
                                 {.x = 1, .y = 1},
                                 {.x = -1, .y = 1},
                                 {.x = 1, .y = -1},
                                 {.x = -1, .y = -1},
                                 {.is_flipped = true}};
    for (Premultiplied side = NEITHER; side <= SECOND_PREMULTIPLIED; side++) {
        for (int i = side == NEITHER; i < COUNT_OF(moves); i++) {
            Slip slip = moves[i];
            slip.premultiplied = side;
            if (weigh_pixel(a, b, leeway, slip, x, y) != AGAINST &&
                explains_all(a, b, leeway, slip))
                return slip;
        }
    }
    return (Slip){0};
}

void describe_slip(Slip slip, Buffer *out) {
    if (slip.is_flipped)
        buffer_add_text(out, "flipped vertically");
    if (slip_is_shift(slip))
        buffer_printf(out, "shifted one pixel%s%s%s",
                      slip.x > 0 ? " right"
                      : slip.x   ? " left"
                                 : "",
                      slip.x && slip.y ? " and" : "",
                      slip.y > 0 ? " down"
                      : slip.y   ? " up"
                                 : "");
    if (slip.premultiplied != NEITHER)
        buffer_printf(out, "%s%s", slip.is_flipped || slip_is_shift(slip) ? ", and " : "",
                      slip.premultiplied == SECOND_PREMULTIPLIED
                          ? "premultiplied by alpha"
                          : "no longer premultiplied by alpha");
}
