// A shader as words and signs: as much of its syntax as rewriting it takes.
#pragma once

#include "shader/compilation.h"

#include <string.h>

typedef struct Token {
    const char *text; // a word, a number, a string with its quotes, or one sign; "" if removed
    SourceLine origin;
    bool follows_space;
    bool starts_line;    // not counting lines that a backslash or a comment joins
    bool is_final;       // a macro's name within that macro, which is not expanded again
    const char *written; // `text`, before the preprocessor made it plain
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

// Drops comments. `file` may be NULL.
Tokens tokenize(Compilation *compilation, const SourceFile *file, const char *text);
void end_tokens(Compilation *compilation, Tokens *tokens);
// Refuses one that no shader can have. It is numbered by the lines of the listing.
void check_token(Compilation *compilation, const Token *token);

static inline bool token_is(const Token *token, const char *text) {
    return strcmp(token->text, text) == 0;
}
bool token_is_word(const Token *token);
// `words` are separated by spaces.
bool token_is_among(const Token *token, const char *words);
// +1 for a bracket that opens, -1 for one that closes.
int token_nesting(const Token *token);
// The bracket that closes the one at `index`, or the end.
int closing_bracket(const Tokens *tokens, int index);
// The first of some signs from `index` on that lies in no bracket opened since, or the end.
int next_punctuator(const Tokens *tokens, int index, const char *signs);
// The first token with this text, or NULL.
const Token *find_token(const Tokens *tokens, const char *text);
// The line of that token, or 0.
int line_of_word(const Tokens *tokens, const char *text);
