#include "shader/frontend/check/access.h"
#include "shader/frontend/check/calls.h"
#include "shader/frontend/check/constructors.h"
#include "shader/frontend/check/conversions.h"
#include "shader/frontend/check/operators.h"
#include "shader/frontend/parse/parser.h"
#include "shader/frontend/text/literals.h"

static const Expr *parse_number(Parser *parser) {
    Checker *checker = &parser->checker;
    const Token *token = parser->next++;
    const char *point = strchr(token->text, '.');
    if (checker->language->has_casts && point && point[1] &&
        !point[1 + strspn(point + 1, "xyzwrgba")]) {
        Token *parts = work_alloc(checker->compilation, 2, sizeof *parts); // as in 0.xxx
        parts[0] = parts[1] = *token;
        parts[0].text = work_text(checker->compilation, token->text, (size_t)(point - token->text));
        parts[1].text = point + 1;
        const Literal whole = number_literal(checker->compilation, checker->language, parts);
        return check_member(checker, new_number(checker, token, whole.kind, whole.value, LITERAL),
                            parts + 1);
    }
    Literal literal = number_literal(checker->compilation, checker->language, token);
    if (literal.kind == TYPE_FLOAT && checker->language->round_literal && !parser->keeps_digits)
        literal.value = checker->language->round_literal(literal.value);
    return new_number(checker, token, literal.kind, literal.value, LITERAL);
}

Exprs parse_values(Parser *parser, const char *closing) {
    Exprs values = {0};
    if (is_next(parser, "void") && token_is(parser->next + 1, ")") &&
        parser->checker.language->has_loose_declarations)
        parser->next++;
    while (values.count > 0 ? take(parser, ",") != NULL : !is_next(parser, closing)) {
        const Expr *value = parse_value(parser);
        PUSH(parser->checker.compilation, values, value);
    }
    expect(parser, closing);
    return values;
}

// `object` is that of a method, or NULL.
static const Expr *parse_call(Parser *parser, const Expr *object, const Token *name,
                              Exprs arguments) {
    Checker *checker = &parser->checker;
    if (!checker->language->call)
        return check_call(checker, name, arguments);
    const Function *own = object ? NULL : find_by_name(checker->functions, name->text);
    const Expr *call = own ? try_call(checker, name, own, arguments) : NULL;
    call = call ? call
                : checker->language->call(parser, object, name, arguments.items, arguments.count);
    return call ? call : check_call(checker, name, arguments);
}

// Godot gives it to the stage at once if it sees the =, so before the value is parsed.
static void note_varying(Parser *parser, const Expr *varying) {
    Function *function = parser->checker.function;
    const Token *next = parser->next;
    if (token_is(next, "[") && *next[1].text && token_is(next + 2, "]"))
        next += 3;
    if (token_is(next, "=") || assigning_operator(next->text))
        check_writable(&parser->checker, varying, false);
    if (function && !function->first_varying)
        function->first_varying = varying->variable;
}

static const Expr *parse_name(Parser *parser) {
    Checker *checker = &parser->checker;
    if (!token_is_word(parser->next) || token_is_among(parser->next, checker->language->keywords))
        refuse_next(parser, "a value");
    const Token *name = parser->next++;
    if (take(parser, "("))
        return parse_call(parser, NULL, name, parse_values(parser, ")"));
    const Symbol *symbol = find_symbol(checker, name->text);
    if (symbol && !symbol->variable)
        REFUSE(checker, name, "call it, with its arguments in brackets",
               "\"%.100s\" is a function, and not a value", name->text);
    Variable *variable = symbol ? symbol->variable : built_in_variable(parser, name);
    if (!variable && token_is_word(parser->next) && parser->next->line == name->line)
        refuse_type(parser, name);
    if (!variable)
        refuse_unknown(checker, name, NULL);
    if (variable->undrawn)
        REFUSE(checker, name, "read a flat picture, or leave this out with a keyword",
               "\"%.100s\" is a %s, which arclight does not draw", name->text, variable->undrawn);
    const Expr *value = read_variable(checker, name, variable);
    if (variable->is_varying && !variable->built_in)
        note_varying(parser, value);
    return value;
}

static const Expr *parse_primary(Parser *parser) {
    Checker *checker = &parser->checker;
    const Token *first = parser->next;
    if (token_is_number(first))
        return parse_number(parser);
    if (take(parser, "true") || take(parser, "false"))
        return new_number(checker, first, TYPE_BOOL, token_is(first, "true"), LITERAL);
    if (take(parser, "(")) {
        const Expr *inner = parse_expression(parser);
        expect(parser, ")");
        return inner;
    }
    if (checker->language->has_list_values && take(parser, "{")) {
        const Exprs items = parse_values(parser, "}");
        if (items.count == 0)
            REFUSE(checker, first, "give it items, or remove it", "this list is empty");
        return check_items(checker, first, array_type(checker, first, items.items[0]->type, 0),
                           items);
    }
    if (!type_at(parser, first))
        return parse_name(parser);
    const ShaderType *type = parse_type(parser, (Qualifiers){0});
    expect(parser, "(");
    return check_constructor(checker, first, type, parse_values(parser, ")"));
}

static const Expr *parse_member(Parser *parser, const Expr *whole) {
    const Token *name = expect_name(parser);
    if (parser->checker.language->call && take(parser, "("))
        return parse_call(parser, whole, name, parse_values(parser, ")"));
    if (!token_is(name, "length") || !take(parser, "("))
        return check_member(&parser->checker, whole, name);
    expect(parser, ")");
    return check_length(&parser->checker, whole, name);
}

static const Expr *parse_postfix(Parser *parser) {
    for (const Expr *value = parse_primary(parser);;) {
        const Token *sign = parser->next;
        if (take(parser, ".")) {
            value = parse_member(parser, value);
        } else if (value->type == &SAMPLER_TYPE && parser->checker.language->call &&
                   take(parser, "[")) {
            value = parse_call(parser, value, sign, parse_values(parser, "]"));
        } else if (take(parser, "[")) {
            value = check_index(&parser->checker, sign, value, parse_expression(parser));
            expect(parser, "]");
        } else if (take(parser, "++") || take(parser, "--")) {
            value = check_increment(&parser->checker, sign, value, true);
        } else {
            return value;
        }
    }
}

static const Expr *parse_unary(Parser *parser);

static const Expr *parse_cast(Parser *parser) {
    const Token *bracket = parser->next++;
    const ShaderType *type = parse_type(parser, parse_qualifiers(parser, ""));
    expect(parser, ")");
    enter_nested(parser);
    const Expr *value = parse_unary(parser);
    leave_nested(parser);
    return check_cast(&parser->checker, bracket, value, type);
}

static const Expr *parse_unary(Parser *parser) {
    const Token *sign = parser->next;
    if (parser->checker.language->has_casts && token_is(sign, "(") &&
        (token_is(sign + 1, "const") || type_at(parser, sign + 1)) && !token_is(sign + 2, "("))
        return parse_cast(parser);
    if (!token_is_among(sign, "+ - ! ~ ++ --"))
        return parse_postfix(parser);
    parser->next++;
    enter_nested(parser);
    const Expr *value = parse_unary(parser);
    leave_nested(parser);
    return sign->text[1] ? check_increment(&parser->checker, sign, value, false)
                         : check_unary(&parser->checker, sign, value);
}

static const Expr *parse_binary(Parser *parser, int least_rank) {
    const Expr *left = parse_unary(parser);
    for (const Operator *next = NULL;
         (next = binary_operator(parser->next->text)) && next->rank >= least_rank;) {
        const Token *sign = parser->next++;
        left = check_binary(&parser->checker, sign, left, parse_binary(parser, next->rank + 1));
    }
    return left;
}

const Expr *parse_value(Parser *parser) {
    enter_nested(parser);
    const Expr *value = parse_binary(parser, 0);
    const Token *sign = parser->next;
    if (token_is(sign, "?")) {
        parser->next++;
        const Expr *yes = parse_expression(parser);
        expect(parser, ":");
        value = check_choice(&parser->checker, sign, value, yes, parse_value(parser));
    } else if (token_is(sign, "=") || assigning_operator(sign->text)) {
        parser->next++;
        value = check_assignment(&parser->checker, sign, value, parse_value(parser));
    }
    leave_nested(parser);
    return value;
}

const Expr *parse_expression(Parser *parser) {
    const Expr *value = parse_value(parser);
    for (const Token *comma = NULL; (comma = take(parser, ","));) {
        REQUIRE(&parser->checker, has_all_operators, comma, "the comma operator",
                "write two statements, or look for a missing constructor or function");
        value = new_sequence(&parser->checker, comma, value, parse_value(parser));
    }
    return value;
}

const Expr *check_known_integer(Parser *parser, const Expr *value, const char *use) {
    const Checker *checker = &parser->checker;
    value = check_whole_number(&parser->checker, value);
    const Constness wanted = checker->language->size_constness;
    if (!is_integer(value->type->kind) || value->constness < wanted)
        REFUSE(checker, value->token, "write a whole number", "in %s, %s must be %s",
               checker->language->name, use,
               wanted == LITERAL    ? "a plain whole number"
               : wanted == COMPUTED ? "made of whole numbers, constants and operators"
                                    : "a constant whole number");
    return value;
}

// After its {.
static const Expr *parse_list(Parser *parser, const Token *name, const ShaderType *type) {
    Checker *checker = &parser->checker;
    const Token *opening = parser->next - 1;
    if (type->kind != TYPE_ARRAY)
        REQUIRE(checker, has_loose_declarations, opening, "braces for anything but an array",
                "use a constructor, as in vec2(x, y)");
    if (type->count == 0 && type->kind != TYPE_ARRAY)
        REFUSE(checker, opening, "remove them", "%s takes no braces", type->name);
    Exprs items = {0};
    enter_nested(parser);
    do {
        if (items.count > 0 && is_next(parser, "}") && checker->language->has_loose_declarations)
            break;
        const Expr *item = parse_initializer(
            parser, name,
            type->item ? type->item : type->members[min_int(items.count, type->count - 1)]);
        PUSH(checker->compilation, items, item);
    } while (take(parser, ","));
    leave_nested(parser);
    expect(parser, "}");
    return check_items(checker, opening, type, items);
}

// Braces within it mean nothing.
static void parse_flat_list(Parser *parser, Exprs *parts) {
    if (!take(parser, "{")) {
        const Expr *part = parse_value(parser);
        PUSH(parser->checker.compilation, *parts, part);
        return;
    }
    enter_nested(parser);
    do
        parse_flat_list(parser, parts);
    while (take(parser, ",") && !is_next(parser, "}"));
    leave_nested(parser);
    expect(parser, "}");
}

const Expr *parse_initializer(Parser *parser, const Token *name, const ShaderType *type) {
    Checker *checker = &parser->checker;
    const Token *first = parser->next;
    if (checker->language->has_casts && is_next(parser, "{")) {
        Exprs parts = {0};
        parse_flat_list(parser, &parts);
        return check_flat_parts(checker, first, type, parts);
    }
    if (take(parser, "{"))
        return parse_list(parser, name, type);
    if (is_unsized(type) && type_at(parser, first) && array_element(type)->kind != TYPE_STRUCT)
        REQUIRE(checker, has_loose_declarations, first, "a constructor for an array without a size",
                "give it a size, or write its items in braces");
    const Expr *value = parse_value(parser);
    return coerce(checker, first, value, sized_by(type, value), name->text);
}
