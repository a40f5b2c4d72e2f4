// What one renderer remembers for all its layers, such as drawn glyphs. It may forget everything
// between two layers, so no state may point into it, and no pixel may depend on what it holds.
// A zeroed Memo is ready to use.
#pragma once

#include "base/map.h"

enum { MEMO_BYTES = 16 << 20 };

typedef struct Memo {
    Map map;
    Arena arena; // for the values
} Memo;

static inline void memo_forget(Memo *memo) {
    map_free(&memo->map);
    arena_free(&memo->arena);
    *memo = (Memo){0};
}

static inline void memo_make_room(Memo *memo) {
    if (memo->arena.total + memo->map.keys.total > MEMO_BYTES)
        memo_forget(memo);
}
