// Names, and what they stand for where they are written.
#pragma once

#include "shader/frontend/check/checker.h"

// It has one of the last three.
typedef struct Symbol {
    const Token *name;
    int depth;                       // of its scope; 0 outside functions
    struct Symbol *hidden, *earlier; // the one of its name that it hides; the one declared before
    Variable *variable;
    const ShaderType *type;
    Function *function; // the last of its overloads
    bool is_counter;    // of a for
} Symbol;

void open_scope(Checker *checker);
void close_scope(Checker *checker);
// NULL if nothing of that name is in scope.
Symbol *find_symbol(const Checker *checker, const char *name);
// Refuses a name that is taken. `is_local` is false for a parameter.
Symbol *declare(Checker *checker, const Token *name, bool is_local);

// These give a variable its slot, but not yet its name in a scope. The first makes a local within a
// function, and else a global.
Variable *new_variable(Checker *checker, const Token *name, const ShaderType *type);
Variable *new_uniform(Checker *checker, const Token *name, const ShaderType *type);

// For a name that stands for nothing here. `called` are the built-in functions' names, up to a
// NULL, or NULL itself if it is not called.
_Noreturn void refuse_unknown(const Checker *checker, const Token *name, const char *const *called);
