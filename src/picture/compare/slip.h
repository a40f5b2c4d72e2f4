// The slips that make a whole picture differ, although nothing in it has changed.
#pragma once

#include "base/buffer.h"
#include "picture/compare/leeway.h"

typedef enum Premultiplied { NEITHER, FIRST_PREMULTIPLIED, SECOND_PREMULTIPLIED } Premultiplied;

// What was done to the first picture to give the second. A zeroed Slip is none.
typedef struct Slip {
    Premultiplied premultiplied;
    bool is_flipped;
    int x, y; // a shift
} Slip;

static inline bool slip_is_shift(Slip slip) {
    return slip.x != 0 || slip.y != 0;
}
static inline bool slip_is_none(Slip slip) {
    return slip.premultiplied == NEITHER && !slip.is_flipped && !slip_is_shift(slip);
}

// One that explains all that differs in two pictures of one size. They differ at (x, y).
Slip find_slip(const Picture *a, const Picture *b, const Leeway *leeway, int x, int y);
// As in "flipped vertically".
void describe_slip(Slip slip, Buffer *out);
