// Values that are made of others, such as vec4(color, 1.0) or float[](a, b).
#pragma once

#include "shader/frontend/check/checker.h"

const Expr *check_constructor(Checker *checker, const Token *at, const ShaderType *type,
                              Exprs arguments);
// From one value for each item or member, as in braces. An unsized array takes their count.
const Expr *check_items(Checker *checker, const Token *at, const ShaderType *type, Exprs items);
// The type that a declared one becomes with that initial value, which gives an array its size.
const ShaderType *sized_by(const ShaderType *declared, const Expr *value);
