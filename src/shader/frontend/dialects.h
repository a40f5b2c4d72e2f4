// Each dialect's built-in variables, and the main() that runs its stages, as GLSL.
#pragma once

#include "shader/frontend/rewrite.h"

// The expression that a built-in uniform of plain GLSL stands for, or NULL.
const char *host_value_of(const char *name);
// Plain GLSL has no hints, but some names have a meaning.
Hints hints_by_name(const char *name);
// Fills in `before` and `after`, and adds the built-in samplers and varyings.
void add_built_ins(Rewrite *rewrite);
