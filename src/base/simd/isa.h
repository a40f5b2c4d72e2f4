// The instruction sets that this build has kernels for. Every *.simd.c file is compiled once
// for each, and a table made by KERNEL_TABLE is indexed by Isa. The Makefile has the same list.
#pragma once

#include "base/error.h"

#if defined(__x86_64__)
#define EACH_ISA(X, name) X(name, avx512) X(name, avx2) X(name, sse2) X(name, scalar)
#elif defined(__aarch64__)
#define EACH_ISA(X, name) X(name, neon) X(name, scalar)
#elif defined(__wasm_simd128__)
#define EACH_ISA(X, name) X(name, simd128) X(name, scalar)
#else
#define EACH_ISA(X, name) X(name, scalar)
#endif

#define JOIN_(name, isa) name##_##isa
#define JOIN(name, isa) JOIN_(name, isa)
#define JOIN_COMMA(name, isa) name##_##isa,

// Best first.
typedef enum Isa { EACH_ISA(JOIN_COMMA, ISA) ISA_COUNT } Isa;

// The name of a function or object in the instruction set being compiled.
#define KERNEL(name) JOIN(name, THIS_ISA)
#define DECLARE_ONE_KERNEL(name, isa) extern name##_type name##_##isa;
// Declares `name`, of the given type, for every instruction set.
#define DECLARE_KERNEL(Type, name)                                                                 \
    typedef Type name##_type;                                                                      \
    EACH_ISA(DECLARE_ONE_KERNEL, name) struct Unused
#define KERNEL_ADDRESS(name, isa) &name##_##isa,
#define KERNEL_TABLE(name)                                                                         \
    { EACH_ISA(KERNEL_ADDRESS, name) }

bool isa_runs_here(Isa isa);
Isa isa_best(void);
const char *isa_name(Isa isa);
// NULL or "auto" picks the best that this CPU runs.
bool isa_choose(const char *name, Isa *isa, arc_error *error);
