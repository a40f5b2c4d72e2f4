// Making a value one of another type.
#pragma once

#include "shader/frontend/check/values.h"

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

// For a language that converts freely:

enum { NO_CONVERSION = -1 };
// How much is lost or made up, for choosing among overloads.
int conversion_cost(const ShaderType *from, const ShaderType *to);
// The smaller of two shapes that are no scalars, with the wider of the kinds; or NULL.
const ShaderType *common_type(const ShaderType *a, const ShaderType *b);
const Expr *check_cast(Checker *checker, const Token *at, const Expr *value, const ShaderType *to);
// From the numbers of all the parts, which must fill it. An array may still lack its size.
const Expr *check_flat_parts(Checker *checker, const Token *at, const ShaderType *type,
                             Exprs parts);
// An int, if the language converts a scalar to that; or else the value as it is.
const Expr *check_whole_number(Checker *checker, const Expr *value);
