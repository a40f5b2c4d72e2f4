// A shader's file, with its includes and macros, into plain tokens.
#pragma once

#include "shader/frontend/tokens.h"

// Fills in the listing, by whose lines the tokens are numbered. Its first two lines are arclight's:
// the version, and one for declarations.
Tokens preprocess(Compilation *compilation, const SourceFile *file);
