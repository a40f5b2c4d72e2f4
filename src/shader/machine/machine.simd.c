// Runs a program on a few vectors of pixels at a time. The last result stays in an accumulator, so
// a chain of commands reads its registers only for their other arguments.
#include "shader/machine/cell_lookup.h"
#include "shader/machine/texture_unit.h"
#include "shader/machine/wave.h"

#include "base/limit.h"
#include "base/progress.h"

// A long loop sees whether its job is cancelled after every so many steps.
enum { STEPS_FOR_A_CHECK = 1 << 14 };

typedef struct Execution {
    const Program *program;
    const NativeCode *native;
    const Uniforms *uniforms;
    uint32_t *registers; // from this share's first lane on
    uint32_t *opened_at; // for each loop, the steps when it last opened
    uint32_t steps;
} Execution;

INLINE vu argument(const Execution *run, const Command *command, int index, size_t vector) {
    const uint32_t place = command->arguments[index];
    return command->uniform_arguments >> index & 1
               ? (vu){0} + run->uniforms->numbers[place]
               : v_load_words(run->registers + place + vector * LANES);
}

INLINE bool is_same_in_all_lanes(const Execution *run, const Command *command, uint32_t *number) {
    const vu first = argument(run, command, 0, 0);
    memcpy(number, &first, sizeof *number);
    vu other_bits = {0};
    FOR_EACH_VECTOR(i)
        other_bits |= argument(run, command, 0, i) ^ *number;
    return !v_any_bits(other_bits);
}

static void run_pick(const Execution *run, const Command *command) {
    static const uint32_t counting[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const uint32_t *list = run->program->lists + command->extra, length = list[0],
                   is_uniform = list[1], *places = list + 2;
    uint32_t index = 0;
    if (is_same_in_all_lanes(run, command, &index)) { // as a loop's counter is
        const uint32_t place = places[index < length ? index : 0];
        FOR_EACH_VECTOR(i)
            v_store_words(run->registers + command->result + i * LANES,
                          is_uniform ? (vu){0} + run->uniforms->numbers[place]
                                     : v_load_words(run->registers + place + i * LANES));
        return;
    }
    for (size_t i = 0; i < VECTORS; i++) {
        const vu wanted = argument(run, command, 0, i); // after a skipped branch it can be anything
        const vu place = v_gather(places, wanted & V_HOLDS(wanted < length));
        v_store_words(run->registers + command->result + i * LANES,
                      is_uniform
                          ? v_gather(run->uniforms->numbers, place)
                          : v_gather(run->registers + i * LANES, place + v_load_words(counting)));
    }
}

// An argument's lanes. A uniform one is spread over `spare`.
INLINE const uint32_t *argument_lanes(const Execution *run, const Command *command, int index,
                                      uint32_t *spare) {
    if (!(command->uniform_arguments >> index & 1))
        return run->registers + command->arguments[index];
    for (size_t i = 0; i < VECTORS; i++)
        v_store_words(spare + i * LANES, argument(run, command, index, i));
    return spare;
}

NOINLINE void run_sample(const Execution *run, const Command *command) {
    const Uniforms *uniforms = run->uniforms;
    const uint32_t sampler = uniforms->numbers[command->arguments[0]];
    const Binding *binding =
        &uniforms->bindings[sampler < (uint32_t)uniforms->binding_count ? sampler : 0];
    const Sampling sampling = (Sampling)command->extra;
    const bool has_levels = sampling == SAMPLE_TEXEL || binding->level_count > 1;
    // Mixing a lone texel of floats with itself would round it.
    const bool is_nearest = binding->is_nearest || sampling == SAMPLE_NEAREST ||
                            (binding->float_texels && has_one_texel(binding));
    uint32_t spare[3][WAVE];
    sample_wave(&(SampleJob){binding, is_nearest, sampled_channels(command),
                             argument_lanes(run, command, 1, spare[0]),
                             argument_lanes(run, command, 2, spare[1]),
                             command->uniform_arguments >> 1 & 3U,
                             run->registers + FIRST_CHANNEL * BATCH},
                sampling, has_levels ? argument_lanes(run, command, 3, spare[2]) : NULL);
}

static const ProgramLoop *run_wave(Execution *run);

NOINLINE void run_look_up(const Execution *run, const Command *command) {
    const CellTable *table = &run->uniforms->cell_tables[command->extra];
    uint32_t *registers = run->registers, *scratch = registers + table->scratch;
    const CellLookup lookup = {table, registers + command->arguments[0],
                               registers + command->arguments[1], registers + table->results,
                               registers + command->result};
    if (read_cells(lookup))
        return;
    memcpy(scratch + INPUT_X * BATCH, lookup.xs, WAVE * sizeof *scratch);
    memcpy(scratch + INPUT_Y * BATCH, lookup.ys, WAVE * sizeof *scratch);
    run_wave(&(Execution){table->program, table->native, &(Uniforms){.numbers = table->numbers},
                          .registers = scratch});
    for (int i = 0; i < table->program->output_count; i++)
        memcpy(value_place(lookup, i), scratch + table->program->outputs[i],
               WAVE * sizeof *scratch);
}

// Native code follows System V on Windows too, so that the compiler saves what Windows wants saved.
#if defined(ISA_IS_avx512) || defined(ISA_IS_avx2)
#define NATIVE_CALL __attribute__((sysv_abi))
#else
#define NATIVE_CALL
#endif

INLINE void run_native(const Execution *run, const Command *command) {
    typedef NATIVE_CALL void Stretch(uint32_t * registers, const uint32_t *numbers,
                                     const NativeConstant *constants, int lanes);
    const uint8_t *code = run->native->code + command->extra;
    Stretch *stretch = NULL;
    memcpy(&stretch, &code, sizeof stretch);
    stretch(run->registers, run->uniforms->numbers, NATIVE_CONSTANTS, WAVE);
}

// The commands that read and write their registers in place.
NOINLINE void run_in_place(const Execution *run, const Command *command) {
    if (run->native && command->opcode == OP_NATIVE)
        run_native(run, command);
    else if (command->opcode == OP_SAMPLE)
        run_sample(run, command);
    else if (command->opcode == OP_LOOK_UP)
        run_look_up(run, command);
    else if (command->opcode == OP_PICK)
        run_pick(run, command);
    else if (command->opcode == OP_DDX)
        differences(run->registers + command->arguments[0], 1, run->registers + command->result);
    else
        differences(run->registers + command->arguments[0], BATCH_SIDE,
                    run->registers + command->result);
}

INLINE bool holds_anywhere(const Accumulator *conditions) {
    vu any = {0};
    FOR_EACH_VECTOR(i)
        any |= accumulator_vector(conditions, i);
    return v_any(v_gt(v_from_words(any & 1U), 0.0f));
}

// Each pixel counts its own steps, so that the budget does not depend on which ones run together.
// A cancelled job has no budget left.
INLINE bool stays_in_budget(Execution *run, const ProgramLoop *loop, const Accumulator *goes_on) {
    uint32_t *counts = run->registers + STEP_COUNT * BATCH;
    FOR_EACH_VECTOR(i)
        v_store_words(counts + i * LANES,
                      v_load_words(counts + i * LANES) +
                          (accumulator_vector(goes_on, i) & (uint32_t)loop->steps));
    run->steps = run->steps < INT32_MAX ? run->steps + (uint32_t)loop->steps : run->steps;
    for (int i = 0; run->steps > MAX_SHADER_STEPS && i < WAVE; i++)
        if (counts[i] > MAX_SHADER_STEPS)
            return false;
    return __builtin_expect(run->steps % STEPS_FOR_A_CHECK >= (uint32_t)loop->steps, 1) ||
           !progress_is_cancelled();
}

// Of the loops that are running, the innermost that took most of the budget.
static const ProgramLoop *loop_over_budget(const Execution *run, int loop) {
    const ProgramLoop *loops = run->program->loops;
    while (loops[loop].outer >= 0 && run->steps - run->opened_at[loop] < MAX_SHADER_STEPS / 2)
        loop = loops[loop].outer;
    return &loops[loop];
}

// A case for each argument that can be in the accumulator, and each choice of the others that are
// uniform.
#define RUN(name, in_accumulator, uniforms)                                                        \
    case FORM(OP_##name, in_accumulator, uniforms):                                                \
        run_arithmetic(OP_##name, in_accumulator, uniforms, command, registers, numbers,           \
                       &accumulator);                                                              \
        break;
#define RUN_1(name) RUN(name, 0, UNARY_UNIFORMS)
#define RUN_2(name) RUN(name, 0, 4) RUN(name, 0, 6) RUN(name, 1, 4) RUN(name, 1, 5)
#define RUN_3(name)                                                                                \
    RUN_2(name)                                                                                    \
    RUN(name, 0, 0)                                                                                \
    RUN(name, 0, 2)                                                                                \
    RUN(name, 1, 0) RUN(name, 1, 1) RUN(name, 2, 0) RUN(name, 2, 1) RUN(name, 2, 2) RUN(name, 2, 3)
// Only arithmetic gets them, by its arity.
#define CASES_OF(name, arity, kind, ...) IF_##kind(RUN_##arity(name))
#define IF_ARITHMETIC(...) __VA_ARGS__
#define IF_GATHER(...)
#define IF_TEXTURE(...)
#define IF_FLOW(...)
#define IF_LEAF(...)
#define IF_MARKER(...)

static const ProgramLoop *run_wave(Execution *run) {
    const Command *const first = run->native ? run->native->commands : run->program->commands,
                         *const end = first + (run->native ? run->native->command_count
                                                           : run->program->command_count);
    const ProgramLoop *loops = run->program->loops;
    const uint32_t *numbers = run->uniforms->numbers;
    uint32_t *registers = run->registers;
    Accumulator accumulator;
    clear_accumulator(&accumulator);
    for (const Command *next = first; next < end;) {
        const Command *command = next++;
        load_accumulator(command, registers, numbers, &accumulator);
        switch (command->form) {
            EACH_OPCODE(CASES_OF)
        case FORM(OP_LOOP, 0, 0):
            run->opened_at[command->extra] = run->steps;
            continue;
        case FORM(OP_REPEAT, 0, 0):
            if (!stays_in_budget(run, &loops[command->extra], &accumulator))
                return loop_over_budget(run, (int)command->extra);
            __attribute__((fallthrough));
        case FORM(OP_SKIP, 0, 0):
            if (holds_anywhere(&accumulator) == (command->opcode == OP_REPEAT))
                next = first + jump_target(command);
            continue;
        default:
            run_in_place(run, command);
            // Or the compiler would keep the accumulator in memory, for that call's sake.
            clear_accumulator(&accumulator);
            continue;
        }
        store_result(command, registers, &accumulator);
    }
    return NULL;
}

const ProgramLoop *KERNEL(run_program)(const Program *program, const NativeCode *native,
                                       const Uniforms *uniforms, int lanes, uint32_t *registers) {
    const ProgramLoop *endless = NULL;
    if (program->loop_count > 0)
        memset(registers + STEP_COUNT * BATCH, 0, BATCH * sizeof *registers);
    for (int first = 0; first < lanes && !endless; first += WAVE)
        endless = run_wave(&(Execution){program, native, uniforms, registers + first,
                                        registers + (size_t)program->register_count * BATCH, 0});
    return endless;
}

uint32_t KERNEL(calculate)(Opcode opcode, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t result[LANES];
    const vu none = {0};
    v_store_words(result, operate(opcode, none + a, none + b, none + c));
    return result[0];
}
