// One block of a deflate stream (RFC 1951): tokens, written in codes that are made for them.
#pragma once

#include "base/common.h"

enum { SHORTEST_MATCH = 3, LONGEST_MATCH = 258, FARTHEST_MATCH = 1 << 15 };

// A literal byte, or a match: a copy of earlier bytes. Both have one form, so that writing them
// needs no branch. From the low end it holds a head, which is the byte or the length; the symbol of
// the distance; and the extra bits of that.
typedef uint32_t LzToken;

enum {
    LITERALS = 256,
    TOKEN_HEADS = LITERALS + LONGEST_MATCH - SHORTEST_MATCH + 1,
    DISTANCE_SYMBOLS = 30,
    NO_DISTANCE = DISTANCE_SYMBOLS,
    TOKEN_SYMBOL_SHIFT = 9,
    TOKEN_EXTRA_SHIFT = 16,
};

static inline LzToken lz_literal(uint8_t byte) {
    return byte | NO_DISTANCE << TOKEN_SYMBOL_SHIFT;
}

// A match is the OR of these two.
static inline LzToken lz_length(uint32_t length) {
    return LITERALS + length - SHORTEST_MATCH;
}
static inline LzToken lz_distance(uint32_t distance) {
    const uint32_t rest = distance - 1;
    const uint32_t bits = 30U - (uint32_t)__builtin_clz(rest | 2); // two symbols to each doubling
    return (2 * bits + (rest >> bits)) << TOKEN_SYMBOL_SHIFT | (rest & ((1U << bits) - 1))
                                                                   << TOKEN_EXTRA_SHIFT;
}

// The room that `block_write` needs.
size_t block_bound(size_t size);
// The tokens must make up the `size` bytes of `in`. It ends on a whole byte, and returns its size.
size_t block_write(const uint8_t *in, size_t size, const LzToken *tokens, size_t count,
                   bool is_last, uint8_t *out);
