// A shader as words, numbers and signs.
#pragma once

#include "shader/compilation.h"

#include <string.h>

typedef struct Token {
    const char *text; // a string has its quotes; "" past the end
    int line, column; // the line is its file's at first, and then the listing's
    bool follows_space;
    bool starts_line; // not counting lines that a backslash or a comment joins
    bool is_final;    // a macro's name within that macro, which is not expanded again
} Token;

// Two empty tokens lie past the end, so that looking ahead needs no check.
typedef ARRAY_OF(Token) Tokens;

typedef struct TokenRun {
    const Token *first, *end;
} TokenRun;

static inline TokenRun all_tokens(const Tokens *tokens) {
    static const Token none;
    const Token *first = tokens->items ? tokens->items : &none;
    return (TokenRun){first, first + tokens->count};
}

// Drops comments.
Tokens tokenize(Compilation *compilation, const char *text);
void end_tokens(Compilation *compilation, Tokens *tokens);
// Refuses one that no shader can have.
void check_token(Compilation *compilation, const Token *token);
_Noreturn PRINTF_LIKE(4, 5) void refuse_token(Compilation *compilation, const Token *at,
                                              const char *remedy, const char *format, ...);

static inline bool token_is(const Token *token, const char *text) {
    return *token->text == *text && strcmp(token->text, text) == 0;
}
bool token_is_word(const Token *token);
bool token_is_number(const Token *token);
// `words` are separated by spaces.
bool token_is_among(const Token *token, const char *words);
// The first token that is among `words`, or NULL.
const Token *find_token(TokenRun tokens, const char *words);
