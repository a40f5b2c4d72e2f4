// Small helpers that every part uses.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
// To GCC for Windows, "printf" is Microsoft's, which is not the one in use.
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(string, first) __attribute__((format(gnu_printf, string, first)))
#else
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#endif

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}
static inline int max_int(int a, int b) {
    return a > b ? a : b;
}
static inline int ceil_div(int a, int b) {
    return (a + b - 1) / b;
}

// For b > 0, and any a.
static inline int floor_div(int a, int b) {
    return (a < 0 ? a - b + 1 : a) / b;
}

static inline const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}

// A pointer for a struct whose bytes are a key. Where pointers have 32 bits, it would leave a gap
// of stray bytes before a wider member.
typedef uint64_t Address;
static inline Address address_of(const void *pointer) {
    return (uintptr_t)pointer;
}

// Unlike fmin and fmax, these treat NaN and signed zero alike on every CPU.
static inline double min_double(double a, double b) {
    return a < b ? a : b;
}
static inline double max_double(double a, double b) {
    return a > b ? a : b;
}
static inline double clamp(double x, double low, double high) {
    return min_double(max_double(x, low), high);
}

// How long a frame lasts, in whole ticks. It varies, so that a clip's length stays right.
static inline int frame_ticks(int frame, double fps, double ticks_per_second) {
    return (int)((int64_t)((frame + 1) * ticks_per_second / fps + 0.5) -
                 (int64_t)(frame * ticks_per_second / fps + 0.5));
}

// Scrambles the bits of x; the source of all seeded randomness.
static inline uint64_t splitmix64(uint64_t x) {
    x += 0x9e3779b97f4a7c15U;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
    x = (x ^ x >> 27) * 0x94d049bb133111ebU;
    return x ^ x >> 31;
}

static inline bool opens_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}
