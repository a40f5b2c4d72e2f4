#include "picture/png/matches.h"

#include "base/simd/moves.h"

enum {
    HASH_BITS = 12,
    // Costs, in bits. They let a run and the row above pay from the shortest match on, and what was
    // searched for, with its rare distance, from four bytes on.
    LITERAL_COST = 8,
    RUN_COST = (SHORTEST_MATCH - 1) * LITERAL_COST,
    ABOVE_COST = SHORTEST_MATCH * LITERAL_COST - 1,
    SEARCHED_COST = 4 * LITERAL_COST - 1,
    GOOD_LENGTH = 16, // no better match is looked for a byte later
    // After this many bytes without a match every second place is tried, then every third, ...
    MISSES_PER_SKIP = 16,
};

// A gain in bits, a length and a distance, in one number so that the best is the greatest.
typedef int64_t Match;

INLINE Match match_of(int gain, uint32_t length, uint32_t distance) {
    return (Match)gain * (1 << 24) + (length << 16 | distance);
}
INLINE int match_gain(Match match) {
    return (int)(match >> 24);
}
INLINE uint32_t match_length(Match match) {
    return match >> 16 & 0xff;
}
INLINE uint32_t match_distance(Match match) {
    return match & 0xffff;
}
INLINE Match better(Match a, Match b) {
    return a > b ? a : b;
}

// Where each hash of the next eight bytes, and of the next four, was last seen.
typedef struct HashTables {
    uint32_t long_keys[1 << HASH_BITS], short_keys[1 << HASH_BITS];
} HashTables;

typedef struct MatchSearch {
    const uint8_t *bytes;
    uint32_t size, row_size, pixel_size;
    HashTables *history;
    Effort effort;
} MatchSearch;

INLINE uint64_t key_at(MatchSearch search, uint32_t at) {
    uint64_t key = 0;
    memcpy(&key, search.bytes + at, sizeof key);
    return key;
}

// Notes that `key` is at `at`, and returns how far back its hash was seen before.
INLINE uint32_t remember(uint32_t *table, uint64_t key, uint32_t at) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    uint32_t *slot = &table[key * golden_ratio >> (64 - HASH_BITS)];
    const uint32_t distance = at - *slot;
    *slot = at;
    return distance;
}

INLINE Match match_at(MatchSearch search, uint32_t at, uint32_t distance, int cost) {
    const uint32_t length = v_common_bytes(search.bytes + at, search.bytes + at - distance);
    return match_of((int)length * LITERAL_COST - cost, length, distance);
}

INLINE Match searched_match(MatchSearch search, uint32_t *table, uint64_t key, uint32_t at) {
    const uint32_t distance = remember(table, key, at);
    return match_at(search, at, distance - 1 < FARTHEST_MATCH ? distance : search.pixel_size,
                    SEARCHED_COST);
}

// Of the first COMPARED_BYTES. Which one wins cannot be foreseen, so this has no branch on that.
INLINE Match best_match(MatchSearch search, uint32_t at) {
    const uint64_t key = key_at(search, at);
    Match best = match_at(search, at, search.pixel_size, RUN_COST);
    if (search.effort >= EFFORT_QUICK)
        best = better(best, searched_match(search, search.history->long_keys, key, at));
    if (search.row_size > 0 && at >= search.row_size)
        best = better(best, match_at(search, at, search.row_size, ABOVE_COST));
    if (search.effort == EFFORT_CAREFUL)
        best = better(best, searched_match(search, search.history->short_keys, (uint32_t)key, at));
    return best;
}

// Where the bytes from `at` on stop repeating, but not past `end`.
INLINE uint32_t end_of_repeat(const uint8_t *bytes, uint32_t at, uint32_t distance, uint32_t end) {
    for (; at + COMPARED_BYTES <= end; at += COMPARED_BYTES) {
        const uint32_t length = v_common_bytes(bytes + at, bytes + at - distance);
        if (length < COMPARED_BYTES)
            return at + length;
    }
    while (at < end && bytes[at] == bytes[at - distance])
        at++;
    return at;
}

// Only a run goes on beyond one match, since any other distance would cost its bits again and
// again.
INLINE uint32_t end_of_match(MatchSearch search, uint32_t at, Match match) {
    if (match_length(match) < COMPARED_BYTES)
        return at + match_length(match);
    const bool goes_on =
        match_distance(match) == search.pixel_size || search.size - at < LONGEST_MATCH;
    return end_of_repeat(search.bytes, at + COMPARED_BYTES, match_distance(match),
                         goes_on ? search.size : at + LONGEST_MATCH);
}

INLINE LzToken *add_repeat(LzToken *next, uint32_t length, uint32_t distance) {
    const LzToken place = lz_distance(distance);
    while (length > LONGEST_MATCH) { // it must leave enough for another match
        const uint32_t part =
            length < LONGEST_MATCH + SHORTEST_MATCH ? SHORTEST_MATCH : LONGEST_MATCH;
        *next++ = place | lz_length(part);
        length -= part;
    }
    *next++ = place | lz_length(length);
    return next;
}

INLINE size_t parse(MatchSearch search, LzToken *tokens) {
    const uint8_t *bytes = search.bytes;
    LzToken *next = tokens;
    uint32_t at = 0, done = 0; // the end of the last match
    for (; at < search.pixel_size && at < search.size; at++)
        *next++ = lz_literal(bytes[at]);
    while (at + COMPARED_BYTES < search.size) {
        Match match = best_match(search, at);
        if (match_gain(match) <= 0) {
            const uint32_t passed = (at - done) / MISSES_PER_SKIP;
            for (const uint32_t last = at + (passed < COMPARED_BYTES ? passed : COMPARED_BYTES);
                 at <= last; at++)
                *next++ = lz_literal(bytes[at]);
            continue;
        }
        while (search.effort == EFFORT_CAREFUL && match_length(match) < GOOD_LENGTH &&
               at + COMPARED_BYTES < search.size) {
            const Match later = best_match(search, at + 1);
            if (match_gain(later) <= match_gain(match) + LITERAL_COST / 2)
                break;
            match = later;
            *next++ = lz_literal(bytes[at++]);
        }
        const uint32_t distance = match_distance(match), end = end_of_match(search, at, match);
        for (; at > done && at > distance && bytes[at - 1] == bytes[at - 1 - distance]; at--)
            next--;
        next = add_repeat(next, end - at, distance);
        done = at = end;
        // The next row is likely to have the same edge, a little to one side.
        if (search.effort >= EFFORT_QUICK && end + COMPARED_BYTES < search.size)
            remember(search.history->long_keys, key_at(search, end - search.pixel_size),
                     end - search.pixel_size);
    }
    for (; at < search.size; at++)
        *next++ = lz_literal(bytes[at]);
    return (size_t)(next - tokens);
}

INLINE size_t parse_with(const Scanlines *lines, Effort effort, LzToken *tokens) {
    HashTables history;
    if (effort >= EFFORT_QUICK)
        memset(history.long_keys, 0, sizeof history.long_keys);
    if (effort == EFFORT_CAREFUL)
        memset(history.short_keys, 0, sizeof history.short_keys);
    const uint32_t row_size = lines->row_size <= FARTHEST_MATCH ? lines->row_size : 0;
    return parse(
        (MatchSearch){lines->bytes, lines->size, row_size, lines->pixel_size, &history, effort},
        tokens);
}

// Each effort gets code of its own.
size_t KERNEL(find_matches)(const Scanlines *lines, Effort effort, LzToken *tokens) {
    return effort == EFFORT_BARE    ? parse_with(lines, EFFORT_BARE, tokens)
           : effort == EFFORT_QUICK ? parse_with(lines, EFFORT_QUICK, tokens)
                                    : parse_with(lines, EFFORT_CAREFUL, tokens);
}
