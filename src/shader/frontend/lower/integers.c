#include "shader/frontend/lower/numbers.h"
#include "shader/graph/arithmetic.h"

// The lowest `count` bits, for a count from 0 to 32.
static Scalar low_bits(Graph *graph, Scalar count) {
    return select_scalar(graph, with_bits(graph, OP_UINT_LESS, count, 32),
                         logical_not(graph, op2(graph, OP_SHIFT_LEFT, ALWAYS, count)), ALWAYS);
}

// Bit by bit, unlike `select_scalar`, which needs a condition.
static Scalar spliced(Graph *graph, Scalar mask, Scalar yes, Scalar no) {
    return op2(graph, OP_XOR, logical_and(graph, op2(graph, OP_XOR, yes, no), mask), no);
}

static Scalar reversed_bits(Graph *graph, Scalar x) {
    static const uint32_t lower_halves[] = {0x55555555U, 0x33333333U, 0x0f0f0f0fU, 0x00ff00ffU,
                                            0x0000ffffU};
    for (int i = 0; i < COUNT_OF(lower_halves); i++)
        x = spliced(graph, of_bits(graph, lower_halves[i]),
                    with_bits(graph, OP_SHIFT_RIGHT, x, 1U << i),
                    with_bits(graph, OP_SHIFT_LEFT, x, 1U << i));
    return x;
}

static Scalar highest_bit(Graph *graph, Scalar x) {
    for (uint32_t shift = 1; shift < 32; shift *= 2)
        x = op2(graph, OP_OR, x, with_bits(graph, OP_SHIFT_RIGHT, x, shift));
    return with_bits(graph, OP_INT_SUBTRACT, op1(graph, OP_COUNT_BITS, x), 1);
}

static Scalar lower_bits(Graph *graph, Intrinsic intrinsic, bool is_signed, const Scalar *x) {
    switch (intrinsic) {
    case DO_NOT:
        return logical_not(graph, x[0]);
    case DO_AND:
        return logical_and(graph, x[0], x[1]);
    case DO_OR:
        return op2(graph, OP_OR, x[0], x[1]);
    case DO_XOR:
        return op2(graph, OP_XOR, x[0], x[1]);
    case DO_SHIFT_LEFT:
        return op2(graph, OP_SHIFT_LEFT, x[0], x[1]);
    case DO_SHIFT_RIGHT:
        return op2(graph, is_signed ? OP_SHIFT_SIGNED : OP_SHIFT_RIGHT, x[0], x[1]);
    case DO_BIT_COUNT:
        return op1(graph, OP_COUNT_BITS, x[0]);
    case DO_FIND_LSB:
        return highest_bit(graph,
                           logical_and(graph, x[0], op2(graph, OP_INT_SUBTRACT, ZERO, x[0])));
    case DO_FIND_MSB:
        return highest_bit(graph,
                           is_signed ? op2(graph, OP_XOR, x[0], op2(graph, OP_INT_LESS, x[0], ZERO))
                                     : x[0]);
    case DO_BITFIELD_REVERSE:
        return reversed_bits(graph, x[0]);
    case DO_BITFIELD_INSERT: {
        const Scalar mask = op2(graph, OP_SHIFT_LEFT, low_bits(graph, x[3]), x[2]);
        return spliced(graph, mask, op2(graph, OP_SHIFT_LEFT, x[1], x[2]), x[0]);
    }
    case DO_BITFIELD_EXTRACT: {
        const Scalar mask = low_bits(graph, x[2]),
                     field = logical_and(graph, op2(graph, OP_SHIFT_RIGHT, x[0], x[1]), mask),
                     spare = op2(graph, OP_INT_SUBTRACT, of_bits(graph, 32), x[2]);
        return is_signed
                   ? op2(graph, OP_SHIFT_SIGNED, op2(graph, OP_SHIFT_LEFT, field, spare), spare)
                   : field;
    }
    default: // DO_REINTERPRET
        return x[0];
    }
}

static Scalar lower_ordering(Graph *graph, Intrinsic intrinsic, bool is_signed, const Scalar *x) {
    const Opcode order = is_signed ? OP_INT_LESS : OP_UINT_LESS;
    const Scalar is_less = op2(graph, order, x[0], x[1]),
                 is_greater = op2(graph, order, x[1], x[0]);
    switch (intrinsic) {
    case DO_LESS:
        return is_less;
    case DO_GREATER:
        return is_greater;
    case DO_LESS_EQUAL:
        return logical_not(graph, is_greater);
    case DO_GREATER_EQUAL:
        return logical_not(graph, is_less);
    case DO_ABS: // these two compare with the ZERO in place of a second operand
        return select_scalar(graph, is_less, op2(graph, OP_INT_SUBTRACT, ZERO, x[0]), x[0]);
    case DO_SIGN:
        return op2(graph, OP_INT_SUBTRACT, is_less, is_greater);
    case DO_MIN:
        return select_scalar(graph, is_greater, x[1], x[0]);
    case DO_MAX:
        return select_scalar(graph, is_less, x[1], x[0]);
    default: { // DO_CLAMP
        const Scalar raised = select_scalar(graph, is_less, x[1], x[0]);
        return select_scalar(graph, op2(graph, order, x[2], raised), x[2], raised);
    }
    }
}

// The upper 32 bits of an unsigned product, by long multiplication with digits of 16 bits.
static Scalar high_product(Graph *graph, Scalar a, Scalar b) {
    Scalar high = ZERO;
    for (int place = 0; place < 2; place++) {
        const Scalar digit = place ? with_bits(graph, OP_SHIFT_RIGHT, b, 16)
                                   : with_bits(graph, OP_AND, b, UINT16_MAX);
        const Scalar lower = op2(graph, OP_INT_MULTIPLY, with_bits(graph, OP_AND, a, UINT16_MAX),
                                 digit),
                     upper = op2(graph, OP_INT_MULTIPLY, with_bits(graph, OP_SHIFT_RIGHT, a, 16),
                                 digit);
        const Scalar carry =
            op2(graph, OP_INT_ADD, lower, with_bits(graph, OP_AND, high, UINT16_MAX));
        high = op2(graph, OP_INT_ADD,
                   op2(graph, OP_INT_ADD, upper, with_bits(graph, OP_SHIFT_RIGHT, high, 16)),
                   with_bits(graph, OP_SHIFT_RIGHT, carry, 16));
    }
    return high;
}

// Those whose second result is the carry, or the low bits.
static Scalar lower_extended(Graph *graph, Intrinsic intrinsic, bool is_signed, const Scalar *x,
                             Scalar *second) {
    if (intrinsic == DO_SUBTRACT_BORROW) {
        *second = with_bits(graph, OP_AND, op2(graph, OP_UINT_LESS, x[0], x[1]), 1);
        return op2(graph, OP_INT_SUBTRACT, x[0], x[1]);
    }
    if (intrinsic == DO_ADD_CARRY) {
        const Scalar sum = op2(graph, OP_INT_ADD, x[0], x[1]);
        *second = with_bits(graph, OP_AND, op2(graph, OP_UINT_LESS, sum, x[0]), 1);
        return sum;
    }
    *second = op2(graph, OP_INT_MULTIPLY, x[0], x[1]);
    Scalar high = high_product(graph, x[0], x[1]);
    for (int side = 0; side < 2 && is_signed; side++)
        high = op2(graph, OP_INT_SUBTRACT, high,
                   logical_and(graph, op2(graph, OP_INT_LESS, x[1 - side], ZERO), x[side]));
    return high;
}

Scalar lower_integer(Graph *graph, Intrinsic intrinsic, TypeKind kind, const Scalar *x,
                     Scalar *second) {
    const bool is_signed = kind == TYPE_INT;
    const Opcode divide = is_signed ? OP_INT_DIVIDE : OP_UINT_DIVIDE;
    switch (intrinsic) {
    case DO_NEGATE:
        return op2(graph, OP_INT_SUBTRACT, ZERO, x[0]);
    case DO_ADD:
        return op2(graph, OP_INT_ADD, x[0], x[1]);
    case DO_SUBTRACT:
        return op2(graph, OP_INT_SUBTRACT, x[0], x[1]);
    case DO_MULTIPLY:
        return op2(graph, OP_INT_MULTIPLY, x[0], x[1]);
    case DO_DIVIDE:
        return op2(graph, divide, x[0], x[1]);
    case DO_REMAINDER: // GLSL leaves negative numbers open; OpenGL's drivers do as C does
        return op2(graph, OP_INT_SUBTRACT, x[0],
                   op2(graph, OP_INT_MULTIPLY, x[1], op2(graph, divide, x[0], x[1])));
    case DO_EQUAL:
        return kind == TYPE_BOOL ? logical_not(graph, op2(graph, OP_XOR, x[0], x[1]))
                                 : op2(graph, OP_INT_EQUAL, x[0], x[1]);
    case DO_UNEQUAL:
        return logical_not(graph, lower_integer(graph, DO_EQUAL, kind, x, second));
    case DO_LESS:
    case DO_GREATER:
    case DO_LESS_EQUAL:
    case DO_GREATER_EQUAL:
    case DO_ABS:
    case DO_SIGN:
    case DO_MIN:
    case DO_MAX:
    case DO_CLAMP:
        return lower_ordering(graph, intrinsic, is_signed, x);
    case DO_ADD_CARRY:
    case DO_SUBTRACT_BORROW:
    case DO_MULTIPLY_EXTENDED:
        return lower_extended(graph, intrinsic, is_signed, x, second);
    default:
        return lower_bits(graph, intrinsic, is_signed, x);
    }
}

Scalar lower_conversion(Graph *graph, Scalar x, TypeKind from, TypeKind to) {
    if (from == to)
        return x;
    if (to == TYPE_BOOL)
        return logical_not(graph,
                           op2(graph, from == TYPE_FLOAT ? OP_EQUAL : OP_INT_EQUAL, x, ZERO));
    if (from == TYPE_BOOL)
        return logical_and(graph, x, to == TYPE_FLOAT ? one(graph) : of_bits(graph, 1));
    if (from == TYPE_FLOAT)
        return op1(graph, to == TYPE_INT ? OP_TO_INT : OP_TO_UINT, x);
    return to == TYPE_FLOAT ? op1(graph, from == TYPE_INT ? OP_FROM_INT : OP_FROM_UINT, x) : x;
}
