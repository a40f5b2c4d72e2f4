#include "picture/png/huffman.h"

#include <string.h>

typedef struct Leaf {
    uint32_t count;
    int symbol;
} Leaf;

// Rarest first, and else in their order. It sorts by one digit after another: for a small sprite,
// qsort would take longer than finding the matches.
static void sort_leaves(Leaf *leaves, int count) {
    enum { DIGIT_BITS = 6, DIGITS = 1 << DIGIT_BITS };
    uint32_t all = 0;
    for (int i = 0; i < count; i++)
        all |= leaves[i].count;
    for (int shift = 0; shift < 32 && all >> shift; shift += DIGIT_BITS) {
        Leaf sorted[MAX_SYMBOLS];
        int starts[DIGITS + 1] = {0};
        for (int i = 0; i < count; i++)
            starts[(leaves[i].count >> shift) % DIGITS + 1]++;
        for (int digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (int i = 0; i < count; i++)
            sorted[starts[(leaves[i].count >> shift) % DIGITS]++] = leaves[i];
        memcpy(leaves, sorted, (size_t)count * sizeof *leaves);
    }
}

// Huffman's method. Joined nodes come in order of weight, so the lightest two are always at the
// front of the leaves or of those. Returns the greatest depth.
static int find_depths(const Leaf *leaves, int count, Code *codes) {
    uint32_t weights[2 * MAX_SYMBOLS];
    int parents[2 * MAX_SYMBOLS], depths[2 * MAX_SYMBOLS], deepest = 0;
    const int root = 2 * count - 2;
    for (int i = 0; i < count; i++)
        weights[i] = leaves[i].count;
    for (int node = count, leaf = 0, joined = count; node <= root; node++) {
        weights[node] = 0;
        for (int side = 0; side < 2; side++) {
            const bool takes_leaf =
                leaf < count && (joined == node || weights[leaf] <= weights[joined]);
            const int child = takes_leaf ? leaf++ : joined++;
            weights[node] += weights[child];
            parents[child] = node;
        }
    }
    for (int node = root; node >= 0; node--) {
        depths[node] = node == root ? 0 : depths[parents[node]] + 1;
        deepest = max_int(deepest, depths[node]);
        if (node < count)
            codes[leaves[node].symbol].length = (uint8_t)depths[node];
    }
    return deepest;
}

static uint16_t reversed(uint32_t bits, int length) {
    bits = (bits & 0x5555U) << 1 | (bits >> 1 & 0x5555U);
    bits = (bits & 0x3333U) << 2 | (bits >> 2 & 0x3333U);
    bits = (bits & 0x0f0fU) << 4 | (bits >> 4 & 0x0f0fU);
    bits = (bits & 0x00ffU) << 8 | (bits >> 8 & 0x00ffU);
    return (uint16_t)(bits >> (16 - length));
}

// Shorter words come first, and those of one length count up in the order of their symbols.
static void assign_bits(Code *codes, int symbol_count) {
    uint32_t of_length[LONGEST_CODE + 1] = {0}, next[LONGEST_CODE + 1] = {0};
    for (int i = 0; i < symbol_count; i++)
        of_length[codes[i].length]++;
    for (int length = 2; length <= LONGEST_CODE; length++)
        next[length] = 2 * (next[length - 1] + of_length[length - 1]);
    for (Code *code = codes; code < codes + symbol_count; code++)
        if (code->length > 0)
            code->bits = reversed(next[code->length]++, code->length);
}

void huffman_make(const uint32_t *counts, int symbol_count, int longest, Code *codes) {
    Leaf leaves[MAX_SYMBOLS];
    int count = 0;
    for (int symbol = 0; symbol < symbol_count; symbol++) {
        codes[symbol] = (Code){0};
        leaves[count] = (Leaf){counts[symbol], symbol};
        count += counts[symbol] > 0;
    }
    for (int symbol = 0; count < 2; symbol++)
        if (counts[symbol] == 0)
            leaves[count++] = (Leaf){1, symbol};
    sort_leaves(leaves, count);
    // Taking the rarest symbols for more common keeps their order, and flattens the tree.
    for (uint32_t rarest = 2; find_depths(leaves, count, codes) > longest; rarest *= 2)
        for (int i = 0; i < count && leaves[i].count < rarest; i++)
            leaves[i].count = rarest;
    assign_bits(codes, symbol_count);
}
