// A quick 64-bit hash for finding candidates. Users of it confirm a match by comparing.
#pragma once

#include "base/common.h"

#include <string.h>

static inline uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size) {
    const uint8_t *next = bytes;
    uint64_t hash = seed + size;
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = ((hash << 29 | hash >> 35) ^ word) * 0x9e3779b97f4a7c15U;
    }
    word = 0;
    if (size > 0)
        memcpy(&word, next, size);
    return splitmix64(hash ^ word);
}
