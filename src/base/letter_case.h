// Comparing names in which the case of A to Z does not count, whatever the locale.
#pragma once

#include "base/common.h"

#include <string.h>

static inline int lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static inline bool starts_in_any_case(const char *text, const char *start) {
    for (; *start; text++, start++)
        if (lower_case(*text) != lower_case(*start))
            return false;
    return true;
}

static inline bool equal_in_any_case(const char *a, const char *b) {
    return starts_in_any_case(a, b) && a[strlen(b)] == '\0';
}
