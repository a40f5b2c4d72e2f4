// The errors in taking a screenshot that make a whole picture differ, although nothing in it has
// changed.
#pragma once

#include "base/buffer.h"
#include "picture/compare/tolerance.h"

typedef enum Premultiplied { NEITHER, FIRST_PREMULTIPLIED, SECOND_PREMULTIPLIED } Premultiplied;

// What was done to the first picture to give the second. A zeroed CaptureError is none.
typedef struct CaptureError {
    Premultiplied premultiplied;
    bool is_flipped;
    int x, y; // a shift
} CaptureError;

static inline bool capture_error_is_shift(CaptureError capture_error) {
    return capture_error.x != 0 || capture_error.y != 0;
}
static inline bool capture_error_is_none(CaptureError capture_error) {
    return capture_error.premultiplied == NEITHER && !capture_error.is_flipped &&
           !capture_error_is_shift(capture_error);
}

// One that explains all that differs in two pictures of one size. They differ at (x, y).
CaptureError find_capture_error(const Picture *a, const Picture *b, const Tolerance *tolerance,
                                int x, int y);
// As in "flipped vertically".
void describe_capture_error(CaptureError capture_error, Buffer *out);
