#include "shader/frontend/tokens.h"

#include <ctype.h>

static bool is_word_character(char c) {
    return c == '_' || ((uint8_t)c < 0x80 && isalnum((uint8_t)c));
}

static size_t token_length(const char *text) {
    size_t length = 1;
    if (*text == '"')
        return 1 + strcspn(text + 1, "\"\n") + (text[1 + strcspn(text + 1, "\"\n")] == '"');
    const bool is_number = isdigit((uint8_t)text[*text == '.']),
               is_hex = is_number && (text[1] | ' ') == 'x';
    while ((is_number || is_word_character(*text)) &&
           (is_word_character(text[length]) ||
            (is_number && (text[length] == '.' || (!is_hex && (text[length - 1] | ' ') == 'e' &&
                                                   (text[length] == '-' || text[length] == '+'))))))
        length++;
    return length;
}

// The length of the space or comment that the text starts with, or 0.
static size_t gap_length(const char *text) {
    if (text[0] == '/' && text[1] == '/')
        return strcspn(text, "\n");
    if (text[0] == '/' && text[1] == '*') {
        const char *end = strstr(text + 2, "*/");
        return end ? (size_t)(end + 2 - text) : 0;
    }
    if (text[0] == '\\' && text[1 + strspn(text + 1, " \t")] == '\n')
        return 2 + strspn(text + 1, " \t");
    return strspn(text, " \t\v\f");
}

Tokens tokenize(Compilation *compilation, const SourceFile *file, const char *text) {
    Tokens tokens = {0};
    Token next = {.origin = {file, 1}, .starts_line = true};
    while (*text) {
        const size_t gap = *text == '\n' ? 1 : gap_length(text);
        next.starts_line |= *text == '\n';
        next.follows_space |= gap > 0;
        for (size_t i = 0; i < gap; i++)
            next.origin.number += *text++ == '\n';
        if (gap > 0)
            continue;
        // A comment that is not closed stays as one token, for the caller to refuse.
        const size_t length = text[0] == '/' && text[1] == '*' ? 2 : token_length(text);
        next.text = work_text(compilation, text, length);
        PUSH(compilation, tokens, next);
        text += length == 2 && *text == '/' ? strlen(text) : length;
        next.follows_space = next.starts_line = false;
    }
    end_tokens(compilation, &tokens);
    return tokens;
}

void end_tokens(Compilation *compilation, Tokens *tokens) {
    enum { SPARE = 2 };
    const Token end = {
        "", tokens->count > 0 ? tokens->items[tokens->count - 1].origin : (SourceLine){0},
        .starts_line = true};
    for (int i = 0; i < SPARE; i++)
        PUSH(compilation, *tokens, end);
    tokens->count -= SPARE;
}

void check_token(Compilation *compilation, const Token *token) {
    enum { LONGEST = 1000 }; // glslang takes a little more, which leaves room for our prefix
    if ((uint8_t)*token->text >= 0x80)
        refuse_line(compilation, token->origin.number, "type it again in ASCII",
                    "a character here, perhaps a special space, quote or dash, is not allowed "
                    "outside comments");
    if (strlen(token->text) > LONGEST)
        refuse_line(compilation, token->origin.number, "shorten it",
                    "a name or a number is over the limit of %d characters", LONGEST);
}

bool token_is_word(const Token *token) {
    return is_word_character(*token->text) && !isdigit((uint8_t)*token->text);
}

bool token_is_among(const Token *token, const char *words) {
    const size_t length = strlen(token->text);
    for (const char *at = words; length > 0 && (at = strstr(at, token->text)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

static bool is_sign(const Token *token, const char *signs) {
    return *token->text && !token->text[1] && strchr(signs, *token->text);
}

int token_nesting(const Token *token) {
    return is_sign(token, "([{") - is_sign(token, ")]}");
}

int next_punctuator(const Tokens *tokens, int index, const char *signs) {
    for (int depth = 0;
         index < tokens->count && !(depth == 0 && is_sign(&tokens->items[index], signs)); index++)
        depth = max_int(depth + token_nesting(&tokens->items[index]), 0);
    return min_int(index, tokens->count);
}

int closing_bracket(const Tokens *tokens, int index) {
    return next_punctuator(tokens, index + 1, ")]}");
}

const Token *find_token(const Tokens *tokens, const char *text) {
    for (int i = 0; i < tokens->count; i++)
        if (token_is(&tokens->items[i], text))
            return &tokens->items[i];
    return NULL;
}

int line_of_word(const Tokens *tokens, const char *text) {
    const Token *token = *text ? find_token(tokens, text) : NULL;
    return token ? token->origin.number : 0;
}
