#include "shader/frontend/check/values.h"

#include "base/limit.h"
#include "shader/frontend/fold.h"

static double *new_numbers(Checker *checker, const Token *at, int count) {
    checker_spend(checker, at, count);
    return work_alloc(checker->compilation, (size_t)count, sizeof(double));
}

static const double *fold_construction(Checker *checker, const Expr *expr) {
    int total = 0;
    for (int i = 0; i < expr->count; i++)
        total += expr->operands[i]->type->size;
    double *all = new_numbers(checker, expr->token, total), *next = all;
    for (int i = 0; i < expr->count; next += expr->operands[i++]->type->size)
        memcpy(next, expr->operands[i]->numbers,
               (size_t)expr->operands[i]->type->size * sizeof *all);
    if (!expr->picks)
        return all;
    double *picked = new_numbers(checker, expr->token, expr->type->size);
    for (int i = 0; i < expr->type->size; i++)
        picked[i] = all[expr->picks[i]];
    return picked;
}

static const double *fold_intrinsic(Checker *checker, const Expr *expr) {
    enum { DEAREST = 20 }; // such as pow(), beside copying a number
    Constant arguments[3];
    if (expr->count > COUNT_OF(arguments))
        return NULL;
    for (int i = 0; i < expr->count; i++)
        arguments[i] = (Constant){expr->operands[i]->type, expr->operands[i]->numbers};
    checker_spend(checker, expr->token, arguments->type->size * (expr->is_call ? DEAREST : 1));
    double *numbers = new_numbers(checker, expr->token, expr->type->size);
    return fold(expr->intrinsic, arguments, expr->count, expr->type, numbers) ? numbers : NULL;
}

// Of an expression whose operands are all constants. NULL if it is left to the graph.
static const double *folded_numbers(Checker *checker, const Expr *expr) {
    const Expr *const *x = expr->operands;
    switch (expr->kind) {
    case EXPR_MEMBER:
        return x[0]->numbers + expr->offset;
    case EXPR_INDEX:
        return x[0]->numbers + (int)*x[1]->numbers * expr->type->size;
    case EXPR_SWIZZLE:
    case EXPR_CONSTRUCT:
        return fold_construction(checker, expr);
    case EXPR_INTRINSIC:
        return fold_intrinsic(checker, expr);
    case EXPR_CHOICE:
        return x[*x[0]->numbers != 0 ? 1 : 2]->numbers;
    default:
        return NULL;
    }
}

const Expr *new_expr(Checker *checker, Expr expr) {
    for (int i = 0; i < expr.count; i++) {
        const Expr *operand = expr.operands[i];
        expr.constness = operand->constness < expr.constness ? operand->constness : expr.constness;
        expr.depth = max_int(expr.depth, operand->depth + 1);
        expr.has_effects |= operand->has_effects;
    }
    if (expr.depth > MAX_SHADER_DEPTH)
        REFUSE(checker, expr.token, "split it",
               "the operators of this expression nest more deeply than the limit of %d",
               MAX_SHADER_DEPTH);
    const double *numbers =
        expr.count > 0 && expr.constness >= FOLDED ? folded_numbers(checker, &expr) : NULL;
    Expr *own = work_alloc(checker->compilation, 1, sizeof *own);
    *own = numbers ? (Expr){EXPR_CONSTANT,
                            expr.constness,
                            expr.type,
                            expr.token,
                            .numbers = numbers,
                            .named = expr.named,
                            .is_call = expr.is_call}
                   : expr;
    if (own->count == 0)
        return own;
    own->constness = expr.constness > UNCHANGING ? UNCHANGING : expr.constness;
    own->operands = memcpy(work_alloc(checker->compilation, (size_t)expr.count, sizeof(Expr *)),
                           expr.operands, (size_t)expr.count * sizeof(Expr *));
    return own;
}

const Expr *new_number(Checker *checker, const Token *at, TypeKind kind, double value,
                       Constness constness) {
    double *number = new_numbers(checker, at, 1);
    *number = value;
    return new_expr(checker,
                    (Expr){EXPR_CONSTANT, constness, numeric_type(kind, 1), at, .numbers = number});
}

const Expr *read_variable(Checker *checker, const Token *at, Variable *variable) {
    const Expr *value = variable->is_const ? variable->initial : NULL;
    if (value && value->kind == EXPR_CONSTANT)
        return new_expr(
            checker, (Expr){EXPR_CONSTANT,
                            variable->built_in || value->constness < COMPUTED ? FOLDED : COMPUTED,
                            variable->type, at, .numbers = value->numbers, .named = variable});
    return new_expr(checker, (Expr){EXPR_VARIABLE, variable->is_const ? UNCHANGING : VARYING,
                                    variable->type, at, .variable = variable, .named = variable});
}

bool widens(const Checker *checker, const ShaderType *from, const ShaderType *to) {
    if (types_equal(from, to))
        return true;
    return checker->language->conversions == CONVERT_UPWARDS && is_scalar_or_vector(from) &&
           is_scalar_or_vector(to) && from->size == to->size && is_integer(number_kind(from)) &&
           (number_kind(to) == TYPE_FLOAT || number_kind(to) == TYPE_UINT);
}

bool is_literal_for(const Expr *value, const ShaderType *to) {
    if (value->constness != LITERAL || !is_integer(value->type->kind))
        return false;
    return to->kind == TYPE_FLOAT ||
           (is_integer(to->kind) && *value->numbers >= 0 && *value->numbers <= INT32_MAX);
}

const Expr *convert(Checker *checker, const Expr *value, TypeKind kind) {
    if (!is_numeric(value->type) || number_kind(value->type) == kind)
        return value;
    // The numbers of a matrix stay in a row, for a constructor to pick from.
    const ShaderType *type =
        value->type->kind == TYPE_MATRIX
            ? keep_copy(checker->compilation,
                        &(ShaderType){TYPE_ARRAY, .size = value->type->size, value->type->size,
                                      .item = numeric_type(kind, 1)},
                        1, sizeof *type)
            : type_of_kind(value->type, kind);
    return new_expr(checker, (Expr){EXPR_INTRINSIC, is_literal_for(value, type) ? LITERAL : FOLDED,
                                    type, value->token, OPERANDS(value), .intrinsic = DO_CONVERT});
}

const char *conversion_remedy(const Checker *checker, const Expr *value, const ShaderType *to) {
    const ShaderType *from = value->type;
    if (is_scalar(to) && is_literal_for(value, to))
        return work_format(checker->compilation, "write %.0f%s", *value->numbers,
                           to->kind == TYPE_FLOAT  ? ".0"
                           : to->kind == TYPE_UINT ? "u"
                                                   : "");
    if (from->kind == TYPE_VECTOR && is_scalar_or_vector(to) && to->size < from->size)
        return work_format(checker->compilation, "take a part of it, as in .%.*s", to->size,
                           "xyzw");
    if (from->kind == TYPE_VECTOR && to->kind == TYPE_VECTOR && to->size > from->size)
        return work_format(checker->compilation, "add what it lacks, as in %s(…, 1.0)", to->name);
    return is_numeric(from) && is_numeric(to)
               ? work_format(checker->compilation, "convert it, as in %s(…)", to->name)
               : "give both the same type";
}

const Expr *coerce(Checker *checker, const Token *at, const Expr *value, const ShaderType *to,
                   const char *use) {
    if (!widens(checker, value->type, to))
        REFUSE(checker, at, conversion_remedy(checker, value, to),
               "%.150s is %s, and %s cannot convert %s to that", use, type_text(checker, to),
               checker->language->name, type_text(checker, value->type));
    return convert(checker, value, number_kind(to));
}
