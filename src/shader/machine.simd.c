// Runs a program's commands, each over a whole batch.
#include "shader/kernel/sampling.h"

#include "base/limit.h"

// A uniform is one vector, which every step over a batch reads again.
typedef struct Argument {
    const uint32_t *numbers;
    size_t step; // 1, or 0 for a uniform
} Argument;

INLINE Argument argument(const Command *command, int index, const uint32_t *registers,
                         const uint32_t *wide) {
    const bool is_uniform = command->uniform_arguments >> index & 1;
    return (Argument){(is_uniform ? wide : registers) + command->arguments[index], !is_uniform};
}

INLINE vu lanes_of(Argument argument, size_t first) {
    return v_load_words(argument.numbers + first * argument.step);
}

INLINE void run_arithmetic(Opcode opcode, const Command *command, uint32_t *registers,
                           const uint32_t *wide) {
    const Argument a = argument(command, 0, registers, wide),
                   b = argument(command, 1, registers, wide),
                   c = argument(command, 2, registers, wide);
    uint32_t *result = registers + command->result;
#pragma GCC unroll 4
    for (size_t i = 0; i < BATCH; i += LANES)
        v_store_words(result + i, operate(opcode, lanes_of(a, i), lanes_of(b, i), lanes_of(c, i)));
}

// `distance` is in lanes: 1 to the right, or a row down. `to` may be `from`.
INLINE void differences(const uint32_t *from, size_t distance, uint32_t *to) {
    float numbers[BATCH], result[BATCH];
    memcpy(numbers, from, sizeof numbers);
    for (size_t pair = 0; pair < BATCH; pair += 2 * distance)
        for (size_t i = pair; i < pair + distance; i++)
            result[i] = result[i + distance] = numbers[i + distance] - numbers[i];
    memcpy(to, result, sizeof result);
}

// The index is known to lie within the list.
static void run_pick(const uint32_t *list, Argument index, const uint32_t *numbers,
                     const uint32_t *registers, uint32_t *result) {
    static const uint32_t counting[WIDE] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const uint32_t length = list[0], is_uniform = list[1], *places = list + 2;
    for (size_t i = 0; i < BATCH; i += LANES) {
        const vu wanted = lanes_of(index, i); // in a skipped branch it can be anything
        const vu place = v_gather(places, wanted & V_HOLDS(wanted < length));
        v_store_words(result + i, is_uniform
                                      ? v_gather(numbers, place)
                                      : v_gather(registers + i, place + v_load_words(counting)));
    }
}

// The square of the farthest that a step of one pixel goes, in texels.
static void footprints(const Picture *picture, Argument u, Argument v, float *squares) {
    uint32_t slopes[2][2][BATCH] = {0};
    for (int axis = 0; axis < 2; axis++) {
        const Argument at = axis == 0 ? u : v;
        if (at.step) {
            differences(at.numbers, 1, slopes[0][axis]);
            differences(at.numbers, BATCH_SIDE, slopes[1][axis]);
        }
    }
    for (int i = 0; i < BATCH; i += LANES) {
        vf longest = V(0.0f);
        for (int way = 0; way < 2; way++) {
            const vf x = v_from_bits(v_load_words(slopes[way][0] + i)) * (float)picture->width,
                     y = v_from_bits(v_load_words(slopes[way][1] + i)) * (float)picture->height;
            longest = v_max(x * x + y * y, longest);
        }
        v_store(squares + i, longest);
    }
}

static void run_sample(const Command *command, const Uniforms *uniforms, uint32_t *registers) {
    const uint32_t sampler = *argument(command, 0, registers, uniforms->wide).numbers;
    const Binding *binding =
        &uniforms->bindings[sampler < (uint32_t)uniforms->binding_count ? sampler : 0];
    const Argument u = argument(command, 1, registers, uniforms->wide),
                   v = argument(command, 2, registers, uniforms->wide),
                   level = argument(command, 3, registers, uniforms->wide);
    const Sampling sampling = (Sampling)command->extra;
    const bool has_slopes = sampling == SAMPLE_BY_SLOPE && binding->level_count > 1;
    float squares[BATCH];
    if (has_slopes)
        footprints(binding->levels, u, v, squares);
    for (size_t i = 0; i < BATCH; i += LANES) {
        const vf x = v_from_bits(lanes_of(u, i)), y = v_from_bits(lanes_of(v, i));
        Texels texels = {0};
        if (sampling == SAMPLE_TEXEL)
            fetch_texels(binding, lanes_of(u, i), lanes_of(v, i), lanes_of(level, i), &texels);
        else if (sampling == SAMPLE_NEAREST || binding->level_count == 1)
            texels = sample_level(binding, binding->levels, x, y,
                                  binding->is_nearest || sampling == SAMPLE_NEAREST);
        else
            sample_levels(binding, x, y,
                          v_from_bits(lanes_of(level, i)) +
                              (has_slopes ? 0.5f * logarithm(v_load(squares + i)) : V(0.0f)),
                          &texels);
        for (size_t c = 0; c < 4; c++)
            v_store_words(registers + (FIRST_CHANNEL + c) * BATCH + i,
                          v_to_bits(texels.channels[c] * (1.0f / 255)));
    }
}

INLINE bool holds_anywhere(Argument condition) {
    vu any = {0};
    for (size_t i = 0; i < BATCH; i += LANES)
        any |= lanes_of(condition, i);
    return v_any(v_gt(v_from_words(any & 1U), 0.0f));
}

// Of the loops that are running, the innermost that took most of the budget.
static const ProgramLoop *guilty_loop(const Program *program, int loop, const uint32_t *opened_at,
                                      uint32_t steps) {
    while (program->loops[loop].outer >= 0 && steps - opened_at[loop] < MAX_SHADER_STEPS / 2)
        loop = program->loops[loop].outer;
    return &program->loops[loop];
}

#define RUN_ARITHMETIC(name)                                                                       \
    case OP_##name:                                                                                \
        run_arithmetic(OP_##name, command, registers, wide);                                       \
        break;

const ProgramLoop *KERNEL(run_program)(const Program *program, const Uniforms *uniforms,
                                       uint32_t *registers) {
    const uint32_t *wide = uniforms->wide;
    const Command *const first = program->commands, *const end = first + program->command_count;
    uint32_t steps = 0, *opened_at = registers + (size_t)program->register_count * BATCH;
    for (const Command *next = first; next < end;) {
        const Command *command = next++;
        switch ((Opcode)command->opcode) {
            EACH_ARITHMETIC(RUN_ARITHMETIC)
        case OP_ACROSS:
            differences(registers + command->arguments[0], 1, registers + command->result);
            break;
        case OP_DOWN:
            differences(registers + command->arguments[0], BATCH_SIDE, registers + command->result);
            break;
        case OP_PICK:
            run_pick(program->lists + command->extra, argument(command, 0, registers, wide),
                     uniforms->numbers, registers, registers + command->result);
            break;
        case OP_SAMPLE:
            run_sample(command, uniforms, registers);
            break;
        case OP_SKIP:
            next = holds_anywhere(argument(command, 0, registers, wide)) ? next
                                                                         : first + command->extra;
            break;
        case OP_LOOP:
            opened_at[command->extra] = steps;
            break;
        case OP_REPEAT:
            steps += (uint32_t)program->loops[command->extra].steps;
            if (steps > MAX_SHADER_STEPS)
                return guilty_loop(program, (int)command->extra, opened_at, steps);
            next = holds_anywhere(argument(command, 0, registers, wide))
                       ? first + program->loops[command->extra].start
                       : next;
            break;
        default: // a channel has become a copy
            break;
        }
    }
    return NULL;
}

uint32_t KERNEL(calculate)(Opcode opcode, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t result[LANES];
    const vu none = {0};
    v_store_words(result, operate(opcode, none + a, none + b, none + c));
    return result[0];
}
