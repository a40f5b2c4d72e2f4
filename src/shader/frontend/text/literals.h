// The numbers that a shader writes out.
#pragma once

#include "shader/frontend/language.h"
#include "shader/types.h"

typedef struct Literal {
    TypeKind kind;
    double value;
} Literal;

Literal number_literal(Compilation *compilation, const Language *language, const Token *token);
