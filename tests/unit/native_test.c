// Native code beside the interpreter, which is the reference. Seeded.
#include "unit.h"

#include "programs.h"
#include "shader/native/policy.h"
#include "shader/native/stretch.h"
#include "support/random.h"
#include "support/random_scene.h"

#include <float.h>

// As floats, and then as integers.
static const NativeConstant AWKWARD[] = {{0},
                                         {-0.0f},
                                         {1},
                                         {-1},
                                         {0.5f},
                                         {-0.5f},
                                         {1.5f},
                                         {2.5f},
                                         {-1e-9f},
                                         {1e-42f},
                                         {0x1p23f},
                                         {0x1p31f},
                                         {-0x1p31f},
                                         {-3e9f},
                                         {0x1p32f},
                                         {FLT_MAX},
                                         {INFINITY},
                                         {-INFINITY},
                                         {NAN},
                                         {.bits = 1},
                                         {.bits = 31},
                                         {.bits = 32},
                                         {.bits = 0xffff},
                                         {.bits = 0x01000001},
                                         {.bits = INT32_MAX},
                                         {.bits = UINT32_MAX}};

static uint32_t random_bits(Random *random) {
    return one_in(random, 2) ? AWKWARD[roll(random, COUNT_OF(AWKWARD))].bits
                             : (NativeConstant){(float)roll(random, 8000) / 1000 - 4}.bits;
}

static bool has_native_code(Isa isa) {
    return isa_runs_here(isa) && native_policy(isa) != NATIVE_NEVER;
}

enum { MAX_OUTPUTS = 48 };

static void expect_equal_machines(TestProgram *test, const char *name, int number) {
    uint32_t wanted[MAX_OUTPUTS][BATCH], got[MAX_OUTPUTS][BATCH];
    test_program_run(test, isa_best(), false, wanted);
    for (Isa isa = 0; isa < ISA_COUNT; isa++) {
        if (!has_native_code(isa))
            continue;
        test_program_run(test, isa, true, got);
        for (int i = 0; i < test->program.output_count; i++)
            for (int lane = 0; lane < BATCH; lane++)
                EXPECT(got[i][lane] == wanted[i][lane],
                       "%s %d on %s: output %d of %x, %x and %x is %x, not %x", name, number,
                       isa_name(isa), i, test->inputs[0][lane], test->inputs[1][lane],
                       test->inputs[2][lane], got[i][lane], wanted[i][lane]);
    }
}

// A NaN's bits are not defined, and the compiler lets no shader see them.
static Scalar with_plain_nan(TestProgram *test, Opcode opcode, Scalar result) {
    return OPCODES[opcode].range_rule == RANGE_INTERVAL
               ? test_term(test, OP_BITS_OF, (Scalar[3]){result})
               : result;
}

typedef enum Supply { FROM_LANES, FROM_UNIFORM, FROM_CONSTANT, FROM_RESULT, SUPPLIES } Supply;

static Scalar add_argument(TestProgram *test, Supply supply, int index) {
    if (supply == FROM_UNIFORM)
        return test_uniform(test, index);
    if (supply == FROM_CONSTANT)
        return of_bits(&test->graph, test->uniforms[index]);
    const Scalar input = test_input(test, index);
    return supply == FROM_LANES ? input : test_term(test, OP_COPY, (Scalar[3]){input});
}

// Over all rounds, each two awkward numbers meet as the first two arguments.
static void give_awkward_inputs(TestProgram *test, Opcode opcode, int round, Random *random) {
    enum { COUNT = COUNT_OF(AWKWARD) };
    for (int lane = 0; lane < BATCH; lane++) {
        test->inputs[0][lane] = AWKWARD[lane % COUNT].bits;
        test->inputs[1][lane] = AWKWARD[(lane + round) % COUNT].bits;
        test->inputs[2][lane] = random_bits(random);
        if (opcode == OP_SELECT)
            test->inputs[0][lane] = one_in(random, 2) ? UINT32_MAX : 0;
    }
    for (int i = 0; i < TEST_UNIFORMS; i++)
        test->uniforms[i] = test->inputs[i][i == 0 ? round : 0];
}

// `supplies` has a digit for each argument.
static void try_operation(Opcode opcode, int supplies, int round) {
    TestProgram test = {0};
    test_program_start(&test);
    give_awkward_inputs(&test, opcode, round,
                        &(Random){.state = (uint64_t)(supplies << 8 | round)});
    Scalar arguments[3] = {0};
    for (int i = 0, rest = supplies; i < OPCODES[opcode].arity; i++, rest /= SUPPLIES)
        arguments[i] = add_argument(&test, (Supply)(rest % SUPPLIES), i);
    const Scalar result = test_term(&test, opcode, arguments);
    if (!term_at(&test.graph, result)->is_uniform) {
        // One command alone would be left to the interpreter.
        Scalar output =
            with_plain_nan(&test, opcode, test_term(&test, OP_COPY, (Scalar[3]){result}));
        test_program_assemble(&test, &output, 1);
        expect_equal_machines(&test, OPCODES[opcode].name, supplies);
    }
    test_program_free(&test);
}

TEST(native_code_gives_the_interpreters_bits_for_each_operation) {
    if (!has_native_code(isa_best()))
        skip();
    for (Opcode opcode = 0; opcode < OPCODE_COUNT; opcode++)
        for (int supplies = 0;
             has_instructions(opcode) && supplies < pow(SUPPLIES, OPCODES[opcode].arity);
             supplies++)
            for (int round = 0; round < COUNT_OF(AWKWARD); round++)
                try_operation(opcode, supplies, round);
}

// Mostly one of the last few, as in a shader. The others keep many values alive.
static Scalar earlier(Random *random, const Scalar *terms, int count) {
    return terms[count - 1 - roll(random, one_in(random, 3) ? count : min_int(count, 4))];
}

static Scalar random_operation(TestProgram *test, Random *random, const Scalar *terms, int count) {
    Opcode opcode = OP_PHI;
    while (!is_arithmetic(opcode) || (!has_instructions(opcode) && !one_in(random, 8)))
        opcode = (Opcode)roll(random, OPCODE_COUNT);
    Scalar arguments[3];
    for (int i = 0; i < 3; i++) {
        arguments[i] = one_in(random, 8) ? of_bits(&test->graph, random_bits(random))
                                         : earlier(random, terms, count);
        // Integers would show the bits of a NaN, so they are made from floats that are none.
        if (OPCODES[opcode].range_rule != RANGE_INTERVAL && opcode != OP_SELECT)
            arguments[i] = test_term(test, OP_MAX,
                                     (Scalar[3]){arguments[i], of_float(&test->graph, -FLT_MAX)});
    }
    if (opcode == OP_SELECT)
        arguments[0] = test_term(test, OP_LESS, arguments);
    return test_term(test, opcode, arguments);
}

TEST(native_code_gives_the_interpreters_bits_for_long_programs) {
    enum { LONGEST = 400 };
    if (!has_native_code(isa_best()))
        skip();
    for (uint64_t seed = 0; seed < 4 * seed_count(); seed++) {
        Random random = {.state = splitmix64(seed)};
        TestProgram test = {0};
        test_program_start(&test);
        Scalar terms[LONGEST], outputs[MAX_OUTPUTS];
        int count = 0;
        for (int i = 0; i < TEST_INPUTS; i++) {
            for (int lane = 0; lane < BATCH; lane++)
                test.inputs[i][lane] = random_bits(&random);
            test.uniforms[i] = random_bits(&random);
            terms[count++] = test_uniform(&test, i);
            terms[count++] = test_input(&test, i);
        }
        const Scalar input = terms[count - 1];
        for (const int length = count + 1 + roll(&random, LONGEST - count); count < length; count++)
            terms[count] = random_operation(&test, &random, terms, count);
        const int output_count = 1 + roll(&random, MAX_OUTPUTS);
        for (int i = 0; i < output_count; i++) {
            const Scalar own = test_term(&test, OP_COPY, (Scalar[3]){input}),
                         sum = test_term(&test, OP_ADD,
                                         (Scalar[3]){earlier(&random, terms, count), own});
            outputs[i] = with_plain_nan(&test, OP_ADD, sum);
        }
        test_program_assemble(&test, outputs, output_count);
        expect_equal_machines(&test, "seed", (int)seed);
        test_program_free(&test);
    }
}
