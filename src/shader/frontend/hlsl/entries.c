// Calls an entry point: each of its inputs and outputs is joined to what has the same semantic.
#include "shader/frontend/check/access.h"
#include "shader/frontend/check/calls.h"
#include "shader/frontend/check/conversions.h"
#include "shader/frontend/check/operators.h"
#include "shader/frontend/hlsl/hlsl.h"

typedef struct Joiner {
    Parser *own;
    const Token *at;
    bool is_vertex, has_result; // the second, once the position or the colour is found
    Trie **varyings;            // by semantic
    Stmt *first, **link;
} Joiner;

static bool is_among(const char *semantic, const char *words) {
    return semantic && token_is_among(&(Token){.text = semantic}, words);
}

static bool is_target(const char *semantic) {
    return is_among(semantic, "SV_TARGET0 COLOR0");
}

static bool holds_target(const ShaderType *type, const char *semantic) {
    for (int i = 0; type->kind == TYPE_STRUCT && i < type->count; i++)
        if (holds_target(type->members[i], type->semantics[i]))
            return true;
    return type->kind != TYPE_STRUCT && is_target(semantic);
}

// A vertex shader's COLOR comes with a position.
bool gives_target(const Function *function) {
    const Signature signature = function->signature;
    bool gives = holds_target(signature.result, signature.semantic), gives_position = false;
    for (int i = 0; i < signature.count; i++) {
        const Parameter parameter = signature.parameters[i];
        gives |= parameter.goes_out && holds_target(parameter.type, parameter.semantic);
        gives_position |=
            parameter.goes_out && is_among(parameter.semantic, "SV_POSITION0 POSITION0");
    }
    for (int i = 0; signature.result->kind == TYPE_STRUCT && i < signature.result->count; i++)
        gives_position |= is_among(signature.result->semantics[i], "SV_POSITION0 POSITION0");
    return gives && !gives_position;
}

static void add_statement(Joiner *joiner, const Expr *expr) {
    *joiner->link = new_stmt(joiner->own, STMT_EXPR, joiner->at);
    (*joiner->link)->expr = expr;
    joiner->link = &(*joiner->link)->next;
}

// A shorter value is filled up with zeros.
static void assign(Joiner *joiner, const Expr *target, const Expr *value) {
    Checker *checker = &joiner->own->checker;
    Exprs parts = {0};
    PUSH(checker->compilation, parts, value);
    for (int i = value->type->size; i < target->type->size; i++) {
        const Expr *zero = new_number(checker, joiner->at, TYPE_FLOAT, 0, LITERAL);
        PUSH(checker->compilation, parts, zero);
    }
    value = parts.count > 1 ? check_flat_parts(checker, joiner->at, target->type, parts)
                            : check_cast(checker, joiner->at, value, target->type);
    add_statement(joiner, new_assignment(checker, joiner->at, target, value));
}

// NULL if the dialect has none of that name.
static const Expr *built_in(const Joiner *joiner, const char *name) {
    Checker *checker = &joiner->own->checker;
    Token *token =
        memcpy(work_alloc(checker->compilation, 1, sizeof *token), joiner->at, sizeof *token);
    token->text = name;
    Variable *variable = built_in_variable(joiner->own, token);
    return variable ? read_variable(checker, token, variable) : NULL;
}

// What nothing gives stays 0.
static void join_input(Joiner *joiner, const Expr *input, const char *semantic) {
    Checker *checker = &joiner->own->checker;
    const bool is_position = is_among(semantic, "SV_POSITION0 POSITION0 VPOS0"),
               is_face = is_among(semantic, "VFACE0 FACE0 SV_ISFRONTFACE0"),
               is_given = joiner->is_vertex || !*joiner->varyings;
    Variable *varying = is_given ? NULL : find_by_name(*joiner->varyings, semantic);
    const Expr *value = is_position
                            ? built_in(joiner, joiner->is_vertex ? "POSITION0" : "pixel_position")
                        : is_face  ? new_number(checker, joiner->at, TYPE_FLOAT, 1, LITERAL)
                        : is_given ? built_in(joiner, semantic)
                        : varying  ? read_variable(checker, joiner->at, varying)
                                   : NULL;
    if (value)
        assign(joiner, input, value);
    else if (is_given && !joiner->is_vertex)
        listing_fail(
            &checker->compilation->listing, joiner->at->line, ARC_OK,
            work_format(checker->compilation,
                        "the input %.100s is 0, since only the pixel shader is run", semantic),
            "work it out from TEXCOORD0, COLOR0 or SV_Position, which a sprite batch gives",
            checker->compilation->warning);
}

static void join_output(Joiner *joiner, const Expr *output, const char *semantic, bool is_flat) {
    Checker *checker = &joiner->own->checker;
    const bool is_result =
        joiner->is_vertex ? is_among(semantic, "SV_POSITION0 POSITION0") : is_target(semantic);
    joiner->has_result |= is_result;
    if (is_result && joiner->is_vertex)
        assign(joiner, built_in(joiner, "clip_position"), output);
    else if (is_result) // as on a GPU, a scalar is red, and a colour without alpha is opaque
        assign(joiner, check_first_parts(checker, built_in(joiner, "target"), output->type->size),
               output);
    if (!joiner->is_vertex)
        return;
    Function *function = checker->function;
    checker->function = NULL;
    Variable *varying = new_variable(checker, joiner->at, output->type);
    checker->function = function;
    varying->is_varying = !is_result;
    varying->is_flat = is_flat;
    *slot_for_name(checker->compilation, joiner->varyings, semantic) = varying;
    assign(joiner, read_variable(checker, joiner->at, varying), output);
}

static void join(Joiner *joiner, const Expr *value, const char *semantic, bool is_output) {
    Checker *checker = &joiner->own->checker;
    const ShaderType *type = value->type;
    for (int i = 0, offset = 0; type->kind == TYPE_STRUCT && i < type->count;
         offset += type->members[i++]->size)
        join(joiner,
             new_expr(checker, (Expr){EXPR_MEMBER, VARYING, type->members[i], joiner->at,
                                      OPERANDS(value), .offset = offset}),
             type->semantics[i], is_output);
    if (type->kind == TYPE_STRUCT || type->kind == TYPE_VOID)
        return;
    if (!semantic || type->has_sampler)
        REFUSE(checker, joiner->at, "add one, as in `: TEXCOORD0`",
               "%s of %.100s() has no semantic", is_output ? "an output" : "an input",
               joiner->at->text);
    const bool is_flat = opens_with(semantic, FLAT_MARK);
    if (is_output)
        join_output(joiner, value, semantic + is_flat, is_flat);
    else
        join_input(joiner, value, semantic + is_flat);
}

static const Expr *new_local(Joiner *joiner, const ShaderType *type) {
    Checker *checker = &joiner->own->checker;
    return read_variable(checker, joiner->at, new_variable(checker, joiner->at, type));
}

static void call_entry(Joiner *joiner, const Function *entry, Exprs uniforms) {
    Checker *checker = &joiner->own->checker;
    const Signature signature = entry->signature;
    Exprs arguments = {0};
    for (int i = 0, next = 0; i < signature.count; i++) {
        const Parameter parameter = signature.parameters[i];
        const bool is_uniform =
            !parameter.semantic && parameter.type->kind != TYPE_STRUCT && next < uniforms.count;
        const Expr *argument = is_uniform ? coerce(checker, joiner->at, uniforms.items[next++],
                                                   parameter.type, "this parameter")
                                          : new_local(joiner, parameter.type);
        if (parameter.comes_in && !is_uniform)
            join(joiner, argument, parameter.semantic, false);
        PUSH(checker->compilation, arguments, argument);
    }
    Function alone = *entry;
    alone.overload = NULL;
    const Expr *call = try_call(
        checker, joiner->at,
        memcpy(work_alloc(checker->compilation, 1, sizeof alone), &alone, sizeof alone), arguments);
    const Expr *result = call->type->size > 0 ? new_local(joiner, call->type) : NULL;
    add_statement(joiner, result ? new_assignment(checker, joiner->at, result, call) : call);
    if (result)
        join(joiner, result, signature.semantic, true);
    for (int i = 0; i < signature.count; i++)
        if (signature.parameters[i].goes_out)
            join(joiner, arguments.items[i], signature.parameters[i].semantic, true);
}

static void share_entry(Parser *user, Joiner joiner, EntryPoint entry) {
    static const Token names[] = {{.text = "fragment"}, {.text = "vertex"}};
    Checker *checker = &joiner.own->checker;
    const Function *called = function_named(user, entry.name->text);
    if (!called)
        REFUSE(checker, entry.name, "check its spelling, or define it",
               "there is no function \"%.100s\" to start with", entry.name->text);
    if (joiner.is_vertex && called->fragment_only)
        REFUSE(checker, called->fragment_only, "move it to the fragment program",
               "a vertex program has neither derivatives nor discard");
    Function *function =
        declare_function(checker, &names[joiner.is_vertex], (Signature){.result = &VOID_TYPE});
    const Language *const own_language = checker->language;
    checker->language = user->checker.language;
    checker->function = function;
    joiner.at = called->name;
    joiner.link = &joiner.first;
    call_entry(&joiner, called, entry.arguments);
    if (!joiner.has_result)
        REFUSE(checker, called->name,
               joiner.is_vertex ? "add an output with `: SV_POSITION`"
                                : "add `: SV_Target` after its parameters",
               "%.100s() gives no %s", called->name->text,
               joiner.is_vertex ? "position" : "colour");
    function->body = joiner.first;
    function->is_defined = true;
    checker->function = NULL;
    checker->language = own_language;
}

void share_vertex_entry(Parser *own, Parser *user, const Token *name, Trie **varyings) {
    share_entry(user, (Joiner){own, .is_vertex = true, .varyings = varyings},
                (EntryPoint){.name = name});
}

void share_pixel_entry(Parser *own, Parser *user, EntryPoint entry, const Trie *varyings) {
    share_entry(user, (Joiner){own, .varyings = &(Trie *){(Trie *)varyings}}, entry);
}
