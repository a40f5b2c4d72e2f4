// Reads what stands outside a shader's functions, and leaves there only what GLSL knows.
#pragma once

#include "shader/frontend/rewrite.h"

void rewrite_declarations(Rewrite *rewrite);
