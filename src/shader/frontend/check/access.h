// The parts of a value, and what may be written to.
#pragma once

#include "shader/frontend/check/checker.h"

// A struct's member, or a swizzle.
const Expr *check_member(Checker *checker, const Expr *whole, const Token *name);
const Expr *check_length(Checker *checker, const Expr *whole, const Token *at);
const Expr *check_index(Checker *checker, const Token *at, const Expr *whole, const Expr *index);

// The variable that it is, or is a part of; or NULL.
Variable *root_variable(const Expr *expr);
// Refuses what the code at hand may not set. `is_passed` is for an `out` parameter.
void check_writable(Checker *checker, const Expr *target, bool is_passed);
bool is_writable(const Checker *checker, const Variable *variable);
// Up to `count` of the first numbers of a vector.
const Expr *check_first_parts(Checker *checker, const Expr *vector, int count);
