// A wave is the pixels that one command works on. Its last result is the accumulator.
#pragma once

#ifdef ISA_IS_simd128
#include "shader/machine/accumulator_in_memory.h"
#else
#include "shader/machine/accumulator.h"
#endif

// `distance` is in lanes: 1 to the right, or a row down. `to` may be `from`.
INLINE void differences(const uint32_t *from, size_t distance, uint32_t *to) {
    float numbers[WAVE], result[WAVE];
    memcpy(numbers, from, sizeof numbers);
    for (size_t pair = 0; pair < WAVE; pair += 2 * distance)
        for (size_t i = pair; i < pair + distance; i++)
            result[i] = result[i + distance] = numbers[i + distance] - numbers[i];
    memcpy(to, result, sizeof result);
}
