// Variables and functions. Uniforms, inputs and the like are each dialect's own.
#include "shader/frontend/check/access.h"
#include "shader/frontend/check/calls.h"
#include "shader/frontend/check/operators.h"
#include "shader/frontend/check/values.h"
#include "shader/frontend/parse/parser.h"

bool starts_declaration(const Parser *parser) {
    const Token *next = parser->next;
    if (is_idle_qualifier(parser) ||
        (token_is_among(next, "const lowp mediump highp struct precise precision typedef") &&
         token_is_among(next, parser->checker.language->keywords)))
        return true;
    if (!type_at(parser, next++))
        return false;
    for (int depth = 0; *next->text && (depth > 0 || token_is(next, "[")); next++)
        depth += token_is(next, "[") - token_is(next, "]");
    return !token_is(next, "(") || !parser->checker.language->has_loose_declarations;
}

bool skip_default_qualifiers(Parser *parser) {
    if (!take_keyword(parser, "precision"))
        return false;
    if (!take_keyword(parser, "lowp mediump highp"))
        refuse_next(parser, "lowp, mediump or highp");
    // It may well name a type that is not drawn.
    if (!token_is_among(parser->next, "float int") && !strstr(parser->next->text, "sampler"))
        refuse_next(parser, "float, int or a sampler");
    parser->next++;
    expect(parser, ";");
    return true;
}

bool parse_typedef(Parser *parser) {
    if (!take_keyword(parser, "typedef"))
        return false;
    const ShaderType *type = parse_type(parser, parse_qualifiers(parser, ""));
    do {
        const Token *name = expect_name(parser);
        const ShaderType *own = parse_sizes(parser, type);
        declare(&parser->checker, name, false)->type = own;
    } while (take(parser, ","));
    expect(parser, ";");
    return true;
}

// ---- Variables ----

// The first name in it that is neither a constant nor a built-in that can only be read.
static const Token *first_changing_name(const Checker *checker, const Expr *value) {
    if (value->kind == EXPR_VARIABLE) {
        const bool is_fixed = value->variable->built_in
                                  ? checker->function && !is_writable(checker, value->variable)
                                  : value->variable->is_const;
        return is_fixed ? NULL : value->token;
    }
    const Token *found = value->kind == EXPR_CALL ? value->token : NULL;
    for (int i = 0; !found && i < value->count; i++)
        found = first_changing_name(checker, value->operands[i]);
    return found;
}

// `first` is where its value starts.
static void check_constant(Parser *parser, const Token *first, const Expr *value) {
    Checker *checker = &parser->checker;
    const Token *changing = checker->language->has_global_values ||
                                    (checker->function && checker->language->has_local_constants)
                                ? NULL
                                : first_changing_name(checker, value);
    if (changing)
        REFUSE(checker, changing,
               checker->function ? "remove the const" : "work it out in a function, without const",
               "in %s, a constant cannot depend on \"%.100s\"", checker->language->name,
               changing->text);
    if (value->is_call)
        REQUIRE(checker, has_called_constants, first, "a call as the value of a constant",
                "write out the number, or remove the const");
    for (const Token *word = first; value->is_call && word < parser->next; word++)
        if (token_is(word, ".") && !token_is(word + 2, "("))
            REQUIRE(checker, has_member_constants, word,
                    "a member in the call that a constant gets",
                    "give the member a constant of its own");
}

// Gives the assignment of its initial value, or NULL if there is none to run.
static const Expr *parse_variable(Parser *parser, Qualifiers qualifiers, const ShaderType *type,
                                  const Token *name) {
    Checker *checker = &parser->checker;
    type = parse_sizes(parser, type);
    parse_semantic(parser);
    if (type->has_sampler && !(checker->language->has_semantics && is_next(parser, "=")))
        REFUSE(checker, name, "make it a uniform, or a parameter",
               "a variable cannot hold a sampler");
    const Token *first = parser->next + 1;
    checker->is_in_local_value = !qualifiers.constant;
    const Expr *value = take(parser, "=") ? parse_initializer(parser, name, type) : NULL;
    checker->is_in_local_value = false;
    if (qualifiers.constant && !value)
        REFUSE(checker, name, "give it one", "the constant \"%.100s\" has no value", name->text);
    if (qualifiers.constant)
        check_constant(parser, first, value);
    else if (!checker->function)
        REQUIRE(checker, has_loose_declarations, name, "a variable outside functions",
                "make it a const, a uniform or a varying");
    type = value ? value->type : implied_size(parser, name, type);
    const bool is_folded = qualifiers.constant && value->kind == EXPR_CONSTANT;
    Variable *variable = is_folded ? work_alloc(checker->compilation, 1, sizeof *variable)
                                   : new_variable(checker, name, type);
    variable->name = name;
    variable->storage = checker->function ? STORAGE_LOCAL : STORAGE_GLOBAL;
    variable->type = type;
    variable->initial = value;
    declare(checker, name, checker->function)->variable = variable;
    const Expr *target = value && !is_folded ? read_variable(checker, name, variable) : NULL;
    variable->is_const = qualifiers.constant;
    return target ? new_assignment(checker, name, target, value) : NULL;
}

// From the first one's name on, which has been read.
static Stmt *parse_variables(Parser *parser, Qualifiers qualifiers, const ShaderType *type,
                             const Token *name) {
    Stmt *first = NULL, **link = &first;
    for (; name; name = take(parser, ",") ? expect_name(parser) : NULL) {
        const Expr *assignment = parse_variable(parser, qualifiers, type, name);
        if (!assignment)
            continue;
        *link = new_stmt(parser, STMT_EXPR, name);
        (*link)->expr = assignment;
        link = &(*link)->next;
    }
    expect(parser, ";");
    return first;
}

const Expr *parse_declared_condition(Parser *parser) {
    REQUIRE(&parser->checker, has_loose_declarations, parser->next, "a declaration as a condition",
            "declare it before the loop");
    const ShaderType *type = parse_type(parser, parse_qualifiers(parser, ""));
    const Token *name = expect_name(parser);
    if (!is_next(parser, "="))
        expect(parser, "=");
    return parse_variable(parser, (Qualifiers){0}, type, name);
}

// ---- Functions ----

typedef ARRAY_OF(const Token *) Names;

static const Expr *parse_fallback(Parser *parser, const Token *name, Parameter parameter) {
    const Expr *value = parse_initializer(parser, name, parameter.type);
    if (parameter.goes_out || value->has_effects)
        REFUSE(&parser->checker, name, "remove it, or write out the numbers",
               "this cannot be a default argument");
    return value;
}

// After its (. A parameter without a name has that of the function.
static Signature parse_parameters(Parser *parser, const Token *function, Names *names) {
    Checker *checker = &parser->checker;
    const bool is_loose = checker->language->has_loose_declarations;
    ARRAY_OF(Parameter) parameters = {0};
    if (is_loose && token_is(parser->next + 1, ")"))
        take(parser, "void");
    // Godot lets a comma end them.
    while (!is_next(parser, ")") || (is_loose && token_is(parser->next - 1, ","))) {
        const Qualifiers qualifiers = parse_qualifiers(parser, "in out inout");
        const ShaderType *type = parse_type(parser, qualifiers);
        const Token *name = is_loose && token_is_among(parser->next, ", )") ? function
                                                                            : expect_name(parser),
                    *way = qualifiers.storage;
        Parameter parameter = {parse_sizes(parser, type), !way || !token_is(way, "out"),
                               way && !token_is(way, "in"), .is_const = qualifiers.constant};
        parameter.semantic = parse_semantic(parser);
        if (checker->language->has_semantics && take(parser, "="))
            parameter.fallback = parse_fallback(parser, name, parameter);
        else if (parameters.count > 0 && parameters.items[parameters.count - 1].fallback)
            REFUSE(checker, name, "give it one, or move it forward",
                   "this parameter has no default, but follows one that has");
        if (parameter.goes_out && (parameter.is_const || type->has_sampler))
            REFUSE(checker, way, "remove it", "a %s cannot be an %s parameter",
                   parameter.is_const ? "constant" : "sampler", way->text);
        if (parameter.type->size == 0)
            REFUSE(checker, name, "give it a type and a size", "this parameter holds nothing");
        if (parameter.type->kind == TYPE_ARRAY)
            REQUIRE(checker, has_whole_arrays, name, "an array as a parameter",
                    "put it in a struct");
        PUSH(checker->compilation, parameters, parameter);
        PUSH(checker->compilation, *names, name);
        if (!take(parser, ","))
            break;
    }
    expect(parser, ")");
    return (Signature){NULL, parameters.items, .count = parameters.count};
}

static void parse_body(Parser *parser, Function *function, const Token *name,
                       Names parameter_names) {
    Checker *checker = &parser->checker;
    if (function->is_defined)
        REFUSE(checker, name, "remove one, or give it another name",
               "%.100s() is defined a second time, after %s", name->text,
               line_text(checker, function->name, name));
    const Token *opening = expect(parser, "{");
    function->name = name;
    function->is_defined = true;
    checker->function = function;
    open_scope(checker);
    for (int i = 0; i < parameter_names.count; i++) {
        const Parameter parameter = function->signature.parameters[i];
        Variable *variable = new_variable(checker, parameter_names.items[i], parameter.type);
        variable->is_parameter = true;
        variable->is_const = parameter.is_const;
        if (variable->name != name)
            declare(checker, variable->name, false)->variable = variable;
    }
    function->body = parse_block(parser, opening);
    close_scope(checker);
    checker->function = NULL;
    if (function->signature.result != &VOID_TYPE && !function->has_return)
        REFUSE(checker, name, "add a return, or make it void", "%.100s() never returns its %s",
               name->text, type_text(checker, function->signature.result));
}

// After its (.
static void parse_function(Parser *parser, Qualifiers qualifiers, const ShaderType *result,
                           const Token *name) {
    Checker *checker = &parser->checker;
    if (qualifiers.constant)
        REQUIRE(checker, has_loose_declarations, qualifiers.constant, "a const function",
                "remove the const");
    if (result->has_sampler || is_unsized(result))
        REFUSE(checker, name, "return something else", "a function cannot return %s",
               type_text(checker, result));
    if (result->kind == TYPE_ARRAY)
        REQUIRE(checker, has_whole_arrays, name, "an array as a result", "put it in a struct");
    Names parameter_names = {0};
    Signature signature = parse_parameters(parser, name, &parameter_names);
    signature.result = result;
    signature.semantic = parse_semantic(parser);
    for (const Token *word = name; checker->language->has_halves && word < parser->next; word++)
        signature.names_halves |= opens_with(word->text, "half") ||
                                  opens_with(word->text, "fixed") || opens_with(word->text, "min1");
    Function *function = declare_function(checker, name, signature);
    if (is_next(parser, ";") || checker->function) {
        REQUIRE(checker, has_loose_declarations, parser->next,
                checker->function ? "a function within a function" : "a function without a body",
                checker->function ? "look for a missing } before it"
                                  : "define it before its first call");
        expect(parser, ";");
    } else {
        parse_body(parser, function, name, parameter_names);
    }
}

static Stmt *parse_declarators(Parser *parser, Qualifiers qualifiers, const ShaderType *type) {
    if (parser->checker.language->has_loose_declarations && take(parser, ";"))
        return NULL;
    const Token *name = expect_name(parser);
    if (!take(parser, "("))
        return parse_variables(parser, qualifiers, type, name);
    parse_function(parser, qualifiers, type, name);
    return NULL;
}

void parse_function_or_variables(Parser *parser, Qualifiers qualifiers, const ShaderType *type) {
    parse_declarators(parser, qualifiers, type); // a global has its initial value itself
}

Stmt *parse_local_declaration(Parser *parser) {
    Stmt *block = new_stmt(parser, STMT_BLOCK, parser->next);
    if (skip_default_qualifiers(parser) || parse_typedef(parser))
        return block;
    const Qualifiers qualifiers = parse_qualifiers(parser, "");
    block->body = parse_declarators(parser, qualifiers, parse_type(parser, qualifiers));
    return block;
}
