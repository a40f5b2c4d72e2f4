// Matching the names of base/system/system.h, on Windows. Its own wildcards have no [a-z] and
// ignore case, but --variant must choose the same everywhere. So these are the rules of POSIX's
// fnmatch.
#include "base/system/windows/win32.h"

#include <string.h>

// Reads one character, which a backslash may escape, and moves past it.
static uint8_t take_literal(const char **wildcard) {
    *wildcard += **wildcard == '\\' && (*wildcard)[1];
    return (uint8_t) * (*wildcard)++;
}

// `set` follows a "[". Gives what follows the "]", or NULL if there is none.
static const char *read_set(const char *set, uint8_t letter, bool *matches) {
    const bool is_inverse = *set == '!' || *set == '^';
    const char *next = set + is_inverse;
    bool holds = false;
    while (*next && (*next != ']' || next == set + is_inverse)) {
        const uint8_t low = take_literal(&next);
        const bool is_range = next[0] == '-' && next[1] && next[1] != ']';
        next += is_range;
        const uint8_t high = is_range ? take_literal(&next) : low;
        holds |= low <= letter && letter <= high;
    }
    *matches = holds != is_inverse;
    return *next ? next + 1 : NULL;
}

// For all but "*". Moves past what stands for one letter.
static bool matches_letter(const char **wildcard, uint8_t letter) {
    bool matches = true;
    const char *after = **wildcard == '?'   ? *wildcard + 1
                        : **wildcard == '[' ? read_set(*wildcard + 1, letter, &matches)
                                            : NULL;
    if (!after)
        return take_literal(wildcard) == letter;
    *wildcard = after;
    return matches;
}

// After a mismatch, the last "*" takes one more letter. Earlier ones never need to.
bool os_wildcard_matches(const char *wildcard, const char *name) {
    const char *after_star = NULL, *star_end = NULL;
    while (*name) {
        if (*wildcard == '*') {
            after_star = ++wildcard;
            star_end = name;
        } else if (*wildcard && matches_letter(&wildcard, (uint8_t)*name)) {
            name++;
        } else if (after_star) {
            wildcard = after_star;
            name = ++star_end;
        } else {
            return false;
        }
    }
    return wildcard[strspn(wildcard, "*")] == '\0';
}

Path os_fold_case(const char *name) {
    WidePath wide;
    Path folded = {""};
    if (MultiByteToWideChar(CP_UTF8, 0, name, -1, wide.text, PATH_SIZE))
        narrow_text(CharLowerW(wide.text), &folded);
    return folded;
}
