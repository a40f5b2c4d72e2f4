#include "programs.h"

#include "unit.h"

#include "base/aligned.h"

#include <string.h>

void test_program_start(TestProgram *test) {
    test->compilation.kept = &test->arena;
    graph_start(&test->graph, &test->compilation);
}

Scalar test_input(TestProgram *test, int index) {
    return graph_append(&test->graph,
                        (Term){OP_INPUT, .extra = (uint32_t)(FIRST_FREE_REGISTER + index)});
}

Scalar test_uniform(TestProgram *test, int index) {
    return graph_append(&test->graph,
                        (Term){OP_UNIFORM, .extra = (uint32_t)index, .is_uniform = true});
}

Scalar test_term(TestProgram *test, Opcode opcode, const Scalar arguments[3]) {
    Term term = {opcode, .is_uniform = true};
    for (int i = 0; i < OPCODES[opcode].arity; i++) {
        term.arguments[i] = arguments[i];
        term.is_uniform &= term_at(&test->graph, arguments[i])->is_uniform;
    }
    return graph_append(&test->graph, term);
}

void test_program_assemble(TestProgram *test, Scalar *outputs, int count) {
    test->program = assemble(&test->graph, outputs, count, TEST_UNIFORMS, TEST_INPUTS);
}

void test_program_run(TestProgram *test, Isa isa, bool is_native, uint32_t (*results)[BATCH]) {
    static RunProgram *const machines[] = KERNEL_TABLE(run_program);
    const Program *program = &test->program;
    const NativeCode *native = is_native ? native_code_of(&test->natives, program, isa) : NULL;
    assert_true(is_native == (native != NULL));
    Uniforms uniforms;
    uint32_t *registers = program_registers(program);
    assert_true(registers &&
                program_uniforms(program,
                                 &(Uniforms){test->uniforms, test->binding, .binding_count = 1},
                                 &test->arena, &uniforms));
    memcpy(registers + FIRST_FREE_REGISTER * BATCH, test->inputs, sizeof test->inputs);
    assert_null(machines[isa](program, native, &uniforms, BATCH, registers));
    for (int i = 0; i < program->output_count; i++)
        memcpy(results[i], registers + program->outputs[i], sizeof *results);
    aligned_free(registers);
}

void test_program_free(TestProgram *test) {
    native_cache_free(&test->natives);
    arena_free(&test->compilation.work);
    arena_free(&test->arena);
}
