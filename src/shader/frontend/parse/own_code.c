// arclight's own GLSL: the values of built-in variables, and the code that runs a shader's stages.
#include "shader/frontend/check/values.h"
#include "shader/frontend/parse/parser.h"

Parser own_parser(const Parser *user, const char *code, const Token *place) {
    Compilation *compilation = user->checker.compilation;
    const Tokens tokens = tokenize(compilation, code);
    for (int i = 0; i <= tokens.count; i++) {
        tokens.items[i].line = place->line;
        tokens.items[i].column = place->column;
    }
    return (Parser){{compilation, &LANGUAGES[PLAIN_GLSL], user->checker.unit, .is_own = true},
                    all_tokens(&tokens),
                    .next = tokens.items};
}

void own_flag(Parser *own, const char *name, bool value) {
    Token *token = work_alloc(own->checker.compilation, 1, sizeof *token);
    Variable *flag = work_alloc(own->checker.compilation, 1, sizeof *flag);
    token->text = name;
    *flag = (Variable){token, numeric_type(TYPE_BOOL, 1),
                       .initial = new_number(&own->checker, token, TYPE_BOOL, value, LITERAL),
                       .is_const = true};
    declare(&own->checker, token, false)->variable = flag;
}

Function *function_named(const Parser *parser, const char *name) {
    const Symbol *symbol = find_symbol(&parser->checker, name);
    Function *function = symbol ? symbol->function : NULL;
    return function && (function->is_defined || function->overload) ? function : NULL;
}

void parse_own_functions(Parser *own) {
    while (*own->next->text)
        parse_function_or_variables(own, (Qualifiers){0}, parse_type(own, (Qualifiers){0}));
}

void share_function(Parser *own, const Parser *user, const char *name, const char *otherwise) {
    Function *function = function_named(user, name);
    if (function) {
        declare(&own->checker, function->name, false)->function = function;
        return;
    }
    Parser stand_in = own_parser(user, otherwise, own->next);
    stand_in.checker = own->checker;
    parse_own_functions(&stand_in);
    own->checker = stand_in.checker;
}

void parse_stages(Parser *own) {
    parse_own_functions(own);
    own->checker.unit->stages[STAGE_VERTEX] = function_named(own, "vertex_stage");
    own->checker.unit->stages[STAGE_FRAGMENT] = function_named(own, "fragment_stage");
}
