// The built-in functions of each dialect.
#pragma once

#include "shader/frontend/check/checker.h"

enum { MAX_LIBRARY_PARAMETERS = 5, MAX_LIBRARY_FORMS = 16 };

typedef struct LibraryForm {
    Intrinsic intrinsic;
    const ShaderType *result;
    Parameter parameters[MAX_LIBRARY_PARAMETERS];
} LibraryForm;

bool library_has(const Language *language, const char *name);
// The forms of a function that have as many parameters as there are arguments, and their sizes.
// Those of floats come first. Returns how many there are.
int library_forms(const Language *language, const char *name, Exprs arguments,
                  LibraryForm forms[MAX_LIBRARY_FORMS]);
// For messages: the names, up to a NULL; and the forms of one, with commas between them.
const char *const *library_names(const Checker *checker);
const char *library_usage(const Checker *checker, const char *name);
