#include "scene/values/decimal.h"

#include "base/common.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

// strtod wants a decimal comma in some locales, so it is given 1.25 as 125e-2.
const char *parse_decimal(const char *text, double *number) {
    enum { MAX_DIGITS = 400 }; // more than a double can tell apart
    const size_t whole = strspn(text, DIGITS);
    const char *fraction = text + whole + (text[whole] == '.');
    const size_t places = strspn(fraction, DIGITS);
    const char *end = fraction + places;
    if (whole + places == 0 || whole + places > MAX_DIGITS)
        return NULL;
    long exponent = 0;
    if ((*end == 'e' || *end == 'E') &&
        strspn(end + 1 + (end[1] == '-' || end[1] == '+'), DIGITS)) {
        char *after = NULL;
        exponent =
            (long)clamp((double)strtol(end + 1, &after, 10), -2 * MAX_DIGITS, 2 * MAX_DIGITS);
        end = after;
    }
    char plain[MAX_DIGITS + 32];
    snprintf(plain, sizeof plain, "%.*s%.*se%ld", (int)whole, text, (int)places, fraction,
             exponent - (long)places);
    *number = strtod(plain, NULL);
    return end;
}
