// Runs one of a split shader's programs on many batches, before the pixels.
#pragma once

#include "draw/layers/shader/state.h"

typedef struct Pass {
    const ShaderState *state;
    const Face *face;
    const LayerContext *context;
    const Program *program;
    RunBatch *run;
    void *results;
    int batches;
} Pass;

// False when out of memory.
bool run_pass(Pass pass);
// NULL if the interpreter is to do all.
const NativeCode *native_of(const ShaderState *state, const Program *program, Isa isa);
