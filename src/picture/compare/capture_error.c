#include "picture/compare/capture_error.h"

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

// What one pixel of `b` says of a capture error. One that a shift has brought in says nothing, and
// what it has pushed out may as well have vanished.
static Evidence weigh_pixel(const Picture *a, const Picture *b, const Tolerance *tolerance,
                            CaptureError capture_error, int x, int y) {
    const int from_x = x - capture_error.x,
              from_y = capture_error.is_flipped ? a->height - 1 - y : y - capture_error.y;
    if (!is_inside(a, from_x, from_y) || tolerance_ignores(tolerance, x, y) ||
        tolerance_ignores(tolerance, from_x, from_y))
        return SILENT;
    const uint32_t from = picture_row(a, from_y)[from_x], to = picture_row(b, y)[x];
    const int rounding = capture_error.premultiplied != NEITHER; // programs differ in it
    if (!is_within(capture_error.premultiplied == SECOND_PREMULTIPLIED ? premultiplied(from) : from,
                   capture_error.premultiplied == FIRST_PREMULTIPLIED ? premultiplied(to) : to,
                   tolerance->levels + rounding))
        return AGAINST;
    const bool has_changed = !is_within(picture_row(a, y)[x], to, tolerance->levels + rounding);
    return has_changed && is_inside(a, x + capture_error.x, y + capture_error.y) ? IN_FAVOUR
                                                                                 : SILENT;
}

static bool explains_all(const Picture *a, const Picture *b, const Tolerance *tolerance,
                         CaptureError capture_error) {
    bool explains_any = false;
    for (int y = 0; y < b->height; y++) {
        for (int x = 0; x < b->width; x++) {
            const Evidence evidence = weigh_pixel(a, b, tolerance, capture_error, x, y);
            if (evidence == AGAINST)
                return false;
            explains_any |= evidence == IN_FAVOUR;
        }
    }
    return explains_any;
}

// The plainest come first. Most are ruled out by the one pixel, without a look at the rest.
CaptureError find_capture_error(const Picture *a, const Picture *b, const Tolerance *tolerance,
                                int x, int y) {
    static const CaptureError moves[] = {{0},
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
            CaptureError capture_error = moves[i];
            capture_error.premultiplied = side;
            if (weigh_pixel(a, b, tolerance, capture_error, x, y) != AGAINST &&
                explains_all(a, b, tolerance, capture_error))
                return capture_error;
        }
    }
    return (CaptureError){0};
}

void describe_capture_error(CaptureError capture_error, Buffer *out) {
    if (capture_error.is_flipped)
        buffer_add_text(out, "flipped vertically");
    if (capture_error_is_shift(capture_error))
        buffer_printf(out, "shifted one pixel%s%s%s",
                      capture_error.x > 0 ? " right"
                      : capture_error.x   ? " left"
                                          : "",
                      capture_error.x && capture_error.y ? " and" : "",
                      capture_error.y > 0 ? " down"
                      : capture_error.y   ? " up"
                                          : "");
    if (capture_error.premultiplied != NEITHER)
        buffer_printf(out, "%s%s",
                      capture_error.is_flipped || capture_error_is_shift(capture_error) ? ", and "
                                                                                        : "",
                      capture_error.premultiplied == SECOND_PREMULTIPLIED
                          ? "premultiplied by alpha"
                          : "no longer premultiplied by alpha");
}
