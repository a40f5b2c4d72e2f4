#include "shader/frontend/guard.h"

#include "base/limit.h"
#include "shader/frontend/constant.h"

enum {
    MAX_OPERATORS = 1000, // in a statement, with every `else` before it in its function
    MAX_DIMENSIONS = 4,
};

// Of a struct, or of a constant array or struct.
typedef struct Weight {
    double numbers; // a vector counts as one
    int depth;      // of structs in one another
} Weight;

typedef struct Guard {
    Compilation *compilation;
    const Tokens *tokens;
    Trie *weights, *integers; // by name; the latter are the global constants
    int weighed_until;        // a token
    int depth, elses;
    struct {
        int operators;     // so far, in it and around it
        bool lists_values; // so that its commas are no operators
    } brackets[MAX_SHADER_NESTING + 1];
} Guard;

static TokenRun run_between(const Guard *guard, int before, int after) {
    return (TokenRun){guard->tokens->items + min_int(before + 1, after),
                      guard->tokens->items + after};
}

// The product of the sizes in a row of square brackets, as far as they are known. It moves `index`
// past them. An index is less than its array's size, so it does no harm here.
static double array_size(const Guard *guard, int *index) {
    const int line = guard->tokens->items[*index].origin.number;
    double product = 1;
    for (int count = 1; token_is(&guard->tokens->items[*index], "["); count++) {
        if (count > MAX_DIMENSIONS + 2) // a matrix adds two
            refuse_line(guard->compilation, line, "use fewer",
                        "an array has more dimensions than the limit of %d", MAX_DIMENSIONS);
        const int end = closing_bracket(guard->tokens, *index);
        int32_t size = 0;
        if (constant_value(run_between(guard, *index, end), guard->integers, &size))
            product *= max_int(size, 1);
        *index = min_int(end + 1, guard->tokens->count);
    }
    return product;
}

static void guard_array(const Guard *guard, int index) {
    const Token *token = &guard->tokens->items[index];
    const Weight *item = index >= 2 && token_is_word(token - 1)
                             ? find_by_name(guard->weights, token[-2].text)
                             : NULL;
    if (array_size(guard, &index) * (item ? item->numbers : 1) > MAX_SHADER_VARIABLE)
        refuse_line(guard->compilation, token->origin.number, "make it smaller, or read a picture",
                    "an array is over the limit of %d numbers", MAX_SHADER_VARIABLE);
}

// The members of a struct or the parts of a constant, between two tokens.
static Weight weigh_parts(const Guard *guard, int start, int end, bool is_struct) {
    const Token *tokens = guard->tokens->items;
    Weight sum = {0};
    double each = 1, count = 1;
    for (int i = start + 1; i < end; i++) {
        if (is_struct && token_is(&tokens[i], "["))
            count *= array_size(guard, &i);
        if (i >= end)
            break;
        const bool is_whole = is_struct ? !token_is_among(&tokens[i + 1], ", ;")
                                        : !token_is_among(&tokens[i + 1], "[ . (");
        const Weight *known = is_whole ? find_by_name(guard->weights, tokens[i].text) : NULL;
        each = known ? known->numbers : each;
        sum.depth = max_int(sum.depth, known ? known->depth + is_struct : 0);
        if (token_is_among(&tokens[i], ", ;") || i + 1 == end) {
            sum.numbers += each * count;
            each = is_struct && token_is(&tokens[i], ",") ? each : 1;
            count = 1;
        }
    }
    return sum;
}

static void keep_weight(Guard *guard, const Token *name, Weight weight) {
    Compilation *compilation = guard->compilation;
    if (weight.numbers > MAX_SHADER_VARIABLE)
        refuse_line(compilation, name->origin.number, "make it smaller",
                    "\"%.100s\" has over the limit of %d numbers", name->text, MAX_SHADER_VARIABLE);
    if (weight.depth > MAX_SHADER_NESTING)
        refuse_line(compilation, name->origin.number, "nest less",
                    "structs nest more deeply than the limit of %d", MAX_SHADER_NESTING);
    *slot_for_name(compilation, &guard->weights, name->text) =
        memcpy(work_alloc(compilation, 1, sizeof weight), &weight, sizeof weight);
}

static void weigh_struct(Guard *guard, int index) {
    const Token *name = &guard->tokens->items[index + 1];
    if (token_is_word(name) && token_is(name + 1, "{"))
        keep_weight(guard, name,
                    weigh_parts(guard, index + 2, closing_bracket(guard->tokens, index + 2), true));
}

static void weigh_constant(Guard *guard, int index) {
    const Token *tokens = guard->tokens->items, *name = NULL;
    const int start = guard->weighed_until = next_punctuator(guard->tokens, index, "=;,)");
    bool is_compound = false;
    for (int i = index + 1; i < start;
         i = token_is(&tokens[i], "[") ? closing_bracket(guard->tokens, i) + 1 : i + 1) {
        is_compound |= token_is(&tokens[i], "[") || find_by_name(guard->weights, tokens[i].text);
        name = token_is_word(&tokens[i]) ? &tokens[i] : name;
    }
    if (!name || !token_is(&tokens[start], "="))
        return;
    const int end = guard->weighed_until = next_punctuator(guard->tokens, start, ";");
    int32_t *value = work_alloc(guard->compilation, 1, sizeof *value);
    if (is_compound)
        keep_weight(guard, name, weigh_parts(guard, start, end, false));
    else if (guard->depth == 0 &&
             constant_value(run_between(guard, start, end), guard->integers, value))
        *slot_for_name(guard->compilation, &guard->integers, name->text) = value;
}

static bool opens_list(const Token *bracket) {
    const Token *before = bracket - 1;
    if (token_is(bracket, "{"))
        return token_is_among(before, "= , {");
    return token_is(before, "]") ||
           (token_is_word(before) && !token_is_among(before, "if for while switch return else"));
}

// glslang goes a level deeper into its stack for each operator and each bracket of a statement.
static void guard_nesting(Guard *guard, int index) {
    const Token *token = &guard->tokens->items[index];
    const int outer = guard->depth, depth = guard->depth = max_int(outer + token_nesting(token), 0);
    if (depth > MAX_SHADER_NESTING)
        refuse_line(guard->compilation, token->origin.number, "nest less",
                    "brackets nest more deeply than the limit of %d", MAX_SHADER_NESTING);
    const bool is_in_list = guard->brackets[outer].lists_values;
    if (depth > outer) {
        guard->brackets[depth].lists_values = index > 0 && opens_list(token);
        guard->brackets[depth].operators = ++guard->brackets[outer].operators;
    } else if (token_is(token, ";") || token_is(token, is_in_list ? "," : "}")) {
        guard->brackets[depth].operators = depth > 0 ? guard->brackets[depth - 1].operators : 0;
    } else if (token_is_among(token, "+ - * / % & | ^ < > = ? ! ~ . , do")) {
        guard->brackets[outer].operators++;
    }
    guard->elses = depth == 0 ? 0 : guard->elses + token_is(token, "else");
    if (guard->brackets[depth].operators + guard->elses > MAX_OPERATORS)
        refuse_line(guard->compilation, token->origin.number, "split it",
                    "a statement has more operators, or branches before it, than the limit of %d",
                    MAX_OPERATORS);
}

void guard_code(Compilation *compilation, const Tokens *tokens) {
    Guard guard = {compilation, .tokens = tokens};
    for (int i = 0; i < tokens->count; i++) {
        const Token *token = &tokens->items[i];
        if (token_is(token, "#"))
            refuse_line(compilation, token->origin.number, "give a directive a line of its own",
                        "there is a stray # here");
        guard_nesting(&guard, i);
        if (token_is(token, "["))
            guard_array(&guard, i);
        if (token_is(token, "struct"))
            weigh_struct(&guard, i);
        if (token_is(token, "const") && i >= guard.weighed_until)
            weigh_constant(&guard, i);
    }
}
