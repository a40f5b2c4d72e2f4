// The preprocessor's macros. Their tokens are numbered by the lines of the listing.
#pragma once

#include "shader/frontend/language.h"

// Zeroed but for the first two, it has none.
typedef struct Macros {
    Compilation *compilation;
    const Language *language;
    Trie *by_name;
    int depth, tokens_made; // for the limits
} Macros;

// `words` are what follows `#define` on the line.
void macros_define(Macros *macros, TokenRun words);
void macros_undefine(Macros *macros, const Token *name);
bool macros_have(const Macros *macros, const Token *name);
// Adds the text to `result`. What a macro's body gives has the place of its name.
void macros_expand(Macros *macros, TokenRun text, Tokens *result);

// Refuses `what` unless the dialect has C's preprocessor.
void require_c(const Macros *macros, const Token *at, const char *what, const char *remedy);
