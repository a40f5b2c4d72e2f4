// Where a paragraph breaks into lines. libunistring knows where it may.
#pragma once

#include "draw/layers/text/shaping.h"

typedef enum Wrap {
    WRAP_NEVER,
    WRAP_ANYWHERE,
    WRAP_WORDS,             // a word that is too long sticks out
    WRAP_WORDS_OR_ANYWHERE, // or is broken
} Wrap;

typedef struct WrapRule {
    Wrap wrap;
    double width;
    bool spaces_hang; // the space after a word need not fit
} WrapRule;

// Characters, without the spaces at a break.
typedef struct LineSpan {
    int first, end;
} LineSpan;

bool is_blank(uint32_t character);
// Gives at least one line, or NULL when out of memory. There is an advance for each character.
const LineSpan *wrap_paragraph(Characters text, const double *advances, WrapRule rule, Arena *arena,
                               int *count);
