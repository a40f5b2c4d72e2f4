// Making expressions, folding them, and converting them.
#pragma once

#include "shader/frontend/check/checker.h"

// Gives an expression a copy of its operands, and what follows from those. Its `constness` is the
// most that it can have. The result is a constant if it can be folded.
const Expr *new_expr(Checker *checker, Expr expr);
const Expr *new_number(Checker *checker, const Token *at, TypeKind kind, double value,
                       Constness constness);
const Expr *read_variable(Checker *checker, const Token *at, Variable *variable);

#define OPERANDS(...)                                                                              \
    .operands = (const Expr *[]){__VA_ARGS__}, .count = COUNT_OF(((const Expr *[]){__VA_ARGS__}))
