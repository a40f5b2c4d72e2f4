// Programs that tests build term by term, and running them on a batch.
#pragma once

#include "shader/graph/assemble.h"
#include "shader/native/native.h"

enum { TEST_INPUTS = 3, TEST_UNIFORMS = 3 };

// Zero it, then start it. It must stay where it is.
typedef struct TestProgram {
    Arena arena;
    Compilation compilation;
    Graph graph;
    Program program;
    NativeCache natives;
    uint32_t inputs[TEST_INPUTS][BATCH], uniforms[TEST_UNIFORMS];
    const Binding *binding;
} TestProgram;

void test_program_start(TestProgram *test);
Scalar test_input(TestProgram *test, int index);
Scalar test_uniform(TestProgram *test, int index);
// Nothing of it is simplified.
Scalar test_term(TestProgram *test, Opcode opcode, const Scalar arguments[3]);
void test_program_assemble(TestProgram *test, Scalar *outputs, int count);
// `results` has a batch for each output.
void test_program_run(TestProgram *test, Isa isa, bool is_native, uint32_t (*results)[BATCH]);
void test_program_free(TestProgram *test);
