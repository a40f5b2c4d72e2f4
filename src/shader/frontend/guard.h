// glslang has no limits of its own. This refuses what would exhaust its time, memory or stack: deep
// nesting, endless statements, huge arrays, and types or constants that multiply.
#pragma once

#include "shader/frontend/tokens.h"

// The tokens are preprocessed.
void guard_code(Compilation *compilation, const Tokens *tokens);
