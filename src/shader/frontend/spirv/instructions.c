#include "shader/frontend/spirv/lowering.h"
#include "shader/graph/arithmetic.h"

#include <math.h>

enum { RESULT = 2, FIRST_OPERAND };

// Those that are one term of the same arguments, or of the two swapped, or that term's denial.
static const struct {
    SpvOp spirv;
    Opcode opcode;
    bool swaps, inverts;
} PLAIN[] = {
#define AS(spirv, opcode)                                                                          \
    { SpvOp##spirv, OP_##opcode, false, false }
#define SWAPPED(spirv, opcode)                                                                     \
    { SpvOp##spirv, OP_##opcode, true, false }
#define INVERTED(spirv, opcode)                                                                    \
    { SpvOp##spirv, OP_##opcode, false, true }
#define SWAPPED_AND_INVERTED(spirv, opcode)                                                        \
    { SpvOp##spirv, OP_##opcode, true, true }
    AS(FAdd, ADD),
    AS(FSub, SUBTRACT),
    AS(FMul, MULTIPLY),
    AS(FDiv, DIVIDE),
    AS(VectorTimesScalar, MULTIPLY),
    AS(MatrixTimesScalar, MULTIPLY),
    AS(IAdd, INT_ADD),
    AS(ISub, INT_SUBTRACT),
    AS(IMul, INT_MULTIPLY),
    SWAPPED(SNegate, INT_SUBTRACT),
    AS(SDiv, INT_DIVIDE),
    AS(UDiv, UINT_DIVIDE),
    AS(ShiftLeftLogical, SHIFT_LEFT),
    AS(ShiftRightLogical, SHIFT_RIGHT),
    AS(ShiftRightArithmetic, SHIFT_SIGNED),
    AS(BitwiseAnd, AND),
    AS(BitwiseOr, OR),
    AS(BitwiseXor, XOR),
    INVERTED(Not, OR),
    AS(BitCount, COUNT_BITS),
    AS(LogicalAnd, AND),
    AS(LogicalOr, OR),
    AS(LogicalNotEqual, XOR),
    INVERTED(LogicalEqual, XOR),
    INVERTED(LogicalNot, OR),
    AS(Select, SELECT),
    AS(FOrdEqual, EQUAL),
    INVERTED(FUnordNotEqual, EQUAL),
    INVERTED(FOrdNotEqual, EQUAL),
    AS(FOrdLessThan, LESS),
    SWAPPED(FOrdGreaterThan, LESS),
    AS(FOrdLessThanEqual, LESS_EQUAL),
    SWAPPED(FOrdGreaterThanEqual, LESS_EQUAL),
    AS(IEqual, INT_EQUAL),
    INVERTED(INotEqual, INT_EQUAL),
    AS(SLessThan, INT_LESS),
    SWAPPED(SGreaterThan, INT_LESS),
    INVERTED(SGreaterThanEqual, INT_LESS),
    SWAPPED_AND_INVERTED(SLessThanEqual, INT_LESS),
    AS(ULessThan, UINT_LESS),
    SWAPPED(UGreaterThan, UINT_LESS),
    INVERTED(UGreaterThanEqual, UINT_LESS),
    SWAPPED_AND_INVERTED(ULessThanEqual, UINT_LESS),
    AS(ConvertFToS, TO_INT),
    AS(ConvertFToU, TO_UINT),
    AS(ConvertSToF, FROM_INT),
    AS(ConvertUToF, FROM_UINT),
};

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

static Scalar lower_bit_field(Graph *graph, SpvOp opcode, const Scalar *x) {
    if (opcode == SpvOpBitFieldInsert)
        return spliced(graph, op2(graph, OP_SHIFT_LEFT, low_bits(graph, x[3]), x[2]),
                       op2(graph, OP_SHIFT_LEFT, x[1], x[2]), x[0]);
    const Scalar field =
        logical_and(graph, op2(graph, OP_SHIFT_RIGHT, x[0], x[1]), low_bits(graph, x[2]));
    const Scalar spare = op2(graph, OP_INT_SUBTRACT, of_bits(graph, 32), x[2]);
    return opcode == SpvOpBitFieldUExtract
               ? field
               : op2(graph, OP_SHIFT_SIGNED, op2(graph, OP_SHIFT_LEFT, field, spare), spare);
}

static Scalar lower_derivative(const Lowering *lowering, SpvOp opcode, Scalar x) {
    Graph *graph = lowering->graph;
    const int which = (int)(opcode - SpvOpDPdx) % 3; // then the same three, fine and coarse
    if (lowering->runs_vertex_function)
        refuse_line(lowering->compilation, graph->line, "take it in fragment()",
                    "vertex() has no derivatives");
    if (which == 0)
        return op1(graph, OP_DDX, x);
    const Scalar down = op1(graph, OP_DDY, x);
    return which == 1 ? lowering->has_y_up ? negated(graph, down) : down
                      : plus(graph, absolute(graph, op1(graph, OP_DDX, x)), absolute(graph, down));
}

// One number of a result whose numbers each depend on the like ones of the operands.
static Scalar lower_part(const Lowering *lowering, Spirv code, const Scalar *x) {
    Graph *graph = lowering->graph;
    const SpvOp opcode = spirv_opcode(code);
    for (int i = 0; i < COUNT_OF(PLAIN); i++) {
        if (PLAIN[i].spirv == opcode) {
            const Scalar term =
                op3(graph, PLAIN[i].opcode, x[PLAIN[i].swaps], x[!PLAIN[i].swaps], x[2]);
            return PLAIN[i].inverts ? logical_not(graph, term) : term;
        }
    }
    if (opcode >= SpvOpDPdx && opcode <= SpvOpFwidthCoarse)
        return lower_derivative(lowering, opcode, x[0]);
    const ShaderType *from = type_of_id(lowering, code[FIRST_OPERAND]);
    switch (opcode) {
    case SpvOpFNegate:
        return negated(graph, x[0]);
    case SpvOpFMod:
        return minus(graph, x[0],
                     times(graph, x[1], op1(graph, OP_FLOOR, divided(graph, x[0], x[1]))));
    case SpvOpSMod: // GLSL leaves negative numbers open; OpenGL's drivers do as C does
    case SpvOpUMod:
        return op2(
            graph, OP_INT_SUBTRACT, x[0],
            op2(graph, OP_INT_MULTIPLY, x[1],
                op2(graph, opcode == SpvOpUMod ? OP_UINT_DIVIDE : OP_INT_DIVIDE, x[0], x[1])));
    case SpvOpBitcast:
        return (from->item ? from->item : from)->kind == TYPE_FLOAT ? op1(graph, OP_BITS_OF, x[0])
                                                                    : x[0];
    case SpvOpIsNan:
        return logical_not(graph, op2(graph, OP_EQUAL, x[0], x[0]));
    case SpvOpIsInf:
        return op2(graph, OP_EQUAL, absolute(graph, x[0]), of_float(graph, INFINITY));
    case SpvOpBitReverse:
        return reversed_bits(graph, x[0]);
    case SpvOpBitFieldInsert:
    case SpvOpBitFieldSExtract:
    case SpvOpBitFieldUExtract:
        return lower_bit_field(graph, opcode, x);
    default:
        refuse_instruction(lowering);
    }
}

static void lower_by_parts(const Lowering *lowering, Spirv code, Scalar *result, int size) {
    const int count = spirv_length(code) - FIRST_OPERAND;
    if (count < 1 || count > MAX_ARGUMENTS)
        refuse_instruction(lowering);
    for (int part = 0; part < size; part++) {
        Scalar x[MAX_ARGUMENTS] = {ZERO};
        for (int i = 0; i < count; i++) {
            const uint32_t id = code[FIRST_OPERAND + i];
            if (id >= lowering->module->id_count || !scalars_of(lowering, id))
                refuse_instruction(lowering);
            x[i] = scalars_of(lowering, id)[part < size_of_id(lowering, id) ? part : 0];
        }
        result[part] = lower_part(lowering, code, x);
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

// Each gives two vectors: the low bits, and then the carry or the high bits.
static void lower_extended(Graph *graph, SpvOp opcode, const Scalar *a, const Scalar *b, int count,
                           Scalar *result) {
    for (int i = 0; i < count; i++) {
        const Scalar low = result[i] = op2(graph,
                                           opcode == SpvOpIAddCarry    ? OP_INT_ADD
                                           : opcode == SpvOpISubBorrow ? OP_INT_SUBTRACT
                                                                       : OP_INT_MULTIPLY,
                                           a[i], b[i]);
        Scalar high = high_product(graph, a[i], b[i]);
        for (int side = 0; side < 2 && opcode == SpvOpSMulExtended; side++)
            high = op2(graph, OP_INT_SUBTRACT, high,
                       logical_and(graph, op2(graph, OP_INT_LESS, side ? a[i] : b[i], ZERO),
                                   side ? b[i] : a[i]));
        result[count + i] = opcode == SpvOpIAddCarry
                                ? with_bits(graph, OP_AND, op2(graph, OP_UINT_LESS, low, a[i]), 1)
                            : opcode == SpvOpISubBorrow
                                ? with_bits(graph, OP_AND, op2(graph, OP_UINT_LESS, a[i], b[i]), 1)
                                : high;
    }
}

// A matrix is its columns in a row. A vector counts as a column on the right, and a row on the
// left.
static void multiply_matrices(Graph *graph, const Scalar *a, const Scalar *b, int rows, int inner,
                              int size, Scalar *result) {
    for (int i = 0; i < size; i++)
        result[i] = dot(graph, a + i % rows, rows, b + i / rows * inner, inner);
}

// False if the instruction works part by part.
static bool lower_algebra(const Lowering *lowering, Spirv code, Scalar *result, int size) {
    Graph *graph = lowering->graph;
    const SpvOp opcode = spirv_opcode(code);
    const bool has_two = (opcode >= SpvOpVectorTimesMatrix && opcode <= SpvOpSMulExtended);
    if (!has_two && opcode != SpvOpTranspose && opcode != SpvOpAny && opcode != SpvOpAll)
        return false;
    const ShaderType *left = type_of_id(lowering, code[FIRST_OPERAND]);
    const Scalar *a = scalars_of(lowering, code[FIRST_OPERAND]),
                 *b = has_two ? scalars_of(lowering, code[FIRST_OPERAND + 1]) : a;
    if (opcode == SpvOpTranspose) {
        for (int i = 0; i < size; i++)
            result[i] = a[i % left->count * left->item->size + i / left->count];
    } else if (!has_two) {
        *result = a[0];
        for (int i = 1; i < left->size; i++)
            *result = op2(graph, opcode == SpvOpAny ? OP_OR : OP_AND, *result, a[i]);
    } else if (opcode == SpvOpOuterProduct) {
        multiply_matrices(graph, a, b, left->size, 1, size, result);
    } else if (opcode <= SpvOpDot) {
        multiply_matrices(graph, a, b, left->item->size, left->count, size, result);
    } else {
        lower_extended(graph, opcode, a, b, left->size, result);
    }
    return true;
}

static int literal_offset(const ShaderType *type, Spirv indices, Spirv end) {
    int offset = 0;
    for (; indices < end; indices++)
        type = type_part(type, (int)*indices, &offset);
    return offset;
}

// False if the instruction does more than to move numbers about.
static bool lower_composite(const Lowering *lowering, Spirv code, Scalar *result, int size) {
    Graph *graph = lowering->graph;
    const Spirv operands = code + FIRST_OPERAND, end = spirv_next(code);
    switch (spirv_opcode(code)) {
    case SpvOpConstantComposite:
    case SpvOpCompositeConstruct:
    case SpvOpCopyObject:
    case SpvOpImage:
        for (Spirv id = operands; id < end; result += size_of_id(lowering, *id++))
            memcpy(result, scalars_of(lowering, *id),
                   (size_t)size_of_id(lowering, *id) * sizeof *result);
        return true;
    case SpvOpCompositeExtract:
        memcpy(result,
               scalars_of(lowering, *operands) +
                   literal_offset(type_of_id(lowering, *operands), operands + 1, end),
               (size_t)size * sizeof *result);
        return true;
    case SpvOpCompositeInsert:
        memcpy(result, scalars_of(lowering, operands[1]), (size_t)size * sizeof *result);
        memcpy(result + literal_offset(type_of_id(lowering, operands[1]), operands + 2, end),
               scalars_of(lowering, *operands),
               (size_t)size_of_id(lowering, *operands) * sizeof *result);
        return true;
    case SpvOpVectorShuffle:
        for (int i = 0, first = size_of_id(lowering, *operands); i < size; i++)
            result[i] = (int)operands[2 + i] < first
                            ? scalars_of(lowering, operands[0])[operands[2 + i]]
                            : scalars_of(lowering, operands[1])[(int)operands[2 + i] - first];
        return true;
    case SpvOpVectorExtractDynamic:
        size = size_of_id(lowering, *operands);
        *result = graph_pick(graph, clamped_index(graph, *scalars_of(lowering, operands[1]), size),
                             scalars_of(lowering, *operands), size);
        return true;
    case SpvOpConstant:
        *result = of_bits(graph, *operands);
        return true;
    case SpvOpConstantTrue:
        *result = ALWAYS;
        return true;
    case SpvOpConstantFalse:
    case SpvOpConstantNull:
    case SpvOpUndef:
        return true;
    default:
        return false;
    }
}

static const Scalar *lower_value(Lowering *lowering, Spirv code) {
    const SpvOp opcode = spirv_opcode(code);
    if (spirv_length(code) <= RESULT || code[RESULT] >= lowering->module->id_count ||
        lowering->module->ids[code[RESULT]].code != code)
        refuse_instruction(lowering);
    const ShaderType *type = type_of_id(lowering, code[RESULT]);
    check_type(lowering, type, NULL);
    if (opcode == SpvOpLoad || opcode == SpvOpPhi)
        return load_through(
            lowering, lowering->ids[code[opcode == SpvOpPhi ? RESULT : FIRST_OPERAND]].pointer,
            type->size);
    if (opcode == SpvOpExtInst)
        return lower_function(lowering, code);
    if (opcode >= SpvOpImageSampleImplicitLod && opcode <= SpvOpImageQuerySamples &&
        opcode != SpvOpImage)
        return lower_texture(lowering, code);
    Scalar *result = new_scalars(lowering, type->size);
    if (!lower_composite(lowering, code, result, type->size) &&
        !lower_algebra(lowering, code, result, type->size))
        lower_by_parts(lowering, code, result, type->size);
    return result;
}

void lower_instruction(Lowering *lowering, Spirv code) {
    switch (spirv_opcode(code)) {
    case SpvOpLine:
        lowering->graph->line = (int)code[2];
        break;
    case SpvOpNoLine:
        break;
    case SpvOpVariable: // it exists since its function began
        if (spirv_length(code) > FIRST_OPERAND + 1)
            lowering->variables.items[lowering->ids[code[RESULT]].pointer.variable].scalars =
                scalars_of(lowering, code[FIRST_OPERAND + 1]);
        break;
    case SpvOpStore:
        store_through(lowering, lowering->ids[code[1]].pointer, scalars_of(lowering, code[2]),
                      size_of_id(lowering, code[2]));
        break;
    case SpvOpAccessChain:
        lowering->ids[code[RESULT]].pointer = pointer_into(lowering, code);
        break;
    default: {
        const Scalar *scalars = lower_value(lowering, code);
        lowering->ids[code[RESULT]].scalars = scalars;
    }
    }
}
