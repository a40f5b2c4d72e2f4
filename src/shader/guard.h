// glslang has no limits of its own. These refuse what would exhaust its time, memory or stack.
// Their tokens are numbered by the lines of the listing.
#pragma once

#include "shader/tokens.h"

// Before preprocessing: macros that multiply.
void guard_macros(Compilation *compilation, const Tokens *tokens);
// After it: deep nesting, endless statements, huge arrays, and types or constants that multiply.
void guard_code(Compilation *compilation, const Tokens *tokens);
