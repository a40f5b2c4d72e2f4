// Shared libraries that the program loads at their first call, and not when it starts.
#pragma once

#include "base/system.h"

typedef struct LateLibrary {
    const char *file;
    const char *need, *name, *package; // for the message if it is missing
} LateLibrary;

// Exits if there is none. `known` keeps it for the next call.
AnyFunction *late_function(const LateLibrary *library, const char *name,
                           _Atomic(AnyFunction *) *known);

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define PARAMETERS_0(A) A
#define PARAMETERS_1(A) A a
#define PARAMETERS_2(A, B) A a, B b
#define PARAMETERS_3(A, B, C) A a, B b, C c
#define PARAMETERS_4(A, B, C, D) A a, B b, C c, D d
#define PARAMETERS_5(A, B, C, D, E) A a, B b, C c, D d, E e
#define PARAMETERS_6(A, B, C, D, E, F) A a, B b, C c, D d, E e, F f
#define ARGUMENTS_0 ()
#define ARGUMENTS_1 (a)
#define ARGUMENTS_2 (a, b)
#define ARGUMENTS_3 (a, b, c)
#define ARGUMENTS_4 (a, b, c, d)
#define ARGUMENTS_5 (a, b, c, d, e)
#define ARGUMENTS_6 (a, b, c, d, e, f)

// Each defines a function that calls that of the file's LIBRARY. The compiler checks it against
// the library's header.
#define FORWARD(ending, Result, name, count, ...)                                                  \
    Result name(PARAMETERS_##count(__VA_ARGS__)) {                                                 \
        static _Atomic(AnyFunction *) known;                                                       \
        ending((__typeof__(name) *)late_function(&LIBRARY, #name, &known)) ARGUMENTS_##count;      \
    }
#define GIVES(...) FORWARD(return, __VA_ARGS__)
#define DOES(...) FORWARD(, void, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)
