// Seeded choices that are written out as text. Roll once a statement: compilers differ in the order
// of a call's arguments.
#pragma once

#include "base/buffer.h"
#include "base/common.h"

enum { DEEPEST = 3 }; // of layers in layers

typedef enum Motion { SOME_MOVE, NONE_MOVE, ALL_MOVE } Motion;

typedef struct Random {
    uint64_t state;
    Buffer *out;
    const char *type;
    int ids;
    Motion motion; // of the numbers
    int depth;     // of layers in layers
    bool is_repeated;
} Random;

static inline int roll(Random *random, int sides) {
    return (int)(splitmix64(random->state++) % (uint64_t)sides);
}
static inline bool one_in(Random *random, int chances) {
    return roll(random, chances) == 0;
}
static inline void add(Random *random, const char *text) {
    buffer_add_text(random->out, text);
}

// Round numbers and the ends of a range are where faults live.
static inline void add_between(Random *random, double low, double high) {
    const int steps = one_in(random, 3) ? 8 : 1000;
    buffer_printf(random->out, "%.5f", low + (high - low) * roll(random, steps + 1) / steps);
}
