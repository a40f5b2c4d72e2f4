#include "shader/frontend/check/calls.h"
#include "shader/frontend/check/conversions.h"
#include "shader/frontend/check/operators.h"
#include "shader/frontend/parse/parser.h"

static Stmt *parse_statement(Parser *parser);

Stmt *new_stmt(Parser *parser, StmtKind kind, const Token *at) {
    Stmt *stmt = work_alloc(parser->checker.compilation, 1, sizeof *stmt);
    *stmt = (Stmt){kind, .line = at->line};
    return stmt;
}

// Within a case, Godot ends a block at a `break` or a `return`, before its }. The next } then ends
// the block around that, and so on up to the case itself.
static bool ends_block(const Parser *parser, const Stmt *stmt) {
    return !parser->checker.language->has_c_blocks && parser->is_in_case &&
           (stmt->kind == STMT_BREAK || stmt->kind == STMT_RETURN);
}

const Stmt *parse_block(Parser *parser, const Token *opening) {
    Stmt *first = NULL;
    for (Stmt **link = &first; !take(parser, "}"); link = &(*link)->next) {
        if (!*parser->next->text)
            REFUSE(&parser->checker, opening, "close every bracket", "this { is not closed");
        *link = parse_statement(parser);
        if (ends_block(parser, *link)) {
            parser->unclosed_blocks++;
            break;
        }
    }
    return first;
}

static const Stmt *parse_in_scope(Parser *parser) {
    open_scope(&parser->checker);
    const Stmt *stmt = parse_statement(parser);
    close_scope(&parser->checker);
    return stmt;
}

static const Expr *parse_condition(Parser *parser) {
    expect(parser, "(");
    const Expr *condition = check_condition(&parser->checker, parse_expression(parser));
    expect(parser, ")");
    return condition;
}

static void parse_if(Parser *parser, Stmt *stmt) {
    stmt->expr = parse_condition(parser);
    stmt->body = parse_in_scope(parser);
    stmt->otherwise = take(parser, "else") ? parse_in_scope(parser) : NULL;
}

// ---- Loops ----

// In C the names of the body are in one scope with those of the head.
static const Stmt *parse_loop_body(Parser *parser, bool has_head) {
    const bool could_break = parser->can_break, could_continue = parser->can_continue;
    parser->can_break = parser->can_continue = true;
    const Token *opening =
        has_head && parser->checker.language->has_c_blocks ? take(parser, "{") : NULL;
    const Stmt *body = opening ? parse_block(parser, opening) : parse_in_scope(parser);
    parser->can_break = could_break;
    parser->can_continue = could_continue;
    return body;
}

static const Expr *parse_loop_condition(Parser *parser) {
    const bool declares = starts_declaration(parser) && !token_is(parser->next + 1, "(");
    return check_condition(&parser->checker,
                           declares ? parse_declared_condition(parser) : parse_expression(parser));
}

static void check_empty(Parser *parser, const char *what) {
    REQUIRE(&parser->checker, has_empty_statements, parser->next, what, "fill it in, or remove it");
}

// A condition or a step, up to `end`. NULL if it is empty.
static const Expr *parse_for_part(Parser *parser, const char *end, bool is_condition) {
    Checker *checker = &parser->checker;
    const Expr *list = NULL;
    if (is_next(parser, end))
        check_empty(parser, "an empty part in a for");
    else if (checker->language->has_all_operators || !checker->language->has_empty_statements)
        list = is_condition ? parse_loop_condition(parser) : parse_expression(parser);
    else
        for (const Token *comma = parser->next; comma; comma = take(parser, ",")) {
            const Expr *value = parse_value(parser);
            value = is_condition ? check_condition(checker, value) : value;
            list = list ? new_sequence(checker, comma, list, value) : value;
        }
    expect(parser, end);
    return list;
}

static Stmt *parse_simple_statement(Parser *parser) {
    if (starts_declaration(parser))
        return parse_local_declaration(parser);
    Stmt *stmt = new_stmt(parser, STMT_EXPR, parser->next);
    if (is_next(parser, ";"))
        check_empty(parser, "an empty statement");
    else
        stmt->expr = parse_expression(parser);
    expect(parser, ";");
    return stmt;
}

// It becomes a block of its first part, and the loop.
static void parse_for(Parser *parser, Stmt *block) {
    Stmt *loop = new_stmt(parser, STMT_LOOP, parser->next - 1);
    const bool has_scope = !parser->checker.language->counters_outlive_loops;
    expect(parser, "(");
    if (has_scope)
        open_scope(&parser->checker);
    if (!starts_declaration(parser) && !is_next(parser, ";"))
        REQUIRE(&parser->checker, starts_for_with_any, parser->next,
                "a for that starts with anything but a declaration",
                "move this before the loop, or declare the counter here");
    parser->checker.is_in_for_head = true;
    Stmt *start = parse_simple_statement(parser);
    parser->checker.is_in_for_head = false;
    loop->expr = parse_for_part(parser, ";", true);
    loop->step = parse_for_part(parser, ")", false);
    loop->body = parse_loop_body(parser, has_scope);
    if (has_scope)
        close_scope(&parser->checker);
    start->next = loop;
    block->body = start;
}

static void parse_while(Parser *parser, Stmt *loop) {
    expect(parser, "(");
    open_scope(&parser->checker);
    loop->expr = parse_loop_condition(parser);
    expect(parser, ")");
    loop->body = parse_loop_body(parser, true);
    close_scope(&parser->checker);
}

static void parse_do(Parser *parser, Stmt *loop) {
    loop->tests_last = true;
    loop->body = parse_loop_body(parser, false);
    expect(parser, "while");
    loop->expr = parse_condition(parser);
    expect(parser, ";");
}

// ---- Switches ----

static Stmt *parse_label(Parser *parser, const ShaderType *type, Trie **labels) {
    Checker *checker = &parser->checker;
    const Token *first = parser->next;
    Stmt *label = new_stmt(parser, STMT_CASE, first);
    if (take(parser, "case")) {
        label->expr = check_known_integer(parser, parse_expression(parser), "a case");
        if (parser->next > first + 2 + token_is(first + 1, "-") || label->expr->type != type)
            REQUIRE(checker, has_c_blocks, first + 1, "this as a case",
                    work_format(checker->compilation, "write one %s, or a constant's name",
                                type->name));
    } else if (!take(parser, "default")) {
        refuse_next(parser, "a case");
    }
    expect(parser, ":");
    const uint32_t bits = label->expr ? (uint32_t)(int64_t)*label->expr->numbers : 0;
    void **slot = work_slot(checker->compilation, labels, &bits, label->expr ? sizeof bits : 0);
    if (*slot)
        REFUSE(checker, first, "remove one", "the switch has this %s twice", first->text);
    return *slot = label;
}

static bool starts_case(const Parser *parser) {
    return is_next(parser, "case") || is_next(parser, "default");
}

// After a jump, Godot takes any sign for the }.
static bool ends_switch(const Parser *parser) {
    return is_next(parser, "}") || (!parser->checker.language->has_c_blocks &&
                                    token_is_among(parser->next, "( ) [ ] . , :"));
}

// Godot wants the last case, and a `default` before another, to end in a `break` or a `return`.
static void end_case_as_godot(Parser *parser, const Stmt *label, bool has_jumped) {
    const char *const remedy = "end it with break;";
    if (!has_jumped && parser->unclosed_blocks > 0 && take(parser, "}"))
        parser->unclosed_blocks--;
    else if (!has_jumped && is_next(parser, "}") && !token_is(parser->next + 1, ";"))
        REQUIRE(&parser->checker, has_c_blocks, parser->next, "a last case without a break",
                remedy);
    else if (!has_jumped && !label->expr && starts_case(parser))
        REQUIRE(&parser->checker, has_c_blocks, parser->next, "a default that runs into a case",
                remedy);
    if (parser->unclosed_blocks > 0 || !(starts_case(parser) || ends_switch(parser)))
        REQUIRE(&parser->checker, has_c_blocks, parser->next,
                "more in a case after a break or a return, even one within braces",
                "end each case with one break, or use if and else");
}

static void parse_case(Parser *parser, Stmt *label) {
    const bool is_c = parser->checker.language->has_c_blocks;
    bool has_jumped = false;
    Stmt *first = NULL;
    if (!is_c)
        open_scope(&parser->checker);
    for (Stmt **link = &first; !has_jumped && !starts_case(parser) && !is_next(parser, "}");
         link = &(*link)->next)
        has_jumped = ends_block(parser, *link = parse_statement(parser));
    label->body = first;
    if (is_c)
        return;
    close_scope(&parser->checker);
    end_case_as_godot(parser, label, has_jumped);
}

static void parse_switch(Parser *parser, Stmt *stmt) {
    Checker *checker = &parser->checker;
    expect(parser, "(");
    const ShaderType *type =
        (stmt->expr = check_whole_number(checker, parse_expression(parser)))->type;
    if (!is_integer(type->kind))
        REFUSE(checker, stmt->expr->token, "convert it, as in int(…)",
               "a switch takes an int, and not %s", type_text(checker, type));
    expect(parser, ")");
    expect(parser, "{");
    const Parser outer = *parser;
    parser->can_break = parser->is_in_case = true;
    parser->can_continue &= checker->language->has_c_blocks;
    parser->unclosed_blocks = 0;
    open_scope(checker);
    // Before the first case, C has room for what does nothing.
    while (checker->language->has_c_blocks &&
           (is_next(parser, ";") || starts_declaration(parser))) {
        const Token *start = parser->next;
        if (parse_simple_statement(parser)->body)
            REFUSE(checker, start, "move it before the switch", "this comes before the first case");
    }
    Trie *labels = NULL;
    Stmt *first = NULL;
    for (Stmt **link = &first; !ends_switch(parser) || !(first || checker->language->has_c_blocks);
         link = &(*link)->next)
        parse_case(parser, *link = parse_label(parser, type, &labels));
    parser->next++;
    close_scope(checker);
    stmt->body = first;
    parser->can_break = outer.can_break;
    parser->can_continue = outer.can_continue;
    parser->is_in_case = outer.is_in_case;
    parser->unclosed_blocks = outer.unclosed_blocks;
}

// ---- Jumps ----

static void parse_break(Parser *parser, Stmt *stmt) {
    const Token *word = parser->next - 1;
    if (stmt->kind == STMT_BREAK ? !parser->can_break : !parser->can_continue)
        REFUSE(&parser->checker, word, "use if and else",
               parser->can_break && !parser->checker.language->has_c_blocks
                   ? "this %s is in a switch, which hides any loop around it"
                   : "this %s is in no loop",
               word->text);
    expect(parser, ";");
}

static void parse_return(Parser *parser, Stmt *stmt) {
    Checker *checker = &parser->checker;
    Function *function = checker->function;
    const Token *word = parser->next - 1;
    const ShaderType *result = function->signature.result;
    if (function->stage != NO_STAGE)
        REFUSE(checker, word, "put the rest in an else", "%s does not allow a return in %s()",
               checker->language->name, function->name->text);
    if (is_next(parser, ";") != (result == &VOID_TYPE))
        REFUSE(checker, word, result == &VOID_TYPE ? "give the function a type" : "give it one",
               "this return has %s value, but %.100s() is %s", result == &VOID_TYPE ? "a" : "no",
               function->name->text, type_text(checker, result));
    if (result != &VOID_TYPE)
        stmt->expr =
            coerce(checker, word, parse_expression(parser), result, "the function's result");
    function->has_return = true;
    expect(parser, ";");
}

static void parse_discard(Parser *parser, Stmt *stmt) {
    (void)stmt;
    note_fragment_only(&parser->checker, parser->next - 1);
    if (current_stage(&parser->checker) == NO_STAGE)
        REQUIRE(&parser->checker, helpers_discard, parser->next - 1, "a discard in this function",
                "return a bool, and discard in fragment()");
    expect(parser, ";");
}

static void parse_braces(Parser *parser, Stmt *block) {
    open_scope(&parser->checker);
    block->body = parse_block(parser, parser->next - 1);
    close_scope(&parser->checker);
}

static Stmt *parse_statement(Parser *parser) {
    static const struct {
        const char *word;
        StmtKind kind;
        void (*parse)(Parser *parser, Stmt *stmt); // after the word
    } forms[] = {{"{", STMT_BLOCK, parse_braces},       {"if", STMT_IF, parse_if},
                 {"for", STMT_BLOCK, parse_for},        {"while", STMT_LOOP, parse_while},
                 {"do", STMT_LOOP, parse_do},           {"switch", STMT_SWITCH, parse_switch},
                 {"break", STMT_BREAK, parse_break},    {"continue", STMT_CONTINUE, parse_break},
                 {"return", STMT_RETURN, parse_return}, {"discard", STMT_DISCARD, parse_discard}};
    Stmt *stmt = NULL;
    enter_nested(parser);
    skip_attributes(parser);
    for (int i = 0; !stmt && i < COUNT_OF(forms); i++)
        if (take(parser, forms[i].word))
            forms[i].parse(parser, stmt = new_stmt(parser, forms[i].kind, parser->next - 1));
    stmt = stmt ? stmt : parse_simple_statement(parser);
    leave_nested(parser);
    return stmt;
}
