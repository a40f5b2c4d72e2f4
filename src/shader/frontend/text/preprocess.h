// A shader's files, with their includes and macros, into plain tokens.
#pragma once

#include "shader/frontend/language.h"

// Code of a file, whose tokens count the lines of the listing.
typedef struct Piece {
    const SourceFile *file;
    TokenRun tokens;
} Piece;

typedef struct Preprocessed {
    Tokens tokens;
    ARRAY_OF(TokenRun) pragmas; // the words after each #pragma
} Preprocessed;

// Adds its lines to the listing.
Piece read_piece(Compilation *compilation, const SourceFile *file);
// Of the pieces, one after another. The last is of the shader's own file.
Preprocessed preprocess(Compilation *compilation, const Language *language, const Piece *pieces,
                        int count);
