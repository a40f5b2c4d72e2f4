#include "shader/frontend/text/tokens.h"

#include "base/limit.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

static bool is_word_character(char c) {
    return c == '_' || ((uint8_t)c < 0x80 && isalnum((uint8_t)c));
}

static bool starts_number(const char *text) {
    return isdigit((uint8_t)text[*text == '.']);
}

static size_t string_length(const char *text) {
    size_t length = 1;
    while (text[length] && text[length] != '"' && text[length] != '\n')
        length += text[length] == '\\' && text[length + 1] && text[length + 1] != '\n' ? 2 : 1;
    return length + (text[length] == '"');
}

static size_t sign_length(const char *text) {
    const bool is_doubled = text[1] == *text && strchr("<>&|^+-#", *text);
    if (is_doubled)
        return strchr("<>", *text) && text[2] == '=' ? 3 : 2;
    return text[1] == '=' && strchr("<>=!&|^+-*/%", *text) ? 2 : 1;
}

// A point after the fraction, the exponent or the suffix starts a swizzle, as in .5.rrr.
static size_t number_length(const char *text) {
    const bool is_hex = (text[1] | ' ') == 'x';
    size_t length = strspn(text, "0123456789");
    length += text[length] == '.';
    while (is_word_character(text[length]) || (!is_hex && (text[length - 1] | ' ') == 'e' &&
                                               (text[length] == '-' || text[length] == '+')))
        length++;
    return length;
}

static size_t token_length(const char *text) {
    if (*text == '"')
        return string_length(text);
    if (starts_number(text))
        return number_length(text);
    size_t length = 0;
    while (is_word_character(text[length]))
        length++;
    return length > 0 ? length : sign_length(text);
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

// Columns count characters, and not bytes.
static const char *pass_over(const char *text, size_t length, Token *place) {
    for (const char *end = text + length; text < end; text++) {
        place->line += *text == '\n';
        place->column = *text == '\n' ? 1 : place->column + (((uint8_t)*text & 0xc0) != 0x80);
    }
    return text;
}

Tokens tokenize(Compilation *compilation, const char *text) {
    Tokens tokens = {0};
    Token next = {.line = 1, .column = 1, .starts_line = true};
    while (*text) {
        const size_t gap = *text == '\n' ? 1 : gap_length(text);
        next.starts_line |= *text == '\n';
        next.follows_space |= gap > 0;
        text = pass_over(text, gap, &next);
        if (gap > 0)
            continue;
        // A comment that is not closed stays as one token, for the caller to refuse.
        const bool is_comment = text[0] == '/' && text[1] == '*';
        const size_t length = is_comment ? strlen(text) : token_length(text);
        next.text = is_comment ? "/*" : work_text(compilation, text, length);
        PUSH(compilation, tokens, next);
        text = pass_over(text, length, &next);
        next.follows_space = next.starts_line = false;
    }
    end_tokens(compilation, &tokens);
    return tokens;
}

void end_tokens(Compilation *compilation, Tokens *tokens) {
    enum { SPARE = 2 };
    const Token last = tokens->count > 0 ? tokens->items[tokens->count - 1] : (Token){.text = ""},
                end = {"", last.line, last.column + (int)strlen(last.text), .starts_line = true};
    for (int i = 0; i < SPARE; i++)
        PUSH(compilation, *tokens, end);
    tokens->count -= SPARE;
}

void refuse_token(Compilation *compilation, const Token *at, const char *remedy, const char *format,
                  ...) {
    char message[sizeof compilation->error->message];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    refuse_place(compilation, at->line, at->column, message, remedy);
}

void check_token(Compilation *compilation, const Token *token) {
    if ((uint8_t)*token->text >= 0x80)
        refuse_token(compilation, token, "type it again in ASCII",
                     "a character here, perhaps a special space, quote or dash, is not allowed "
                     "outside comments");
    if (strlen(token->text) > MAX_SHADER_WORD)
        refuse_token(compilation, token, "shorten it",
                     "a name or a number is over the limit of %d characters", MAX_SHADER_WORD);
}

bool token_is_word(const Token *token) {
    return is_word_character(*token->text) && !isdigit((uint8_t)*token->text);
}

bool token_is_number(const Token *token) {
    return starts_number(token->text);
}

bool token_is_among(const Token *token, const char *words) {
    const size_t length = strlen(token->text);
    for (const char *at = words; length > 0 && (at = strstr(at, token->text)); at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

const Token *find_token(TokenRun tokens, const char *words) {
    for (const Token *token = tokens.first; token < tokens.end; token++)
        if (token_is_among(token, words))
            return token;
    return NULL;
}
