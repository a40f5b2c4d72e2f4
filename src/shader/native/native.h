// Native code for a program's arithmetic. The interpreter still runs the program: it calls that
// code for each stretch, and does the branches, the loops with their budget, and the textures
// itself.
#pragma once

#include "base/map.h"
#include "base/system/system.h"
#include "shader/machine/program.h"

// The native code of one shader's programs, for all threads. A zeroed one is ready to use.
typedef struct NativeCache {
    Lock lock;
    Map by_commands;
    Buffer all; // NativeCode *
    Arena arena;
    size_t bytes;
    _Atomic int64_t pixels; // that the shader has been asked for
} NativeCache;

// Counts the work, and tells whether compiling has come to pay.
bool native_pays(NativeCache *cache, Isa isa, int64_t pixels);
// It is compiled at most once. NULL if it cannot be, for whatever reason: the interpreter then
// runs.
const NativeCode *native_code_of(NativeCache *cache, const Program *program, Isa isa);
void native_cache_free(NativeCache *cache);
