// The instructions for each operation. They must give the bits that machine/operations.h does, and
// tests/unit/native_test.c holds them to that. What is long there, such as a sine, is left to it.
#include "shader/native/stretch.h"

#include <stdlib.h>

typedef enum Constant {
    ZERO_FLOAT,
    ONE,
    THREE,
    BELOW_ONE,
    GREATEST_INT,
    TWO_TO_16,
    SHIFT_MASK,
    SIXTEEN,
    LOW_HALF,
    SIGN
} Constant;

const NativeConstant NATIVE_CONSTANTS[] = {[ZERO_FLOAT] = {.number = 0},
                                           [ONE] = {.number = 1},
                                           [THREE] = {.number = 3},
                                           [BELOW_ONE] = {.number = 0x1.fffffep-1f},
                                           [GREATEST_INT] = {.number = 0x1.fffffep30f},
                                           [TWO_TO_16] = {.number = 0x1p16f},
                                           [SHIFT_MASK] = {.bits = 31},
                                           [SIXTEEN] = {.bits = 16},
                                           [LOW_HALF] = {.bits = 0xffff},
                                           [SIGN] = {.bits = 1U << 31}};

// The operations that are one instruction, with the same arguments.
static const struct {
    Opcode opcode;
    Instruction86 instruction;
} PLAIN[] = {
#define SAME(name)                                                                                 \
    { OP_##name, X86_##name }
    {OP_COPY, X86_MOVE}, SAME(ADD),          SAME(SUBTRACT),     SAME(MULTIPLY),
    SAME(DIVIDE),        SAME(SQRT),         SAME(ROUND),        SAME(FLOOR),
    SAME(FROM_INT),      SAME(AND),          SAME(OR),           SAME(XOR),
    SAME(INT_ADD),       SAME(INT_SUBTRACT), SAME(INT_MULTIPLY), SAME(SELECT),
    SAME(EQUAL),         SAME(INT_EQUAL)};

bool has_instructions(Opcode opcode) {
    static const Opcode interpreted[] = {OP_SIN,     OP_COS,       OP_EXP2,       OP_LOG2,
                                         OP_ATAN2,   OP_TO_UINT,   OP_BITS_OF,    OP_COUNT_BITS,
                                         OP_TO_HALF, OP_FROM_HALF, OP_INT_DIVIDE, OP_UINT_DIVIDE};
    for (int i = 0; i < COUNT_OF(interpreted); i++)
        if (interpreted[i] == opcode)
            return false;
    return is_arithmetic(opcode);
}

static Value *value_at(Lowering86 *lowering, int index) {
    return lowering->values.failed ? &lowering->spare
                                   : &BUFFER_ITEMS(&lowering->values, Value)[index];
}

static int add_value(Lowering86 *lowering, Value value) {
    buffer_add(&lowering->values, &value, sizeof value);
    return BUFFER_COUNT(&lowering->values, Value) - 1;
}

static int given(Lowering86 *lowering, Location location, uint32_t index) {
    return add_value(lowering, (Value){.is_given = true, .home = {location, (int)index}});
}

static int constant(Lowering86 *lowering, Constant which) {
    return given(lowering, IN_CONSTANTS, which);
}

static int apply(Lowering86 *lowering, Instruction86 instruction, int a, int b) {
    return add_value(lowering, (Value){instruction, .arguments = {a, b}});
}

static int with_constant(Lowering86 *lowering, Instruction86 instruction, int a, Constant b) {
    return apply(lowering, instruction, a, constant(lowering, b));
}

// NULL unless it is one of the program's constants.
static const uint32_t *known_bits(Lowering86 *lowering, int value) {
    const Program *program = lowering->program;
    const Operand home = value_at(lowering, value)->home;
    const int index = home.index - program->host_count;
    return home.location == IN_UNIFORMS && index >= 0 && index < program->constant_count
               ? &program->constants[index]
               : NULL;
}

static bool is_known_number(Lowering86 *lowering, int value, bool may_be_zero) {
    const uint32_t *bits = known_bits(lowering, value), infinity = 0x7f800000U;
    return bits && (*bits & INT32_MAX) <= infinity && (may_be_zero || (*bits & INT32_MAX) != 0);
}

// The instruction gives its second argument if they are equal or either is a NaN.
static int extreme(Lowering86 *lowering, Instruction86 instruction, int a, int b) {
    if (is_known_number(lowering, b, true))
        return apply(lowering, instruction, a, b);
    if (is_known_number(lowering, a, false))
        return apply(lowering, instruction, b, a);
    const int is_number = apply(lowering, X86_ARE_NUMBERS, b, b),
              plain = apply(lowering, instruction, a, b);
    return add_value(lowering, (Value){X86_SELECT, .arguments = {is_number, plain, a}});
}

static int shift(Lowering86 *lowering, Instruction86 instruction, int a, int count) {
    const uint32_t *bits = known_bits(lowering, count);
    return apply(lowering, instruction, a,
                 bits && *bits <= NATIVE_CONSTANTS[SHIFT_MASK].bits
                     ? count
                     : with_constant(lowering, X86_AND, count, SHIFT_MASK));
}

// Only the second argument can be read from memory.
static int compare(Lowering86 *lowering, Instruction86 instruction, Instruction86 reversed, int a,
                   int b) {
    return value_at(lowering, a)->home.location == IN_UNIFORMS ? apply(lowering, reversed, b, a)
                                                               : apply(lowering, instruction, a, b);
}

static int smoothstep(Lowering86 *lowering, int a) {
    const int x = with_constant(lowering, X86_MIN, with_constant(lowering, X86_MAX, a, ZERO_FLOAT),
                                ONE),
              twice = apply(lowering, X86_ADD, x, x),
              rest = apply(lowering, X86_SUBTRACT, constant(lowering, THREE), twice);
    return apply(lowering, X86_MULTIPLY, apply(lowering, X86_MULTIPLY, x, x), rest);
}

static int mix(Lowering86 *lowering, int a, int b, int share) {
    const int first = apply(lowering, X86_MULTIPLY, a,
                            apply(lowering, X86_SUBTRACT, constant(lowering, ONE), share));
    return apply(lowering, X86_ADD, first, apply(lowering, X86_MULTIPLY, b, share));
}

static int fract(Lowering86 *lowering, int a) {
    const int rest = apply(lowering, X86_SUBTRACT, a, apply(lowering, X86_FLOOR, a, 0));
    return apply(lowering, X86_MIN, constant(lowering, BELOW_ONE), rest);
}

// What is too low becomes the least integer by itself.
static int to_int(Lowering86 *lowering, int a) {
    const int whole =
        apply(lowering, X86_TRUNCATE, with_constant(lowering, X86_MIN, a, GREATEST_INT), 0);
    return apply(lowering, X86_AND, whole, apply(lowering, X86_ARE_NUMBERS, a, a));
}

static int from_uint(Lowering86 *lowering, int a) {
    const int high = with_constant(
        lowering, X86_MULTIPLY,
        apply(lowering, X86_FROM_INT, with_constant(lowering, X86_SHIFT_RIGHT, a, SIXTEEN), 0),
        TWO_TO_16);
    return apply(lowering, X86_ADD, high,
                 apply(lowering, X86_FROM_INT, with_constant(lowering, X86_AND, a, LOW_HALF), 0));
}

static int uint_less(Lowering86 *lowering, int a, int b) {
    const int first = with_constant(lowering, X86_XOR, a, SIGN);
    return apply(lowering, X86_INT_GREATER, with_constant(lowering, X86_XOR, b, SIGN), first);
}

static int operation(Lowering86 *lowering, Opcode opcode, int a, int b, int c) {
    for (int i = 0; i < COUNT_OF(PLAIN); i++)
        if (PLAIN[i].opcode == opcode)
            return add_value(lowering, (Value){PLAIN[i].instruction, .arguments = {a, b, c}});
    switch (opcode) {
    case OP_MULTIPLY_ADD:
        return apply(lowering, X86_ADD, apply(lowering, X86_MULTIPLY, a, b), c);
    case OP_MIN:
        return extreme(lowering, X86_MIN, a, b);
    case OP_MAX:
        return extreme(lowering, X86_MAX, a, b);
    case OP_CLAMP:
        return extreme(lowering, X86_MIN, extreme(lowering, X86_MAX, a, b), c);
    case OP_MIX:
        return mix(lowering, a, b, c);
    case OP_SMOOTHSTEP:
        return smoothstep(lowering, a);
    case OP_FRACT:
        return fract(lowering, a);
    case OP_LESS:
        return compare(lowering, X86_LESS, X86_GREATER, a, b);
    case OP_LESS_EQUAL:
        return compare(lowering, X86_LESS_EQUAL, X86_GREATER_EQUAL, a, b);
    case OP_TO_INT:
        return to_int(lowering, a);
    case OP_FROM_UINT:
        return from_uint(lowering, a);
    case OP_SHIFT_LEFT:
        return shift(lowering, X86_SHIFT_LEFT, a, b);
    case OP_SHIFT_RIGHT:
        return shift(lowering, X86_SHIFT_RIGHT, a, b);
    case OP_SHIFT_SIGNED:
        return shift(lowering, X86_SHIFT_SIGNED, a, b);
    case OP_INT_LESS:
        return apply(lowering, X86_INT_GREATER, b, a);
    default:
        return uint_less(lowering, a, b);
    }
}

static int read_place(Lowering86 *lowering, uint32_t place, bool is_uniform) {
    if (is_uniform)
        return given(lowering, IN_UNIFORMS, place);
    int *content = &lowering->contents[place / BATCH];
    if (*content == 0)
        *content = 1 + given(lowering, IN_LANES, place);
    return *content - 1;
}

// Gives its value.
static int lower_command(Lowering86 *lowering, const Command *command, int accumulator, int end) {
    int arguments[3] = {0};
    for (int i = 0; i < OPCODES[command->opcode].arity; i++)
        arguments[i] =
            i != FORM_ACCUMULATOR(command->form)
                ? read_place(lowering, command->arguments[i], command->uniform_arguments >> i & 1)
            : command->load == LOAD_NOTHING
                ? accumulator
                : read_place(lowering, command->source, command->load == LOAD_UNIFORM);
    const int result =
        operation(lowering, (Opcode)command->opcode, arguments[0], arguments[1], arguments[2]);
    if (command->stores) {
        value_at(lowering, result)->home = (Operand){IN_LANES, (int)command->result};
        value_at(lowering, result)->is_needed_after = command->last_use >= (uint32_t)end;
        lowering->contents[command->result / BATCH] = 1 + result;
    }
    return result;
}

bool stretch_lower(Lowering86 *lowering, const Command *commands, int first, int end) {
    if (!lowering->contents &&
        !(lowering->contents = calloc((size_t)lowering->program->register_count, sizeof(int))))
        return false;
    buffer_truncate(&lowering->values, 0);
    for (int i = first, accumulator = 0; i < end; i++)
        if (commands[i].opcode != OP_SKIP)
            accumulator = lower_command(lowering, &commands[i], accumulator, end);
    for (int i = 0; i < BUFFER_COUNT(&lowering->values, Value); i++)
        if (value_at(lowering, i)->home.location == IN_LANES)
            lowering->contents[value_at(lowering, i)->home.index / BATCH] = 0;
    return !lowering->values.failed;
}

void lowering_free(Lowering86 *lowering) {
    buffer_free(&lowering->values);
    free(lowering->contents);
}
