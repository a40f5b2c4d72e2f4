// A shader's file, with its includes and macros, into plain tokens.
#pragma once

#include "shader/frontend/language.h"

// `written` are the file's own tokens. `common` is a file that comes before it, or NULL. This fills
// in the listing, by whose lines the result is numbered.
Tokens preprocess(Compilation *compilation, const Language *language, const SourceFile *common,
                  const SourceFile *file, Tokens written);
