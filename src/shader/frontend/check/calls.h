// Functions: their declarations, and which of them a call means.
#pragma once

#include "shader/frontend/check/checker.h"

// A prototype and its definition are one Function.
Function *declare_function(Checker *checker, const Token *name, Signature signature);
const Expr *check_call(Checker *checker, const Token *name, Exprs arguments);
// Refuses a derivative or a discard in vertex(), and remembers one elsewhere.
void note_fragment_only(Checker *checker, const Token *use);
// NULL if none of them fits.
const Expr *try_call(Checker *checker, const Token *name, const Function *overloads,
                     Exprs arguments);
