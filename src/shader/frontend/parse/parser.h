// The parser reads tokens by recursive descent, and hands each piece to the checker at once. This
// is what its parts share. They call each other, as the grammar does.
#pragma once

#include "shader/frontend/check/scopes.h"

typedef struct Parser {
    Checker checker;
    TokenRun all;
    const Token *next;
    int depth;         // of statements and expressions in one another
    bool keeps_digits; // of literals, as in a uniform's default
    // For statements.c.
    bool can_break, can_continue, is_in_case;
    int unclosed_blocks;
} Parser;

static inline bool is_next(const Parser *parser, const char *text) {
    return token_is(parser->next, text);
}
// These two give the token if it is the next, and move on; or NULL.
const Token *take(Parser *parser, const char *text);
// Of those in `words`, only the keywords of the language count.
const Token *take_keyword(Parser *parser, const char *words);
const Token *expect(Parser *parser, const char *text);
const Token *expect_name(Parser *parser);
// `wanted` is such as "a value".
_Noreturn void refuse_next(const Parser *parser, const char *wanted);
// Between these, something is parsed that may hold its like.
void enter_nested(Parser *parser);
static inline void leave_nested(Parser *parser) {
    parser->depth--;
}

// own_code.c
// For arclight's own GLSL, which sees all of a unit's built-in variables and none of its names. Its
// errors lie at `place`.
Parser own_parser(const Parser *user, const char *code, const Token *place);
void own_flag(Parser *own, const char *name, bool value);
// The last of its overloads; or NULL, also for a mere prototype.
Function *function_named(const Parser *parser, const char *name);
// Lets our code call the user's function, or else the one that the code `otherwise` defines.
void share_function(Parser *own, const Parser *user, const char *name, const char *otherwise);
void parse_own_functions(Parser *own);
// Our code has only functions, among them vertex_stage() and fragment_stage().
void parse_stages(Parser *own);

// built_ins.c: NULL if the code at hand has none of that name
Variable *built_in_variable(Parser *parser, const Token *name);

// types.c
typedef struct Qualifiers {
    const Token *constant, *storage, *interpolation, *precision; // each may be NULL
} Qualifiers;
// `storages` are the words among in, out, inout, uniform and varying that may stand here.
Qualifiers parse_qualifiers(Parser *parser, const char *storages);
bool is_idle_qualifier(const Parser *parser);
// Without sizes. NULL if the token names none.
const ShaderType *type_at(const Parser *parser, const Token *name);
_Noreturn void refuse_type(const Parser *parser, const Token *name);
// With the sizes that follow it. It may define a struct.
const ShaderType *parse_type(Parser *parser, Qualifiers qualifiers);
const ShaderType *parse_sizes(Parser *parser, const ShaderType *item);
// GLSL sizes an array without a size or a value by the highest index that follows.
const ShaderType *implied_size(Parser *parser, const Token *name, const ShaderType *type);
const ShaderType *parse_struct(Parser *parser);

// semantics.c
// Skips annotations and packoffset(). Gives the semantic, or the register, or NULL.
const char *parse_semantic(Parser *parser);
// Such as [unroll].
void skip_attributes(Parser *parser);
// From the bracket that is next, to after its match.
void skip_brackets(Parser *parser);

// expressions.c
const Expr *parse_expression(Parser *parser);
// After their opening bracket.
Exprs parse_values(Parser *parser, const char *closing);
// One without a comma, such as an argument.
const Expr *parse_value(Parser *parser);
// An int or a uint that is known as well as the language wants. `use` is such as "a case".
const Expr *check_known_integer(Parser *parser, const Expr *value, const char *use);
// After the =. An unsized array takes the value's size.
const Expr *parse_initializer(Parser *parser, const Token *name, const ShaderType *type);

// declarations.c
bool starts_declaration(const Parser *parser);
// Of local variables, with its semicolon. Gives a block of their assignments.
Stmt *parse_local_declaration(Parser *parser);
// Such as `bool b = f()`, as the condition of a loop.
const Expr *parse_declared_condition(Parser *parser);
// After its type: a function, or variables that are neither uniforms nor inputs.
void parse_function_or_variables(Parser *parser, Qualifiers qualifiers, const ShaderType *type);
// False if none is next.
bool parse_typedef(Parser *parser);
// GLSL's statements that only set a precision or the like. False if none is next.
bool skip_default_qualifiers(Parser *parser);

// statements.c
Stmt *new_stmt(Parser *parser, StmtKind kind, const Token *at);
// After its {, and in the scope that is open. Gives the first statement, or NULL.
const Stmt *parse_block(Parser *parser, const Token *opening);
