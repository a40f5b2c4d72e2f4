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

// Whether a value of one type becomes one of another without being told to.
bool widens(const Checker *checker, const ShaderType *from, const ShaderType *to);
// Whether it is a whole number as it is written, which is exact in that type too.
bool is_literal_for(const Expr *value, const ShaderType *to);
// A scalar or a vector with numbers of that kind.
const Expr *convert(Checker *checker, const Expr *value, TypeKind kind);
// Refuses a value that does not have the type, and does not widen to it. `use` is such as "the
// result of f()".
const Expr *coerce(Checker *checker, const Token *at, const Expr *value, const ShaderType *to,
                   const char *use);
// How to make a value one of that type.
const char *conversion_remedy(const Checker *checker, const Expr *value, const ShaderType *to);
