// A quick 64-bit hash for finding candidates. Users of it confirm a match by comparing.
#pragma once

#include "base/common.h"

#include <string.h>

static inline uint64_t hash_word(uint64_t hash, const uint8_t *bytes) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return ((hash << 29 | hash >> 35) ^ word) * golden_ratio;
}

static inline uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size) {
    const uint8_t *next = bytes;
    uint64_t hash = seed + size;
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word)
        hash = hash_word(hash, next);
    if (size > 0)
        memcpy(&word, next, size);
    return splitmix64(hash ^ word);
}

// Another hash, in several strands, so that no multiplication waits for the last.
static inline uint64_t hash_many_bytes(uint64_t seed, const void *bytes, size_t size) {
    const uint8_t *next = bytes;
    uint64_t strands[4] = {0};
    for (; size >= sizeof strands; size -= sizeof strands)
        for (int i = 0; i < COUNT_OF(strands); i++, next += sizeof *strands)
            strands[i] = hash_word(strands[i], next);
    return hash_bytes(hash_bytes(seed, strands, sizeof strands), next, size);
}
