// What the kernels of a shader's layer share: the machine's inputs and outputs.
#pragma once

#include "draw/kernel/kernel.h"
#include "draw/layers/shader/state.h"

_Static_assert(BATCH == 2 * BLOCK_PIXELS, "a batch is two blocks");

// Of the block whose first pixel is at x, y.
INLINE vpoint sample_places(int x, int y, Slope shift, int i) {
    const vpoint within = grid_point(i, 3);
    return (vpoint){within.x + ((float)x + 0.5f) + shift.x, within.y + ((float)y + 0.5f) + shift.y};
}

INLINE void put_places(uint32_t *registers, int lane, vpoint p) {
    v_store_words(registers + INPUT_X * BATCH + lane, v_to_bits(p.x));
    v_store_words(registers + INPUT_Y * BATCH + lane, v_to_bits(p.y));
}

INLINE vmask is_inside(const ShaderState *state, HalfPlane side, vf x, vf y) {
    return v_gt((x - state->origin_x) * side.x + (y - state->origin_y) * side.y + side.constant,
                side.least);
}

// Where a run has left the fragment stage's outputs.
typedef struct Result {
    const uint32_t *outputs[RESULT_COUNT];
    AlphaMode alpha_mode;
} Result;

INLINE Result result_of(const Program *program, const uint32_t *registers, AlphaMode alpha_mode) {
    Result result = {.alpha_mode = alpha_mode};
    for (int i = 0; i < RESULT_COUNT; i++)
        result.outputs[i] = registers + program->outputs[i];
    return result;
}

INLINE vf output_at(Result result, int output, int lane) {
    return v_from_bits(v_load_words(result.outputs[output] + lane));
}

// `covered` is 1 or 0.
INLINE vcolor result_at(Result result, vf covered, int lane) {
    const vf shows =
        v_from_bits(v_to_bits(covered) & v_to_bits(output_at(result, RESULT_IS_ALIVE, lane)));
    const vf alpha = result.alpha_mode == ALPHA_IGNORED
                         ? shows
                         : v_saturate(output_at(result, ALPHA, lane)) * shows,
             weight = result.alpha_mode == ALPHA_PREMULTIPLIED ? shows : alpha;
    return (vcolor){v_saturate(output_at(result, 0, lane)) * weight,
                    v_saturate(output_at(result, 1, lane)) * weight,
                    v_saturate(output_at(result, 2, lane)) * weight,
                    result.alpha_mode == ALPHA_SQUARED ? alpha * alpha : alpha};
}
