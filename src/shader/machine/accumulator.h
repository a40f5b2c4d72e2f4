// The machine's last result, in the CPU's own registers.
#pragma once

#include "shader/machine/operations.h"

// Half of AVX2's registers; without vectors, the two rows that a derivative needs.
enum { VECTORS = LANES == 1 ? 2 * BATCH_SIDE : 8, WAVE = VECTORS * LANES };

#define FOR_EACH_VECTOR(i) _Pragma("GCC unroll 16") for (size_t i = 0; (i) < VECTORS; (i)++)

typedef struct Accumulator {
    vu vectors[VECTORS];
} Accumulator;

INLINE vu accumulator_vector(const Accumulator *accumulator, size_t vector) {
    return accumulator->vectors[vector];
}

INLINE void clear_accumulator(Accumulator *accumulator) {
    FOR_EACH_VECTOR(i)
        accumulator->vectors[i] = (vu){0};
}

INLINE void load_accumulator(const Command *command, const uint32_t *registers,
                             const uint32_t *numbers, Accumulator *accumulator) {
    if (command->load == LOAD_REGISTER) {
        FOR_EACH_VECTOR(i)
            accumulator->vectors[i] = v_load_words(registers + command->source + i * LANES);
    } else if (command->load == LOAD_UNIFORM) {
        FOR_EACH_VECTOR(i)
            accumulator->vectors[i] = (vu){0} + numbers[command->source];
    }
}

INLINE vu lanes_of(const Command *command, int index, bool is_uniform, const uint32_t *registers,
                   const uint32_t *numbers, size_t vector) {
    return is_uniform ? (vu){0} + numbers[command->arguments[index]]
                      : v_load_words(registers + command->arguments[index] + vector * LANES);
}

// With a sanitizer's checks in each of its hundreds of copies, the next function would take many
// minutes to compile.
#ifndef __has_feature
#define __has_feature(feature) 0 // NOLINT(bugprone-reserved-identifier): GCC lacks it
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer) ||                           \
    __has_feature(thread_sanitizer)
#define INLINE_UNLESS_SANITIZED NOINLINE
#else
#define INLINE_UNLESS_SANITIZED INLINE
#endif

INLINE_UNLESS_SANITIZED void run_arithmetic(Opcode opcode, int in_accumulator, int uniforms,
                                            const Command *command, const uint32_t *registers,
                                            const uint32_t *numbers, Accumulator *accumulator) {
    FOR_EACH_VECTOR(i)
        accumulator->vectors[i] = operate(
            opcode,
            in_accumulator == 0 ? accumulator->vectors[i]
                                : lanes_of(command, 0, uniforms & 1, registers, numbers, i),
            in_accumulator == 1 ? accumulator->vectors[i]
                                : lanes_of(command, 1, uniforms & 2, registers, numbers, i),
            in_accumulator == 2 ? accumulator->vectors[i]
                                : lanes_of(command, 2, uniforms & 4, registers, numbers, i));
}

INLINE void store_result(const Command *command, uint32_t *registers,
                         const Accumulator *accumulator) {
    uint32_t *result = registers + command->result;
    if (command->stores)
        FOR_EACH_VECTOR(i)
            v_store_words(result + i * LANES, accumulator->vectors[i]);
}
