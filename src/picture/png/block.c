#include "picture/png/block.h"

#include "picture/png/huffman.h"

#include <string.h>

enum {
    END_OF_BLOCK = LITERALS,
    FIRST_LENGTH,
    LONGEST_LENGTH = 285, // the symbol of LONGEST_MATCH
    LARGEST_STORED = 65535,
    STORED_OVERHEAD = 5,
    HEADER_ROOM = 1024,
};

typedef enum BlockType { STORED = 0, DYNAMIC = 2 } BlockType;

// ---- Bits ----

typedef struct BitWriter {
    uint8_t *next;
    uint64_t bits; // that are not yet in whole bytes
    unsigned count;
} BitWriter;

// Up to 56 bits may be added between two flushes.
static inline void add_bits(BitWriter *writer, uint64_t bits, unsigned count) {
    writer->bits |= bits << writer->count;
    writer->count += count;
}

static inline void add_code(BitWriter *writer, Code code) {
    add_bits(writer, code.bits, code.length);
}

static inline void flush(BitWriter *writer) {
    memcpy(writer->next, &writer->bits, sizeof writer->bits);
    writer->next += writer->count / 8;
    writer->bits >>= writer->count / 8 * 8;
    writer->count %= 8;
}

static void fill_byte(BitWriter *writer) {
    add_bits(writer, 0, -writer->count % 8);
    flush(writer);
}

static void start_block(BitWriter *writer, BlockType type, bool is_last) {
    add_bits(writer, (unsigned)type << 1 | is_last, 3);
}

static void write_stored(BitWriter *writer, const uint8_t *in, size_t size, bool is_last) {
    do {
        const size_t part = size < LARGEST_STORED ? size : LARGEST_STORED;
        start_block(writer, STORED, is_last && part == size);
        fill_byte(writer);
        add_bits(writer, (LARGEST_STORED - part) << 16 | part, 32);
        flush(writer);
        memcpy(writer->next, in, part);
        writer->next += part;
        in += part;
        size -= part;
    } while (size > 0);
}

// ---- Symbols ----

// A number as the symbol of a range, and its place in that range.
typedef struct Ranged {
    uint32_t symbol, extra;
    unsigned extra_bits;
} Ranged;

static Ranged of_head(uint32_t head) {
    if (head < LITERALS || head == lz_length(LONGEST_MATCH))
        return (Ranged){head < LITERALS ? head : LONGEST_LENGTH, 0, 0};
    const uint32_t rest = head - LITERALS;
    const unsigned bits = 29U - (unsigned)__builtin_clz(rest | 4); // four symbols to each doubling
    return (Ranged){FIRST_LENGTH + 4 * bits + (rest >> bits), rest & ((1U << bits) - 1), bits};
}

static unsigned distance_extra_bits(unsigned symbol) {
    return symbol < 2 ? 0 : symbol / 2 - 1;
}

static uint32_t head_of(LzToken token) {
    return token % TOKEN_HEADS;
}
static uint32_t distance_of(LzToken token) {
    return token % (1U << TOKEN_EXTRA_SHIFT) >> TOKEN_SYMBOL_SHIFT;
}

typedef struct Codes {
    Code symbols[MAX_SYMBOLS], distances[DISTANCE_SYMBOLS];
} Codes;

// A code, and the length that it has with its extra bits. A head's are in `bits` already.
typedef struct CodeWord {
    uint32_t bits;
    uint8_t code_length, length;
} CodeWord;

typedef struct CodeWords {
    CodeWord heads[TOKEN_HEADS], distances[NO_DISTANCE + 1];
} CodeWords;

// Returns how many bits the tokens take in them.
static size_t make_codes(const LzToken *tokens, size_t count, Codes *codes, CodeWords *words) {
    uint32_t heads[TOKEN_HEADS] = {0}, distances[NO_DISTANCE + 1] = {0},
             symbols[MAX_SYMBOLS] = {[END_OF_BLOCK] = 1};
    for (const LzToken *token = tokens; token < tokens + count; token++) {
        heads[head_of(*token)]++;
        distances[distance_of(*token)]++;
    }
    for (uint32_t head = 0; head < TOKEN_HEADS; head++)
        if (heads[head] > 0)
            symbols[of_head(head).symbol] += heads[head];
    huffman_make(symbols, MAX_SYMBOLS, LONGEST_CODE, codes->symbols);
    huffman_make(distances, DISTANCE_SYMBOLS, LONGEST_CODE, codes->distances);
    size_t total = 0;
    for (uint32_t head = 0; head < TOKEN_HEADS; head++) {
        if (heads[head] == 0)
            continue;
        const Ranged range = of_head(head);
        const Code code = codes->symbols[range.symbol];
        words->heads[head] = (CodeWord){code.bits | range.extra << code.length, code.length,
                                        (uint8_t)(code.length + range.extra_bits)};
        total += (size_t)heads[head] * words->heads[head].length;
    }
    for (unsigned symbol = 0; symbol < DISTANCE_SYMBOLS; symbol++) {
        const Code code = codes->distances[symbol];
        words->distances[symbol] = (CodeWord){code.bits, code.length,
                                              (uint8_t)(code.length + distance_extra_bits(symbol))};
        total += (size_t)distances[symbol] * words->distances[symbol].length;
    }
    words->distances[NO_DISTANCE] = (CodeWord){0};
    return total;
}

static BitWriter write_tokens(BitWriter writer, const LzToken *tokens, size_t count,
                              const CodeWords *words) {
    for (const LzToken *token = tokens; token < tokens + count; token++) {
        const CodeWord head = words->heads[head_of(*token)],
                       distance = words->distances[distance_of(*token)];
        const uint64_t place = distance.bits | *token >> TOKEN_EXTRA_SHIFT << distance.code_length;
        add_bits(&writer, head.bits | place << head.length,
                 (unsigned)head.length + distance.length);
        flush(&writer);
    }
    return writer;
}

// ---- The header, which gives the lengths of the codes in a code of its own ----

enum { SAME_AGAIN = 16, FEW_ZEROS, MANY_ZEROS, HEADER_SYMBOLS, LONGEST_HEADER_CODE = 7 };

// Takes as many lengths from `*at` on as one symbol can stand for.
static Ranged next_in_header(const uint8_t *lengths, int count, int *at) {
    static const struct {
        int least;
        unsigned extra_bits;
    } repeats[] = {[SAME_AGAIN] = {3, 2}, [FEW_ZEROS] = {3, 3}, [MANY_ZEROS] = {11, 7}};
    const uint8_t length = lengths[*at];
    int run = 1;
    while (*at + run < count && lengths[*at + run] == length)
        run++;
    const uint32_t symbol = length > 0                        ? SAME_AGAIN
                            : run < repeats[MANY_ZEROS].least ? FEW_ZEROS
                                                              : MANY_ZEROS;
    const int least = repeats[symbol].least;
    if (run < least || (length > 0 && (*at == 0 || lengths[*at - 1] != length))) {
        ++*at;
        return (Ranged){length, 0, 0};
    }
    const int extra = min_int(run - least, (1 << repeats[symbol].extra_bits) - 1);
    *at += least + extra;
    return (Ranged){symbol, (uint32_t)extra, repeats[symbol].extra_bits};
}

// Leaves out the unused symbols at the end. Returns how many it lists.
static int list_lengths(const Code *codes, int count, uint8_t *lengths) {
    while (codes[count - 1].length == 0)
        count--;
    for (int i = 0; i < count; i++)
        lengths[i] = codes[i].length;
    return count;
}

static void write_header(BitWriter *writer, const Codes *codes) {
    enum { MIN_LISTED = 4 };
    static const uint8_t order[HEADER_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                  11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint8_t lengths[MAX_SYMBOLS + DISTANCE_SYMBOLS];
    const int symbols = list_lengths(codes->symbols, MAX_SYMBOLS, lengths),
              distances = list_lengths(codes->distances, DISTANCE_SYMBOLS, lengths + symbols);
    Ranged items[COUNT_OF(lengths)];
    uint32_t counts[HEADER_SYMBOLS] = {0};
    int item_count = 0, listed = HEADER_SYMBOLS;
    for (int at = 0; at < symbols + distances; item_count++) {
        items[item_count] = next_in_header(lengths, symbols + distances, &at);
        counts[items[item_count].symbol]++;
    }
    Code own[HEADER_SYMBOLS];
    huffman_make(counts, HEADER_SYMBOLS, LONGEST_HEADER_CODE, own);
    while (listed > MIN_LISTED && own[order[listed - 1]].length == 0)
        listed--;
    add_bits(writer, (unsigned)(symbols - FIRST_LENGTH), 5);
    add_bits(writer, (unsigned)(distances - 1), 5);
    add_bits(writer, (unsigned)(listed - MIN_LISTED), 4);
    for (int i = 0; i < listed; i++) {
        add_bits(writer, own[order[i]].length, 3);
        flush(writer);
    }
    for (const Ranged *item = items; item < items + item_count; item++) {
        add_code(writer, own[item->symbol]);
        add_bits(writer, item->extra, item->extra_bits);
        flush(writer);
    }
}

size_t block_bound(size_t size) {
    return size + size / LARGEST_STORED * STORED_OVERHEAD + HEADER_ROOM;
}

size_t block_write(const uint8_t *in, size_t size, const LzToken *tokens, size_t count,
                   bool is_last, uint8_t *out) {
    Codes codes;
    CodeWords words;
    const size_t bits = make_codes(tokens, count, &codes, &words);
    BitWriter writer = {.next = out};
    start_block(&writer, DYNAMIC, is_last);
    write_header(&writer, &codes);
    if ((size_t)(writer.next - out) + bits / 8 > size + STORED_OVERHEAD) {
        writer = (BitWriter){.next = out};
        write_stored(&writer, in, size, is_last);
    } else {
        writer = write_tokens(writer, tokens, count, &words);
        add_code(&writer, codes.symbols[END_OF_BLOCK]);
        if (is_last)
            fill_byte(&writer);
        else // an empty stored block ends on a whole byte
            write_stored(&writer, in, 0, false);
    }
    return (size_t)(writer.next - out);
}
