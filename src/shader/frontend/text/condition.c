#include "shader/frontend/text/condition.h"

#include "base/limit.h"
#include "shader/frontend/fold.h"
#include "shader/frontend/text/literals.h"

typedef struct Reader {
    Compilation *compilation;
    const Language *language;
    const Token *directive, *next;
    int depth;
} Reader;

static _Noreturn void refuse_condition(const Reader *reader) {
    refuse_token(reader->compilation, *reader->next->text ? reader->next : reader->directive,
                 "use whole numbers, defined(NAME) and C's operators",
                 "this condition cannot be worked out");
}

// Godot works a condition out as an expression of GDScript.
static bool is_script(const Reader *reader) {
    return reader->language->preprocessing == PREPROCESS_AS_GODOT;
}

static const Operator *operator_at(const Reader *reader, const Token *token) {
    const char *sign = !is_script(reader)       ? token->text
                       : token_is(token, "and") ? "&&"
                       : token_is(token, "or")  ? "||"
                                                : token->text;
    return binary_operator(sign);
}

static Literal truth(bool holds) {
    return (Literal){TYPE_BOOL, holds};
}

static Literal apply(const Reader *reader, Intrinsic intrinsic, Literal a, Literal b) {
    Literal result = {a.kind == TYPE_FLOAT || b.kind == TYPE_FLOAT ? TYPE_FLOAT : TYPE_INT, 0};
    if (!fold_number(intrinsic, result.kind, (const double[]){a.value, b.value, 0}, &result.value))
        refuse_condition(reader);
    return result;
}

static Literal read_number(Reader *reader) {
    const Token *token = reader->next;
    if (token_is_word(token) && !token_is_among(token, "true false") && is_script(reader))
        refuse_token(reader->compilation, token, "define it, or ask for it with #ifdef",
                     "%s does not take the undefined \"%.100s\" for 0", reader->language->name,
                     token->text);
    if (!token_is_word(token) && !token_is_number(token))
        refuse_condition(reader);
    const Literal number = token_is_word(token)
                               ? truth(token_is(token, "true"))
                               : number_literal(reader->compilation, reader->language, token);
    if (number.kind == TYPE_FLOAT && !is_script(reader))
        refuse_condition(reader);
    reader->next++;
    return number.kind == TYPE_UINT ? (Literal){TYPE_INT, (int32_t)(uint32_t)number.value} : number;
}

static Literal read_expression(Reader *reader, int least_rank);

static Literal read_operand(Reader *reader) {
    const Token *token = reader->next;
    if (token_is_among(token, "not !") && is_script(reader)) {
        reader->next++;
        return truth(read_expression(reader, binary_operator("&&")->rank + 1).value == 0);
    }
    if (!token_is_among(token, "( + - ! ~"))
        return read_number(reader);
    reader->next++;
    const Literal value = read_expression(reader, token_is(token, "(") ? 0 : UNARY_RANK);
    if (token_is(token, "(") && !token_is(reader->next, ")"))
        refuse_condition(reader);
    reader->next += token_is(token, "(");
    return token_is(token, "!")   ? truth(value.value == 0)
           : token_is(token, "-") ? apply(reader, DO_NEGATE, value, value)
           : token_is(token, "~") ? apply(reader, DO_NOT, value, value)
                                  : value;
}

static Literal read_expression(Reader *reader, int least_rank) {
    if (++reader->depth > MAX_SHADER_NESTING)
        refuse_token(reader->compilation, reader->directive, "nest less",
                     "this condition nests more deeply than the limit of %d", MAX_SHADER_NESTING);
    Literal value = read_operand(reader);
    for (const Operator *next = NULL;
         (next = operator_at(reader, reader->next)) && next->rank >= least_rank;) {
        reader->next++;
        const Literal right = read_expression(reader, next->rank + 1);
        const bool compares = next->takes == TAKES_ANY || next->takes == TAKES_SCALARS;
        const int bools = (value.kind == TYPE_BOOL) + (right.kind == TYPE_BOOL);
        if (is_script(reader) && next->takes != TAKES_BOOLS && bools > 0 &&
            !(compares && bools == 2))
            refuse_token(reader->compilation, reader->directive, "join conditions with && or ||",
                         "%s does not take true or false for a number", reader->language->name);
        value = next->takes == TAKES_BOOLS ? apply(reader, next->intrinsic, truth(value.value != 0),
                                                   truth(right.value != 0))
                                           : apply(reader, next->intrinsic, value, right);
        value.kind = compares || next->takes == TAKES_BOOLS ? TYPE_BOOL : value.kind;
    }
    reader->depth--;
    return value;
}

bool condition_value(Compilation *compilation, const Language *language, const Token *directive,
                     Tokens tokens) {
    end_tokens(compilation, &tokens);
    Reader reader = {compilation, language, directive, .next = tokens.items};
    const bool holds = read_expression(&reader, 0).value != 0;
    // Godot stops at a second value, and ignores the rest.
    const bool is_value = token_is_word(reader.next) || token_is_number(reader.next) ||
                          token_is_among(reader.next, "( ,");
    if (*reader.next->text && !(is_value && is_script(&reader)))
        refuse_condition(&reader);
    return holds;
}
