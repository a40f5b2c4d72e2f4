// Which dialect a shader is in.
#pragma once

#include "shader/frontend/language.h"

// By its project, its file's name and its tokens as they are written. docs/dialects.md has the
// rules.
Dialect choose_dialect(Compilation *compilation, TokenRun written);
