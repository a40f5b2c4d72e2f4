// What one renderer remembers for all its layers, such as drawn glyphs. States may point into it:
// when it has grown too large it is emptied between two frames, and every layer is prepared anew.
// No pixel may depend on what it holds. A zeroed Memo is ready to use.
#pragma once

#include "base/map.h"

typedef struct Memo {
    Map map;
    Arena arena; // for the values
    Buffer key;  // room for putting one together
} Memo;

static inline size_t memo_size(const Memo *memo) {
    return memo->arena.total + memo->map.keys.total;
}

static inline void memo_forget(Memo *memo) {
    map_free(&memo->map);
    arena_free(&memo->arena);
    buffer_free(&memo->key);
    *memo = (Memo){0};
}
