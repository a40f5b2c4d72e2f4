// arclight's own small versions of Unity's includes, and of its shaders for sprites and UI.
#pragma once

#include "shader/frontend/text/tokens.h"

extern const SourceFile UNITY_PRELUDE; // of a CGPROGRAM
const SourceFile *find_unity_include(Compilation *compilation, const Token *quoted,
                                     const char *name);
_Noreturn void refuse_lit(Compilation *compilation, const Token *name);
void explain_unity_name(Compilation *compilation, const Token *name, bool is_near_own);
// One of Unity's own that a material may name, by its number; or NULL.
const SourceFile *unity_built_in_shader(double id);
