// accumulator.h for WebAssembly, where V8 would spill the CPU's registers twice for each command.
// So the accumulator only points to where the last result is, and a command works on more pixels.
#pragma once

#include "shader/machine/operations.h"

enum { VECTORS = 32, WAVE = VECTORS * LANES, VECTORS_A_TURN = 16 };

#define FOR_EACH_VECTOR(i) _Pragma("GCC unroll 32") for (size_t i = 0; (i) < VECTORS; (i)++)

typedef struct Accumulator {
    const uint32_t *lanes;
    uint32_t spare[WAVE]; // for a result that no register gets
} Accumulator;

INLINE vu accumulator_vector(const Accumulator *accumulator, size_t vector) {
    return v_load_words(accumulator->lanes + vector * LANES);
}

INLINE void clear_accumulator(Accumulator *accumulator) {
    accumulator->lanes = accumulator->spare;
}

INLINE void load_accumulator(const Command *command, const uint32_t *registers,
                             const uint32_t *numbers, Accumulator *accumulator) {
    if (command->load == LOAD_REGISTER) {
        accumulator->lanes = registers + command->source;
    } else if (command->load == LOAD_UNIFORM) {
        const vu number = (vu){0} + numbers[command->source];
        FOR_EACH_VECTOR(i)
            v_store_words(accumulator->spare + i * LANES, number);
        accumulator->lanes = accumulator->spare;
    }
}

// One of a command's arguments: the same in every lane, or else read from `lanes`.
typedef struct Operand {
    bool is_uniform;
    vu number;
    const uint32_t *lanes;
} Operand;

INLINE Operand operand_of(int index, int in_accumulator, int uniforms, const Command *command,
                          const uint32_t *registers, const uint32_t *numbers,
                          const Accumulator *accumulator) {
    const bool is_uniform = index != in_accumulator && uniforms >> index & 1;
    return (Operand){is_uniform, (vu){0} + (is_uniform ? numbers[command->arguments[index]] : 0),
                     index == in_accumulator || is_uniform ? accumulator->lanes
                                                           : registers + command->arguments[index]};
}

INLINE vu next_vector(Operand *operand) {
    const vu vector = operand->is_uniform ? operand->number : v_load_words(operand->lanes);
    operand->lanes += LANES;
    return vector;
}

INLINE void run_arithmetic(Opcode opcode, int in_accumulator, int uniforms, const Command *command,
                           uint32_t *registers, const uint32_t *numbers, Accumulator *accumulator) {
    Operand a = operand_of(0, in_accumulator, uniforms, command, registers, numbers, accumulator),
            b = operand_of(1, in_accumulator, uniforms, command, registers, numbers, accumulator),
            c = operand_of(2, in_accumulator, uniforms, command, registers, numbers, accumulator);
    uint32_t *to = command->stores ? registers + command->result : accumulator->spare;
    accumulator->lanes = to;
#pragma nounroll
    for (int turn = 0; turn < VECTORS / VECTORS_A_TURN; turn++) {
#pragma unroll
        for (int i = 0; i < VECTORS_A_TURN; i++, to += LANES)
            v_store_words(to, operate(opcode, next_vector(&a), next_vector(&b), next_vector(&c)));
    }
}

// run_arithmetic has done that.
INLINE void store_result(const Command *command, const uint32_t *registers,
                         const Accumulator *accumulator) {
    (void)command;
    (void)registers;
    (void)accumulator;
}
