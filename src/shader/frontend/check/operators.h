// The types that operators take and give.
#pragma once

#include "shader/frontend/check/checker.h"

// `sign` is one of + - ! ~.
const Expr *check_unary(Checker *checker, const Token *sign, const Expr *value);
const Expr *check_binary(Checker *checker, const Token *sign, const Expr *left, const Expr *right);
// `sign` is = or such as +=.
const Expr *check_assignment(Checker *checker, const Token *sign, const Expr *target,
                             const Expr *value);
// ++ or --.
const Expr *check_increment(Checker *checker, const Token *sign, const Expr *target,
                            bool is_postfix);
const Expr *check_choice(Checker *checker, const Token *at, const Expr *condition, const Expr *yes,
                         const Expr *no);
const Expr *check_condition(Checker *checker, const Expr *value);

// These two check nothing.
const Expr *new_assignment(Checker *checker, const Token *at, const Expr *target,
                           const Expr *value);
const Expr *new_sequence(Checker *checker, const Token *at, const Expr *first, const Expr *second);
