#include "shader/guard.h"

#include "base/limit.h"
#include "base/trie.h"

#include <stdlib.h>

enum {
    MOST_TOKENS = 500000,  // once macros are expanded
    MOST_BRACKETS = 200,   // one in another
    MOST_OPERATORS = 1000, // in a statement, with every `else` before it in its function
    MOST_DIMENSIONS = 4,
    TOLD_APART = 8, // parameters of a macro; any more count as the last
};

// How many tokens some text becomes: so many, and so many for each token of each argument.
typedef struct Growth {
    double fixed, by_argument[TOLD_APART];
} Growth;

typedef struct Macro {
    struct Macro *earlier; // with the same name
    int name, body, end;   // tokens; its parameters lie between the first two
    enum { UNWEIGHED, BEING_WEIGHED, WEIGHED } state;
    Growth growth;
} Macro;

typedef struct Guard {
    Compilation *compilation;
    const Tokens *tokens;
    Trie *names; // of macros, or of structs and constants
    int depth;
} Guard;

static void **slot_of(Guard *guard, const Token *name) {
    void **slot =
        trie_slot(&guard->compilation->work, &guard->names, name->text, strlen(name->text));
    if (!slot)
        refuse_memory(guard->compilation);
    return slot;
}

static void *find_name(const Guard *guard, const Token *name) {
    return token_is_word(name) ? trie_find(guard->names, name->text, strlen(name->text)) : NULL;
}

static void add_growth(Growth *sum, Growth more, double times) {
    sum->fixed += more.fixed * times;
    for (int i = 0; i < TOLD_APART; i++)
        sum->by_argument[i] += more.by_argument[i] * times;
}

static int parameter_index(const Guard *guard, const Macro *macro, const Token *word) {
    for (int i = macro ? macro->name + 2 : 0; macro && i < macro->body; i += 2)
        if (token_is(&guard->tokens->items[i], word->text))
            return min_int((i - macro->name - 2) / 2, TOLD_APART - 1);
    return -1;
}

static Growth weigh_text(Guard *guard, int first, int end, const Macro *within);

// The most of all its definitions, since any may be the one that holds.
static Growth weigh_macro(Guard *guard, Macro *latest) {
    if (latest->state == UNWEIGHED) {
        latest->state = BEING_WEIGHED; // a macro is not expanded within itself
        Growth largest = {0};
        for (const Macro *macro = latest; macro; macro = macro->earlier) {
            const Growth own = weigh_text(guard, macro->body, macro->end, macro);
            largest.fixed = most(largest.fixed, own.fixed);
            for (int i = 0; i < TOLD_APART; i++)
                largest.by_argument[i] = most(largest.by_argument[i], own.by_argument[i]);
        }
        latest->growth = largest;
        latest->state = WEIGHED;
    }
    return latest->growth;
}

static Growth weigh_text(Guard *guard, int first, int end, const Macro *within) {
    const Token *tokens = guard->tokens->items;
    if (++guard->depth > MOST_BRACKETS)
        refuse_line(guard->compilation, tokens[first].origin.number, "nest less",
                    "macros nest more deeply than the limit of %d", MOST_BRACKETS);
    Growth sum = {0};
    for (int i = first; i < end; i++) {
        const int parameter = parameter_index(guard, within, &tokens[i]),
                  line = tokens[i].origin.number;
        Macro *macro = parameter < 0 ? find_name(guard, &tokens[i]) : NULL;
        const Growth own = macro ? weigh_macro(guard, macro) : (Growth){0};
        sum.fixed += 1 + own.fixed;
        if (parameter >= 0)
            sum.by_argument[parameter]++;
        if (macro && i + 1 < end && token_is(&tokens[i + 1], "(")) {
            i++;
            for (int k = 0; i < end && (k == 0 || token_is(&tokens[i], ",")); k++) {
                const int after = min_int(next_sign(guard->tokens, i + 1, ",)"), end);
                add_growth(&sum, weigh_text(guard, i + 1, after, within),
                           most(own.by_argument[min_int(k, TOLD_APART - 1)], 1));
                i = after;
            }
        }
        if (!(sum.fixed <= MOST_TOKENS))
            refuse_line(guard->compilation, line, "use functions in place of the macros",
                        "with its macros expanded, the shader is over the limit of %d tokens",
                        MOST_TOKENS);
    }
    guard->depth--;
    return sum;
}

static int line_end(const Tokens *tokens, int index) {
    do
        index++;
    while (!tokens->items[index].starts_line);
    return index;
}

static bool defines_macro(const Token *token) {
    return token->starts_line && token_is(token, "#") && token_is(token + 1, "define") &&
           token_is_word(token + 2) && !token[2].starts_line;
}

void guard_macros(Compilation *compilation, const Tokens *tokens) {
    Guard guard = {compilation, .tokens = tokens};
    Tokens code = {0};
    for (int i = 0; i < tokens->count; i++)
        PUSH(compilation, code, tokens->items[i]);
    for (int i = 0; i < tokens->count; i = line_end(tokens, i)) {
        const bool is_definition = defines_macro(&tokens->items[i]);
        const int end = line_end(tokens, i);
        for (int k = i; !is_definition && k < end; k++)
            PUSH(compilation, code, tokens->items[k]);
        if (!is_definition)
            continue;
        const Token *after = &tokens->items[i + 3];
        const bool has_parameters = i + 3 < end && token_is(after, "(") && !after->follows_space;
        void **slot = slot_of(&guard, &tokens->items[i + 2]);
        Macro *macro = work_alloc(compilation, 1, sizeof *macro);
        *macro = (Macro){*slot, i + 2,
                         has_parameters ? min_int(closing_bracket(tokens, i + 3) + 1, end) : i + 3,
                         .end = end};
        *slot = macro;
    }
    // The text outside the definitions follows a copy of the whole, which the macros refer to.
    end_tokens(compilation, &code);
    guard.tokens = &code;
    weigh_text(&guard, tokens->count, code.count, NULL);
}

// A struct weighs as much as its members, and a constant array or struct as its parts.
static void weigh_declaration(Guard *guard, int index) {
    const Token *tokens = guard->tokens->items;
    const bool is_struct = token_is(&tokens[index], "struct");
    const int start = next_sign(guard->tokens, index, is_struct ? "{;" : "=;,)"),
              end = is_struct ? closing_bracket(guard->tokens, start)
                              : next_sign(guard->tokens, start, ";");
    bool is_compound = is_struct;
    const Token *name = NULL;
    for (int i = index + 1; i < start;
         i += token_is(&tokens[i], "[") ? closing_bracket(guard->tokens, i) - i : 1) {
        is_compound |= token_is(&tokens[i], "[") || find_name(guard, &tokens[i]);
        name = token_is_word(&tokens[i]) ? &tokens[i] : name;
    }
    if (!is_compound || !name || !token_is(&tokens[start], is_struct ? "{" : "="))
        return;
    double *weight = work_alloc(guard->compilation, 1, sizeof *weight), member = 1;
    for (int i = start + 1; i < end; i++) {
        const double *known = token_is_among(&tokens[i + 1], is_struct ? "" : "[ . (")
                                  ? NULL
                                  : find_name(guard, &tokens[i]);
        member = known ? *known : member;
        if (token_is_among(&tokens[i], ", ;") || i + 1 == end) {
            *weight += member;
            member = is_struct && token_is(&tokens[i], ",") ? member : 1;
        }
    }
    if (*weight > MAX_SHADER_VARIABLE)
        refuse_line(guard->compilation, name->origin.number, "make it smaller",
                    "\"%s\" has over the limit of %d numbers", name->text, MAX_SHADER_VARIABLE);
    *slot_of(guard, name) = weight;
}

static void guard_brackets(Compilation *compilation, const Tokens *tokens, int index) {
    const Token *token = &tokens->items[index];
    if (token_is(token + 2, "]") && strtod(token[1].text, NULL) > MAX_SHADER_VARIABLE)
        refuse_line(compilation, token->origin.number, "make it smaller, or read a picture",
                    "an array is over the limit of %d numbers", MAX_SHADER_VARIABLE);
    for (int count = 1; token_is(&tokens->items[index], "[");
         index = min_int(closing_bracket(tokens, index) + 1, tokens->count))
        if (count++ > MOST_DIMENSIONS + 2) // a matrix adds two
            refuse_line(compilation, token->origin.number, "use fewer",
                        "an array has more dimensions than the limit of %d", MOST_DIMENSIONS);
}

void guard_code(Compilation *compilation, const Tokens *tokens) {
    Guard guard = {compilation, .tokens = tokens};
    bool lists_values[MOST_BRACKETS + 1] = {false}; // its commas are no operators
    int chain[MOST_BRACKETS + 1] = {0}, elses = 0;  // the operators so far, at each depth
    for (int i = 0; i < tokens->count; i++) {
        const Token *token = &tokens->items[i];
        const int outer = guard.depth, line = token->origin.number;
        guard.depth = max_int(outer + token_nesting(token), 0);
        if (guard.depth > MOST_BRACKETS)
            refuse_line(compilation, line, "nest less",
                        "brackets nest more deeply than the limit of %d", MOST_BRACKETS);
        if (guard.depth > outer) {
            lists_values[guard.depth] =
                i > 0 &&
                (token_is(token, "{")
                     ? token_is_among(token - 1, "= , {")
                     : token_is(token - 1, "]") ||
                           (token_is_word(token - 1) &&
                            !token_is_among(token - 1, "if for while switch return else")));
            chain[guard.depth] = ++chain[outer];
        } else if (token_is(token, ";") || (token_is(token, ",") && lists_values[outer]) ||
                   (token_is(token, "}") && !lists_values[outer])) {
            chain[guard.depth] = guard.depth > 0 ? chain[guard.depth - 1] : 0;
        } else if (token_is_among(token, "+ - * / % & | ^ < > = ? ! ~ . , do")) {
            chain[outer]++;
        }
        elses = guard.depth == 0 ? 0 : elses + token_is(token, "else");
        if (chain[guard.depth] + elses > MOST_OPERATORS)
            refuse_line(
                compilation, line, "split it",
                "a statement has more operators, or branches before it, than the limit of %d",
                MOST_OPERATORS);
        if (token_is(token, "["))
            guard_brackets(compilation, tokens, i);
        if (token_is_among(token, "struct const"))
            weigh_declaration(&guard, i);
    }
}
