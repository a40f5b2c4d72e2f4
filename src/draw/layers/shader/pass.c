#include "draw/layers/shader/pass.h"

#include "base/aligned.h"
#include "base/parallel.h"

enum { BATCHES_AT_ONCE = 32 }; // for a thread

typedef struct RunningPass {
    Pass pass;
    const NativeCode *native;
    Uniforms uniforms;
} RunningPass;

static bool run_batches(void *context, int worker, int item, arc_error *error) {
    static RunProgram *const machines[] = KERNEL_TABLE(run_program);
    (void)worker;
    const RunningPass *running = context;
    const Pass *pass = &running->pass;
    uint32_t *registers = program_registers(pass->program);
    for (int i = item * BATCHES_AT_ONCE;
         registers && i < min_int((item + 1) * BATCHES_AT_ONCE, pass->batches); i++)
        pass->run(pass->state,
                  &(Batch){pass->face, pass->program, running->native, &running->uniforms,
                           registers, i, machines[pass->context->cpu.isa]},
                  pass->results);
    aligned_free(registers);
    return registers || fail_memory(error);
}

const NativeCode *native_of(const ShaderState *state, const Program *program, Isa isa) {
    return state->compiles ? native_code_of(state->shader->natives, program, isa) : NULL;
}

bool run_pass(Pass pass) {
    const LayerContext *context = pass.context;
    RunningPass running = {pass, .native = native_of(pass.state, pass.program, context->cpu.isa)};
    return program_uniforms(pass.program, &pass.face->uniforms, context->arena,
                            &running.uniforms) &&
           parallel_for(context->cpu.threads, ceil_div(pass.batches, BATCHES_AT_ONCE), run_batches,
                        NULL, &running, &(arc_error){0});
}
