// Prefix codes as deflate has them: the lengths alone determine the bits.
#pragma once

#include "base/common.h"

enum { MAX_SYMBOLS = 286, LONGEST_CODE = 15 };

typedef struct Code {
    uint16_t bits; // the first to be sent is the lowest
    uint8_t length;
} Code;

// A complete code, none of whose words is longer than `longest`. Symbols that do not occur get the
// length 0, unless fewer than two do. The counts must sum to less than 2^32.
void huffman_make(const uint32_t *counts, int symbol_count, int longest, Code *codes);
