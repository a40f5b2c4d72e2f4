// Expressions of whole numbers with C's operators, as in an #if or the size of an array.
#pragma once

#include "shader/frontend/tokens.h"

// False if the tokens are anything else. `known` maps the names that they may use to an int32_t.
bool constant_value(TokenRun tokens, const Trie *known, int32_t *value);
