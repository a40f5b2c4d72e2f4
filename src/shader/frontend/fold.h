// Constant expressions, in double precision. What is folded, and how, decides the last bits of
// released shaders' pixels, so it follows glslang, which Godot 4 compiles with too.
#pragma once

#include "shader/frontend/intrinsics.h"
#include "shader/types.h"

// Whole numbers are exact, and a bool is 0 or 1.
typedef struct Constant {
    const ShaderType *type;
    const double *numbers;
} Constant;

// These return false for what is left to the graph. `kind` is that of the first argument.
bool fold_number(Intrinsic intrinsic, TypeKind kind, const double x[3], double *result);
bool fold(Intrinsic intrinsic, const Constant *arguments, int count, const ShaderType *type,
          double *result);
double fold_conversion(double x, TypeKind from, TypeKind to);
