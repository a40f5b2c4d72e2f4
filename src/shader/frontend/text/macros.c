#include "shader/frontend/text/macros.h"

#include "base/limit.h"

// Arguments are copied once for each macro that they pass through.
enum { MAX_TOKENS_MADE = 4 * MAX_SHADER_TOKENS };

typedef struct Macro {
    TokenRun definition, body; // all after its name, and all after its parameters
    bool takes_arguments;
    int parameter_count;
    Trie *parameters; // the tokens in the definition, by name
    bool is_expanding;
} Macro;

typedef struct Argument {
    TokenRun written;
    Tokens expanded; // once the body first wants that
    bool is_expanded;
} Argument;

static Macro *find_macro(const Macros *macros, const Token *name) {
    return name->is_final ? NULL : find_by_name(macros->by_name, name->text);
}

bool macros_have(const Macros *macros, const Token *name) {
    return find_macro(macros, name) != NULL;
}

void macros_undefine(Macros *macros, const Token *name) {
    *slot_for_name(macros->compilation, &macros->by_name, name->text) = NULL;
}

void require_c(const Macros *macros, const Token *at, const char *what, const char *remedy) {
    require_trait(macros->compilation, macros->language,
                  macros->language->preprocessing == PREPROCESS_AS_C, at, what, remedy);
}

// Names and commas alternate between the brackets.
static void read_parameters(const Macros *macros, Macro *macro, const Token *name) {
    Compilation *compilation = macros->compilation;
    const Token *token = macro->definition.first + 1, *end = macro->definition.end;
    for (; token + 1 < end && token_is_word(token); token += 2) {
        *slot_for_name(compilation, &macro->parameters, token->text) = (void *)token;
        macro->parameter_count++;
        if (!token_is(token + 1, ",")) {
            token++;
            break;
        }
    }
    if (token == end || !token_is(token, ")") || token_is(token - 1, ","))
        refuse_token(compilation, name, "write #define NAME(a, b) text",
                     "the parameters of this macro are not a list of names");
    if (macro->parameter_count == 0)
        require_c(macros, name, "a macro with empty brackets", "leave them out");
    macro->body.first = token + 1;
}

static bool have_same_words(TokenRun a, TokenRun b) {
    for (; a.first < a.end && b.first < b.end; a.first++, b.first++)
        if (!token_is(a.first, b.first->text))
            return false;
    return a.first == a.end && b.first == b.end;
}

void macros_define(Macros *macros, TokenRun words) {
    Compilation *compilation = macros->compilation;
    const TokenRun rest = {words.first + 1, words.end};
    Macro *macro = work_alloc(compilation, 1, sizeof *macro);
    *macro = (Macro){rest, rest,
                     .takes_arguments = rest.first < rest.end && token_is(rest.first, "(") &&
                                        !rest.first->follows_space};
    if (macro->takes_arguments)
        read_parameters(macros, macro, words.first);
    const Macro *earlier = find_macro(macros, words.first);
    if (earlier && !macros->language->has_loose_macros &&
        !have_same_words(earlier->definition, rest))
        refuse_token(compilation, words.first, "#undef it first",
                     "the macro \"%.100s\" is already defined as something else",
                     words.first->text);
    if (earlier)
        require_c(macros, words.first, "a second #define of a macro", "#undef it first");
    *slot_for_name(compilation, &macros->by_name, words.first->text) = macro;
}

static void add_token(Macros *macros, Tokens *tokens, Token token) {
    if (++macros->tokens_made > MAX_TOKENS_MADE || tokens->count == MAX_SHADER_TOKENS)
        refuse_token(macros->compilation, &token, "use functions in place of macros",
                     "with its macros expanded, the shader is over the limit of %d tokens",
                     MAX_SHADER_TOKENS);
    PUSH(macros->compilation, *tokens, token);
}

// Of the call whose bracket opens the text, which goes on after the call then.
static Argument *read_arguments(Macros *macros, const Macro *macro, const Token *name,
                                TokenRun *text) {
    Compilation *compilation = macros->compilation;
    Argument *arguments =
        work_alloc(compilation, (size_t)macro->parameter_count, sizeof *arguments);
    const Token *token = text->first + 1, *first = token;
    int count = 0;
    for (int depth = 1; depth > 0; token++) {
        if (token == text->end)
            refuse_token(compilation, name, "close every bracket",
                         "the arguments of the macro \"%.100s\" do not end", name->text);
        if (token->starts_line)
            require_c(macros, name, "a macro's arguments over several lines", "join the lines");
        depth += token_is(token, "(") - token_is(token, ")");
        if (depth > 1 || (depth == 1 && !token_is(token, ",")))
            continue;
        if (count < macro->parameter_count)
            arguments[count].written = (TokenRun){first, token};
        count += macro->parameter_count > 0 || token > text->first + 1 || depth > 0;
        first = token + 1;
    }
    if (count != macro->parameter_count)
        refuse_token(compilation, name, "count its commas",
                     "the macro \"%.100s\" takes %d arguments, not %d", name->text,
                     macro->parameter_count, count);
    text->first = token;
    return arguments;
}

static bool is_paste(const Token *token, TokenRun within) {
    return token < within.end && token_is(token, "##");
}

// Joins a token to the last one.
static void paste(Macros *macros, Tokens *tokens, Token token) {
    Compilation *compilation = macros->compilation;
    const Token last = tokens->items[--tokens->count];
    Text text = {0};
    add_text(compilation, &text, last.text);
    add_text(compilation, &text, token.text);
    const Tokens parts = tokenize(compilation, text.items);
    for (int i = 0; i < parts.count; i++) {
        const Token part = {parts.items[i].text, token.line, .column = token.column};
        check_token(compilation, &part);
        add_token(macros, tokens, part);
    }
}

static TokenRun expanded(Macros *macros, Argument *argument) {
    if (!argument->is_expanded)
        macros_expand(macros, argument->written, &argument->expanded);
    argument->is_expanded = true;
    return all_tokens(&argument->expanded);
}

// The macro's body with its arguments. Beside ## they stay as they were written.
static Tokens substitute(Macros *macros, const Macro *macro, Argument *arguments,
                         const Token *name) {
    const TokenRun body = macro->body;
    Tokens tokens = {0};
    int operand = 0; // where the tokens start that ## would join
    for (const Token *word = body.first; word < body.end; word++) {
        const bool is_pasted = is_paste(word, body) && word + 1 < body.end;
        word += is_pasted;
        operand = is_pasted ? operand : tokens.count;
        const Token *parameter = arguments ? find_by_name(macro->parameters, word->text) : NULL;
        TokenRun run = {word, word + 1};
        if (parameter) {
            Argument *argument = &arguments[(parameter - macro->definition.first) / 2];
            run = is_pasted || is_paste(word + 1, body) ? argument->written
                                                        : expanded(macros, argument);
        }
        for (const Token *next = run.first; next < run.end; next++) {
            Token token = *next;
            token.line = parameter ? token.line : name->line;
            token.column = parameter ? token.column : name->column;
            token.starts_line = false;
            const bool joins = is_pasted && next == run.first && tokens.count > operand;
            (joins ? paste : add_token)(macros, &tokens, token);
        }
    }
    return tokens;
}

static Macro *expand_text(Macros *macros, TokenRun text, Tokens *result);

// Replaces the last token of the result, which is the macro's name. Returns as expand_text does.
static Macro *expand_macro(Macros *macros, Macro *macro, TokenRun *text, Tokens *result) {
    const Token name = result->items[--result->count];
    if (++macros->depth > MAX_SHADER_NESTING)
        refuse_token(macros->compilation, &name, "nest less",
                     "macros nest more deeply than the limit of %d", MAX_SHADER_NESTING);
    Argument *arguments =
        macro->takes_arguments ? read_arguments(macros, macro, &name, text) : NULL;
    const Tokens body = substitute(macros, macro, arguments, &name);
    macro->is_expanding = true;
    Macro *last = expand_text(macros, all_tokens(&body), result);
    macro->is_expanding = false;
    macros->depth--;
    return last;
}

// Returns the macro whose name ends the result, if that waits for its arguments.
static Macro *expand_text(Macros *macros, TokenRun text, Tokens *result) {
    Macro *last = NULL;
    while (text.first < text.end) {
        bool expands = last && token_is(text.first, "(");
        if (!expands) {
            Token token = *text.first++;
            last = find_macro(macros, &token);
            if (last && last->is_expanding)
                require_c(macros, &token, "a macro that names itself",
                          "give one of them another name");
            token.is_final |= last && last->is_expanding;
            add_token(macros, result, token);
            last = token.is_final ? NULL : last;
            expands = last && !last->takes_arguments;
        }
        last = expands ? expand_macro(macros, last, &text, result) : last;
    }
    return last;
}

void macros_expand(Macros *macros, TokenRun text, Tokens *result) {
    expand_text(macros, text, result);
}
