// Seeded choices that are written out as text. Roll once a statement: compilers differ in the order
// of a call's arguments.
#pragma once

#include "base/buffer.h"
#include "base/common.h"

enum { DEEPEST = 3 }; // of layers in layers

typedef enum Motion { SOME_MOVE, NONE_MOVE, ALL_MOVE } Motion;

typedef struct Dice {
    uint64_t state;
    Buffer *out;
    const char *type;
    int ids;
    Motion motion; // of the numbers
    int depth;     // of layers in layers
    bool is_repeated;
} Dice;

static inline int roll(Dice *dice, int sides) {
    return (int)(scramble(dice->state++) % (uint64_t)sides);
}
static inline bool one_in(Dice *dice, int chances) {
    return roll(dice, chances) == 0;
}
static inline void add(Dice *dice, const char *text) {
    buffer_add_text(dice->out, text);
}

// Round numbers and the ends of a range are where faults live.
static inline void add_between(Dice *dice, double low, double high) {
    const int steps = one_in(dice, 3) ? 8 : 1000;
    buffer_printf(dice->out, "%.5f", low + (high - low) * roll(dice, steps + 1) / steps);
}
