// The machine's last result, in the CPU's own registers.
#pragma once

#include "shader/machine/operations.h"

// Half of AVX2's registers; without vectors, the two rows that a derivative needs.
enum { VECTORS = LANES == 1 ? 2 * BATCH_SIDE : 8, SHARE = VECTORS * LANES };

#define FOR_EACH_VECTOR(i) _Pragma("GCC unroll 16") for (size_t i = 0; (i) < VECTORS; (i)++)

typedef struct Hand {
    vu vectors[VECTORS];
} Hand;

INLINE vu at_hand(const Hand *hand, size_t vector) {
    return hand->vectors[vector];
}

INLINE void empty_hand(Hand *hand) {
    FOR_EACH_VECTOR(i)
        hand->vectors[i] = (vu){0};
}

INLINE void take_in_hand(const Command *command, const uint32_t *registers, const uint32_t *numbers,
                         Hand *hand) {
    if (command->load == LOAD_REGISTER) {
        FOR_EACH_VECTOR(i)
            hand->vectors[i] = v_load_words(registers + command->source + i * LANES);
    } else if (command->load == LOAD_UNIFORM) {
        FOR_EACH_VECTOR(i)
            hand->vectors[i] = (vu){0} + numbers[command->source];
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
#define INLINE_UNLESS_SANITIZED OUTLINE
#else
#define INLINE_UNLESS_SANITIZED INLINE
#endif

INLINE_UNLESS_SANITIZED void run_arithmetic(Opcode opcode, int held, int uniforms,
                                            const Command *command, const uint32_t *registers,
                                            const uint32_t *numbers, Hand *hand) {
    FOR_EACH_VECTOR(i)
        hand->vectors[i] =
            operate(opcode,
                    held == 0 ? hand->vectors[i]
                              : lanes_of(command, 0, uniforms & 1, registers, numbers, i),
                    held == 1 ? hand->vectors[i]
                              : lanes_of(command, 1, uniforms & 2, registers, numbers, i),
                    held == 2 ? hand->vectors[i]
                              : lanes_of(command, 2, uniforms & 4, registers, numbers, i));
}

INLINE void store_result(const Command *command, uint32_t *registers, const Hand *hand) {
    uint32_t *result = registers + command->result;
    if (command->stores)
        FOR_EACH_VECTOR(i)
            v_store_words(result + i * LANES, hand->vectors[i]);
}
