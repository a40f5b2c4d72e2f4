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
    if (!expr->picks && !expr->converts)
        return all;
    double *picked = new_numbers(checker, expr->token, expr->type->size);
    const TypeKind *from = operand_kinds(checker->compilation, expr),
                   *to = kinds_of(checker->compilation, expr->type);
    for (int i = 0; i < expr->type->size; i++) {
        const int source = constructed_from(expr, i, total);
        picked[i] = fold_conversion(all[source], from[source], to[i]);
    }
    return picked;
}

static const double *fold_intrinsic(Checker *checker, const Expr *expr) {
    enum { DEAREST = 20 }; // such as pow(), beside copying a number
    Constant arguments[3];
    if (expr->count < 1 || expr->count > COUNT_OF(arguments))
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
