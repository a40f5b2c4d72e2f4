#include "shader/frontend/check/operators.h"

#include "shader/frontend/check/access.h"
#include "shader/frontend/check/conversions.h"

static bool is_arithmetic_type(const ShaderType *type) {
    return is_numeric(type) && number_kind(type) != TYPE_BOOL;
}

static void check_negatable(Checker *checker, const Token *sign, const Expr *value) {
    if (!is_arithmetic_type(value->type))
        REFUSE(checker, sign, "use it on a number or a vector", "the operator %s cannot take %s",
               sign->text, type_text(checker, value->type));
    if (value->type->kind == TYPE_MATRIX)
        REQUIRE(checker, has_all_operators, sign, "this operator on a matrix",
                "write it out, as in m * -1.0");
}

const Expr *check_unary(Checker *checker, const Token *sign, const Expr *value) {
    if (checker->language->conversions == CONVERT_FREELY && is_scalar_or_vector(value->type)) {
        if (token_is(sign, "!"))
            return new_expr(checker,
                            (Expr){EXPR_INTRINSIC, COMPUTED, type_of_kind(value->type, TYPE_BOOL),
                                   sign, &(const Expr *){convert(checker, value, TYPE_BOOL)}, 1,
                                   .intrinsic = DO_NOT});
        value = number_kind(value->type) == TYPE_BOOL ? convert(checker, value, TYPE_INT) : value;
    }
    const ShaderType *type = value->type;
    const bool negates = token_is(sign, "-");
    if (token_is(sign, "+") && type->size > 0)
        return value;
    if (negates || token_is(sign, "+"))
        check_negatable(checker, sign, value);
    else if (token_is(sign, "!") ? type->kind != TYPE_BOOL
                                 : !is_scalar_or_vector(type) || !is_integer(number_kind(type)))
        REFUSE(checker, sign, token_is(sign, "!") ? "use it on a bool" : "use it on an integer",
               "the operator %s cannot take %s", sign->text, type_text(checker, type));
    return new_expr(checker, (Expr){EXPR_INTRINSIC, negates ? LITERAL : COMPUTED, type, sign,
                                    OPERANDS(value), .intrinsic = negates ? DO_NEGATE : DO_NOT});
}

// Converts whichever can take the other's kind of number.
static void balance(Checker *checker, const Expr **x) {
    for (int i = 0; i < 2 && is_numeric(x[0]->type) && is_numeric(x[1]->type); i++) {
        const TypeKind kind = number_kind(x[1 - i]->type);
        if (widens(checker, x[i]->type, type_of_kind(x[i]->type, kind)) &&
            is_scalar_or_vector(x[i]->type))
            x[i] = convert(checker, x[i], kind);
    }
}

static const ShaderType *product_type(const ShaderType *a, const ShaderType *b) {
    const bool is_row = a->kind == TYPE_VECTOR, is_column = b->kind == TYPE_VECTOR;
    if (a->count != (is_column ? b->count : b->item->count))
        return NULL;
    return is_row      ? numeric_type(TYPE_FLOAT, b->count)
           : is_column ? a->item
                       : matrix_type(b->count, a->item->count);
}

static bool is_product(const Operator *chosen, const ShaderType *a, const ShaderType *b) {
    return chosen->intrinsic == DO_MULTIPLY && !is_scalar(a) && !is_scalar(b) &&
           (a->kind == TYPE_MATRIX || b->kind == TYPE_MATRIX);
}

// NULL if the operator does not take them.
static const ShaderType *result_type(const Operator *chosen, const ShaderType *a,
                                     const ShaderType *b) {
    const ShaderType *truth = numeric_type(TYPE_BOOL, 1);
    if (chosen->takes == TAKES_ANY)
        return types_equal(a, b) && !a->has_sampler && a->kind != TYPE_VOID ? truth : NULL;
    if (chosen->takes == TAKES_BOOLS)
        return a == truth && b == truth ? truth : NULL;
    if (!is_arithmetic_type(a) || !is_arithmetic_type(b))
        return NULL;
    if (chosen->takes == TAKES_SCALARS)
        return a == b && is_scalar(a) ? truth : NULL;
    if (chosen->takes != TAKES_NUMBERS &&
        !(is_integer(number_kind(a)) && is_integer(number_kind(b))))
        return NULL;
    if (chosen->takes == TAKES_SHIFT)
        return is_scalar(b) || a->size == b->size ? a : NULL;
    if (number_kind(a) != number_kind(b))
        return NULL;
    if (is_product(chosen, a, b))
        return product_type(a, b);
    return is_scalar(a) ? b : is_scalar(b) || a == b ? a : NULL;
}

static _Noreturn void refuse_operands(Checker *checker, const Token *sign, const Operator *chosen,
                                      const Expr *const *x) {
    const ShaderType *a = x[0]->type, *b = x[1]->type;
    const char *remedy = "give both the same type";
    if (chosen->takes == TAKES_BOOLS) {
        remedy = "use it on two bools";
    } else if (chosen->intrinsic == DO_REMAINDER &&
               (number_kind(a) == TYPE_FLOAT || number_kind(b) == TYPE_FLOAT)) {
        remedy = "use mod(x, y) for floats";
    } else if (is_numeric(a) && is_numeric(b) && number_kind(a) != number_kind(b)) {
        const int odd = number_kind(a) == TYPE_FLOAT || is_literal_for(x[1], a);
        remedy = conversion_remedy(checker, x[odd],
                                   type_of_kind(x[odd]->type, number_kind(x[1 - odd]->type)));
    } else if (chosen->takes == TAKES_SCALARS && a == b) {
        remedy = "compare one part, or use lessThan() and its kin";
    } else if (types_equal(a, b)) {
        remedy = chosen->takes == TAKES_NUMBERS ? "use it on numbers" : "use it on integers";
    }
    REFUSE(checker, sign, remedy, "the operator %s cannot take %s and %s in %s", sign->text,
           type_text(checker, a), type_text(checker, b), checker->language->name);
}

// What GLSL has beyond Godot.
static void check_extent(Checker *checker, const Token *sign, const Operator *chosen,
                         const ShaderType *a, const ShaderType *b) {
    if (token_is(sign, "^^"))
        REQUIRE(checker, has_all_operators, sign, "the operator ^^", "use !=");
    if (a->kind == TYPE_ARRAY)
        REQUIRE(checker, has_all_operators, sign, "comparing whole arrays", "compare their items");
    if (a->kind == TYPE_STRUCT && checker->language->crashes_on_struct_equality &&
        !checker->is_in_local_value)
        REFUSE(checker, sign,
               "compare their members, or declare a result first: bool same = a == b;",
               "%s crashes on comparing whole structs here", checker->language->name);
    const bool may_spread =
        is_scalar(b) && (!token_is(sign, chosen->sign) || !token_is_among(sign, "& | ^"));
    if ((chosen->takes == TAKES_INTEGERS || chosen->takes == TAKES_SHIFT) &&
        (number_kind(a) != number_kind(b) || (a != b && !may_spread)))
        REQUIRE(checker, has_all_operators, sign,
                work_format(checker->compilation, "the operator %s on %s and %s", sign->text,
                            a->name, b->name),
                "give both the same type");
}

// Each works number by number, on the type that the two have in common.
static Expr check_free_operation(Checker *checker, const Token *sign, const Operator *chosen,
                                 const Expr **x) {
    const ShaderType *type = common_type(x[0]->type, x[1]->type);
    const bool compares = chosen->takes == TAKES_ANY || chosen->takes == TAKES_SCALARS,
               takes_floats =
                   compares || chosen->takes == TAKES_NUMBERS || chosen->intrinsic == DO_REMAINDER;
    if (!type || (type->kind == TYPE_MATRIX && (compares || !takes_floats)) ||
        (number_kind(type) == TYPE_FLOAT && !takes_floats && chosen->takes != TAKES_BOOLS))
        refuse_operands(checker, sign, chosen, x);
    TypeKind kind = chosen->takes == TAKES_SHIFT ? number_kind(x[0]->type) : number_kind(type);
    kind = chosen->takes == TAKES_BOOLS ? TYPE_BOOL : kind == TYPE_BOOL ? TYPE_INT : kind;
    type = type_of_kind(type, kind);
    for (int i = 0; i < 2; i++)
        x[i] =
            check_cast(checker, sign, x[i], is_scalar(x[i]->type) ? numeric_type(kind, 1) : type);
    return (Expr){EXPR_INTRINSIC,
                  COMPUTED,
                  compares ? type_of_kind(type, TYPE_BOOL) : type,
                  sign,
                  x,
                  2,
                  .intrinsic = chosen->intrinsic};
}

// Converts the operands, and returns the expression without them.
static Expr check_operation(Checker *checker, const Token *sign, const Operator *chosen,
                            const Expr **x) {
    if (checker->language->conversions == CONVERT_FREELY)
        return check_free_operation(checker, sign, chosen, x);
    if (chosen->takes != TAKES_SHIFT)
        balance(checker, x);
    const ShaderType *a = x[0]->type, *b = x[1]->type, *type = result_type(chosen, a, b);
    if (!type)
        refuse_operands(checker, sign, chosen, x);
    check_extent(checker, sign, chosen, a, b);
    const Intrinsic whole = chosen->intrinsic == DO_EQUAL ? DO_ALL_EQUAL : DO_ANY_UNEQUAL;
    return (Expr){EXPR_INTRINSIC,
                  COMPUTED,
                  type,
                  sign,
                  x,
                  2,
                  .intrinsic = chosen->takes == TAKES_ANY ? whole
                               : is_product(chosen, a, b) ? DO_PRODUCT
                                                          : chosen->intrinsic};
}

const Expr *check_binary(Checker *checker, const Token *sign, const Expr *left, const Expr *right) {
    const Expr *x[] = {left, right};
    const Expr operation = check_operation(checker, sign, binary_operator(sign->text), x);
    if (!token_is_among(sign, "&& ||") ||
        (checker->language->has_vector_logic && (right->has_effects || !is_scalar(operation.type))))
        return new_expr(checker, operation);
    // The right one counts only if the left does not settle it.
    const bool is_or = token_is(sign, "||");
    const Expr *settled = new_number(checker, sign, TYPE_BOOL, is_or, LITERAL);
    return new_expr(checker, (Expr){EXPR_CHOICE, COMPUTED, operation.type, sign,
                                    OPERANDS(x[0], is_or ? settled : x[1], is_or ? x[1] : settled),
                                    .settled = is_or ? 1 : 2});
}

const Expr *new_assignment(Checker *checker, const Token *at, const Expr *target,
                           const Expr *value) {
    return new_expr(checker, (Expr){EXPR_ASSIGN, VARYING, target->type, at, OPERANDS(target, value),
                                    .has_effects = true});
}

const Expr *check_assignment(Checker *checker, const Token *sign, const Expr *target,
                             const Expr *value) {
    check_writable(checker, target, false);
    if (token_is(sign, "="))
        return new_assignment(checker, sign, target,
                              coerce(checker, sign, value, target->type, "the left side"));
    const Expr *x[] = {target, value};
    Expr operation = check_operation(checker, sign, assigning_operator(sign->text), x);
    if (x[0] != target && checker->language->conversions == CONVERT_FREELY)
        return new_assignment(
            checker, sign, target,
            coerce(checker, sign, new_expr(checker, operation), target->type, "the left side"));
    if (operation.type != target->type && checker->language->conversions == CONVERT_FREELY)
        return check_assignment(checker, sign, target,
                                check_cast(checker, sign, value, target->type));
    if (operation.type != target->type)
        REFUSE(checker, sign, conversion_remedy(checker, value, target->type),
               "the left side of %s is %s, but the result would be %s", sign->text,
               type_text(checker, target->type), type_text(checker, operation.type));
    operation.kind = EXPR_ASSIGN;
    operation.has_effects = true;
    return new_expr(checker, operation);
}

const Expr *check_increment(Checker *checker, const Token *sign, const Expr *target,
                            bool is_postfix) {
    check_negatable(checker, sign, target);
    check_writable(checker, target, false);
    const Expr *one = new_number(checker, sign, number_kind(target->type), 1, LITERAL);
    return new_expr(checker, (Expr){EXPR_ASSIGN, VARYING, target->type, sign, OPERANDS(target, one),
                                    .intrinsic = token_is(sign, "++") ? DO_ADD : DO_SUBTRACT,
                                    .has_effects = true, .gives_old_value = is_postfix});
}

const Expr *check_condition(Checker *checker, const Expr *value) {
    if (checker->language->conversions == CONVERT_FREELY && is_scalar(value->type))
        return convert(checker, value, TYPE_BOOL);
    if (value->type->kind != TYPE_BOOL)
        REFUSE(checker, value->token,
               number_kind(value->type) == TYPE_BOOL ? "use any() or all()"
                                                     : "compare it, as in x > 0.0",
               "a condition is a bool, and not %s", type_text(checker, value->type));
    return value;
}

// Works out both, and chooses number by number.
static const Expr *check_selection(Checker *checker, const Token *at, const Expr *condition,
                                   const Expr *const *x, const ShaderType *type) {
    const ShaderType *shape = common_type(type, condition->type);
    if (!shape || condition->type->kind == TYPE_MATRIX)
        check_condition(checker, condition);
    type = shape ? type_of_kind(shape, number_kind(type)) : type;
    const ShaderType *truths = numeric_type(TYPE_BOOL, is_scalar(condition->type) ? 1 : type->size);
    const Expr *operands[] = {check_cast(checker, at, x[1], type),
                              check_cast(checker, at, x[0], type),
                              check_cast(checker, at, condition, truths)};
    return new_expr(checker, (Expr){EXPR_INTRINSIC, FOLDED, type, at, operands, COUNT_OF(operands),
                                    .intrinsic = DO_MIX_BY_BOOL});
}

const Expr *check_choice(Checker *checker, const Token *at, const Expr *condition, const Expr *yes,
                         const Expr *no) {
    const Expr *x[] = {yes, no};
    const ShaderType *common =
        checker->language->has_vector_logic ? common_type(yes->type, no->type) : NULL;
    if (common && (yes->has_effects || no->has_effects || condition->type->kind == TYPE_VECTOR))
        return check_selection(checker, at, condition, x, common);
    condition = check_condition(checker, condition);
    for (int i = 0; common && i < 2; i++)
        x[i] = check_cast(checker, at, x[i], common);
    balance(checker, x);
    if (!types_equal(x[0]->type, x[1]->type))
        REFUSE(checker, at,
               is_literal_for(yes, no->type) ? conversion_remedy(checker, yes, no->type)
                                             : conversion_remedy(checker, no, yes->type),
               "the two values of this ?: are %s and %s", type_text(checker, yes->type),
               type_text(checker, no->type));
    if (yes->type->has_sampler)
        REFUSE(checker, at, "read both, and choose between the colours",
               "?: cannot choose a sampler");
    return new_expr(checker,
                    (Expr){EXPR_CHOICE, FOLDED, x[0]->type, at, OPERANDS(condition, x[0], x[1])});
}

const Expr *new_sequence(Checker *checker, const Token *at, const Expr *first, const Expr *second) {
    return new_expr(checker,
                    (Expr){EXPR_SEQUENCE, VARYING, second->type, at, OPERANDS(first, second)});
}
