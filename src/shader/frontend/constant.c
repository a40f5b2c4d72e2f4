#include "shader/frontend/constant.h"

#include "base/limit.h"

#include <stdlib.h>

typedef struct Parser {
    TokenRun rest;
    const Trie *known;
    int depth;
    bool has_failed;
} Parser;

typedef enum Operator {
    OR,
    AND,
    EQUAL,
    UNEQUAL,
    LESS_EQUAL,
    GREATER_EQUAL,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    BIT_OR,
    BIT_XOR,
    BIT_AND,
    LESS,
    GREATER,
    PLUS,
    MINUS,
    TIMES,
    OVER,
    REMAINDER
} Operator;

// Those of two signs come first, so that they are found first.
static const struct {
    const char *signs;
    int rank; // the highest binds first
} OPERATORS[] = {
    [OR] = {"||", 1},         [AND] = {"&&", 2},         [EQUAL] = {"==", 6},
    [UNEQUAL] = {"!=", 6},    [LESS_EQUAL] = {"<=", 7},  [GREATER_EQUAL] = {">=", 7},
    [SHIFT_LEFT] = {"<<", 8}, [SHIFT_RIGHT] = {">>", 8}, [BIT_OR] = {"|", 3},
    [BIT_XOR] = {"^", 4},     [BIT_AND] = {"&", 5},      [LESS] = {"<", 7},
    [GREATER] = {">", 7},     [PLUS] = {"+", 9},         [MINUS] = {"-", 9},
    [TIMES] = {"*", 10},      [OVER] = {"/", 10},        [REMAINDER] = {"%", 10},
};
enum { UNARY_RANK = 11 };

// With 32 bits in each operand, nothing overflows.
static int64_t apply(Operator chosen, int64_t a, int64_t b) {
    const int64_t results[] = {
        [OR] = a || b,
        [AND] = a && b,
        [EQUAL] = a == b,
        [UNEQUAL] = a != b,
        [LESS_EQUAL] = a <= b,
        [GREATER_EQUAL] = a >= b,
        [SHIFT_LEFT] = a * ((int64_t)1 << (b & 31)),
        [SHIFT_RIGHT] = a >> (b & 31),
        [BIT_OR] = a | b,
        [BIT_XOR] = a ^ b,
        [BIT_AND] = a & b,
        [LESS] = (a < b),
        [GREATER] = (a > b),
        [PLUS] = a + b,
        [MINUS] = a - b,
        [TIMES] = a * b,
        [OVER] = b ? a / b : 0,
        [REMAINDER] = b ? a % b : 0,
    };
    return results[chosen];
}

static bool is_next(const Parser *parser, const char *signs) {
    for (const Token *token = parser->rest.first; *signs; token++, signs++)
        if (token == parser->rest.end || *token->text != *signs)
            return false;
    return true;
}

static bool take(Parser *parser, const char *signs) {
    const bool is_there = is_next(parser, signs);
    parser->rest.first += is_there ? strlen(signs) : 0;
    return is_there;
}

static int32_t read_number(Parser *parser) {
    const char *text = parser->rest.first < parser->rest.end ? parser->rest.first++->text : "";
    const int32_t *named = find_by_name(parser->known, text);
    if (named)
        return *named;
    char *end = NULL;
    const unsigned long long number = strtoull(text, &end, 0);
    parser->has_failed |= end == text || end[*end == 'u' || *end == 'U'] || number > UINT32_MAX;
    return (int32_t)number;
}

static int32_t read_expression(Parser *parser, int min_rank);

static int64_t read_operand(Parser *parser) {
    if (take(parser, "(")) {
        const int32_t value = read_expression(parser, 0);
        parser->has_failed |= !take(parser, ")");
        return value;
    }
    if (take(parser, "-"))
        return -(int64_t)read_expression(parser, UNARY_RANK);
    if (take(parser, "!"))
        return !read_expression(parser, UNARY_RANK);
    if (take(parser, "~"))
        return ~read_expression(parser, UNARY_RANK);
    return take(parser, "+") ? read_expression(parser, UNARY_RANK) : read_number(parser);
}

static int32_t read_expression(Parser *parser, int min_rank) {
    parser->has_failed |= ++parser->depth > MAX_SHADER_NESTING;
    int32_t value = parser->has_failed ? 0 : (int32_t)read_operand(parser);
    while (!parser->has_failed) {
        int next = 0;
        while (next < COUNT_OF(OPERATORS) && !is_next(parser, OPERATORS[next].signs))
            next++;
        if (next == COUNT_OF(OPERATORS) || OPERATORS[next].rank < min_rank)
            break;
        take(parser, OPERATORS[next].signs);
        value = (int32_t)apply((Operator)next, value,
                               read_expression(parser, OPERATORS[next].rank + 1));
    }
    parser->depth--;
    return value;
}

bool constant_value(TokenRun tokens, const Trie *known, int32_t *value) {
    Parser parser = {tokens, .known = known};
    *value = read_expression(&parser, 0);
    return !parser.has_failed && parser.rest.first == tokens.end;
}
