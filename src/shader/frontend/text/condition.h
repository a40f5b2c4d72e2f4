// The condition of an #if.
#pragma once

#include "shader/frontend/language.h"

// Its macros are expanded, and each `defined` is a number. `directive` is the word "if" or "elif".
bool condition_value(Compilation *compilation, const Language *language, const Token *directive,
                     Tokens tokens);
