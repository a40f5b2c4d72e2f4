// GLSL's built-in functions, from the machine's operations.
#include "base/exact.h"
#include "shader/frontend/spirv/lowering.h"
#include "shader/graph/arithmetic.h"

#include <math.h>
#include <spirv/unified1/GLSL.std.450.h>

enum { RESULT = 2, FUNCTION = 4, FIRST_ARGUMENT };
enum { UNKNOWN = -1 };

#define LN_2 0.693147181f
#define LOG2_E 1.44269504f

static Scalar one(Graph *graph) {
    return of_float(graph, 1);
}
static Scalar less(Graph *graph, Scalar a, Scalar b) {
    return op2(graph, OP_LESS, a, b);
}
static Scalar root(Graph *graph, Scalar x) {
    return op1(graph, OP_SQRT, x);
}
static Scalar exponential(Graph *graph, Scalar x) {
    return op1(graph, OP_EXP2, scaled(graph, x, LOG2_E));
}
static Scalar natural_log(Graph *graph, Scalar x) {
    return scaled(graph, op1(graph, OP_LOG2, x), LN_2);
}
static Scalar with_sign_of(Graph *graph, Scalar size, Scalar x) {
    return select_scalar(graph, less(graph, x, ZERO), negated(graph, size), size);
}
static Scalar truncated(Graph *graph, Scalar x) {
    return with_sign_of(graph, op1(graph, OP_FLOOR, absolute(graph, x)), x);
}
// The other side of a right triangle whose longest is 1.
static Scalar other_side(Graph *graph, Scalar x) {
    return root(graph,
                op2(graph, OP_MAX,
                    times(graph, minus(graph, one(graph), x), plus(graph, one(graph), x)), ZERO));
}

// GPUs' compilers multiply out small whole powers too, and shaders rely on it for a negative base.
static Scalar power(Graph *graph, Scalar base, Scalar exponent) {
    const float highest = 16,
                count = is_constant(graph, exponent) ? constant_float(graph, exponent) : -1;
    if (!(count >= 0 && count <= highest && count == floorf(count))) {
        const Scalar general =
            op1(graph, OP_EXP2, times(graph, op1(graph, OP_LOG2, base), exponent));
        return logical_and(graph,
                           logical_not(graph, logical_and(graph, op2(graph, OP_EQUAL, base, ZERO),
                                                          op2(graph, OP_EQUAL, exponent, ZERO))),
                           general);
    }
    Scalar product = one(graph);
    for (int left = (int)count; left > 0; left /= 2, base = times(graph, base, base))
        product = left % 2 ? times(graph, product, base) : product;
    return product;
}

// Near 0 a formula loses its digits, and the function is x + cubic·x³.
static Scalar unless_small(Graph *graph, Scalar x, float cubic, Scalar formula) {
    const Scalar cube = times(graph, times(graph, x, x), x);
    return select_scalar(graph, less(graph, absolute(graph, x), of_float(graph, 0.04f)),
                         plus(graph, x, scaled(graph, cube, cubic)), formula);
}

// (e^x ± e^-x) / 2
static Scalar hyperbolic(Graph *graph, Opcode sign, Scalar x) {
    return scaled(graph,
                  op2(graph, sign, exponential(graph, x), exponential(graph, negated(graph, x))),
                  0.5f);
}

static Scalar hyperbolic_tangent(Graph *graph, Scalar x) {
    const Scalar saturated = of_float(graph, 10), // it is 1 from here on
        inside = op3(graph, OP_CLAMP, x, negated(graph, saturated), saturated);
    const Scalar growth = exponential(graph, scaled(graph, inside, 2));
    return divided(graph, minus(graph, growth, one(graph)), plus(graph, growth, one(graph)));
}

// log(x + sqrt(x² ± 1)). Where x² might overflow, the root is x itself.
static Scalar inverse_hyperbolic(Graph *graph, Opcode sign, Scalar x) {
    const Scalar side =
        select_scalar(graph, less(graph, of_float(graph, 1e9f), x), x,
                      root(graph, op2(graph, sign, times(graph, x, x), one(graph))));
    return natural_log(graph, plus(graph, x, side));
}

static Scalar inverse_hyperbolic_tangent(Graph *graph, Scalar x) {
    const Scalar ratio = divided(graph, plus(graph, one(graph), x), minus(graph, one(graph), x));
    return scaled(graph, natural_log(graph, ratio), 0.5f);
}

static Scalar lower_transcendental(Graph *graph, uint32_t function, Scalar x, Scalar y) {
    switch (function) {
    case GLSLstd450Sin:
        return op1(graph, OP_SIN, x);
    case GLSLstd450Cos:
        return op1(graph, OP_COS, x);
    case GLSLstd450Tan:
        return divided(graph, op1(graph, OP_SIN, x), op1(graph, OP_COS, x));
    case GLSLstd450Asin:
        return op2(graph, OP_ATAN2, x, other_side(graph, x));
    case GLSLstd450Acos:
        return op2(graph, OP_ATAN2, other_side(graph, x), x);
    case GLSLstd450Atan:
        return op2(graph, OP_ATAN2, x, one(graph));
    case GLSLstd450Atan2:
        return op2(graph, OP_ATAN2, x, y);
    case GLSLstd450Sinh:
        return unless_small(graph, x, 1.0f / 6, hyperbolic(graph, OP_SUBTRACT, x));
    case GLSLstd450Cosh:
        return hyperbolic(graph, OP_ADD, x);
    case GLSLstd450Tanh:
        return unless_small(graph, x, -1.0f / 3, hyperbolic_tangent(graph, x));
    case GLSLstd450Asinh:
        y = inverse_hyperbolic(graph, OP_ADD, absolute(graph, x));
        return unless_small(graph, x, -1.0f / 6, with_sign_of(graph, y, x));
    case GLSLstd450Acosh:
        return inverse_hyperbolic(graph, OP_SUBTRACT, x);
    case GLSLstd450Atanh:
        return unless_small(graph, x, 1.0f / 3, inverse_hyperbolic_tangent(graph, x));
    case GLSLstd450Pow:
        return power(graph, x, y);
    case GLSLstd450Exp:
        return exponential(graph, x);
    case GLSLstd450Log:
        return natural_log(graph, x);
    case GLSLstd450Exp2:
        return op1(graph, OP_EXP2, x);
    case GLSLstd450Log2:
        return op1(graph, OP_LOG2, x);
    case GLSLstd450Sqrt:
        return root(graph, x);
    case GLSLstd450InverseSqrt:
        return divided(graph, one(graph), root(graph, x));
    case GLSLstd450Ldexp:
        return times(graph, x, op1(graph, OP_EXP2, op1(graph, OP_FROM_INT, y)));
    default:
        return UNKNOWN;
    }
}

static Scalar highest_bit(Graph *graph, Scalar x) {
    for (uint32_t shift = 1; shift < 32; shift *= 2)
        x = op2(graph, OP_OR, x, with_bits(graph, OP_SHIFT_RIGHT, x, shift));
    return with_bits(graph, OP_INT_SUBTRACT, op1(graph, OP_COUNT_BITS, x), 1);
}

static Scalar lower_integer(Graph *graph, uint32_t function, Scalar x, Scalar y, Scalar z) {
    const bool is_unsigned =
        function == GLSLstd450UMin || function == GLSLstd450UMax || function == GLSLstd450UClamp;
    const Opcode order = is_unsigned ? OP_UINT_LESS : OP_INT_LESS;
    const Scalar is_negative = op2(graph, OP_INT_LESS, x, ZERO),
                 opposite = op2(graph, OP_INT_SUBTRACT, ZERO, x);
    switch (function) {
    case GLSLstd450SAbs:
        return select_scalar(graph, is_negative, opposite, x);
    case GLSLstd450SSign:
        return op2(graph, OP_INT_SUBTRACT, is_negative, op2(graph, OP_INT_LESS, ZERO, x));
    case GLSLstd450UMin:
    case GLSLstd450SMin:
        return select_scalar(graph, op2(graph, order, y, x), y, x);
    case GLSLstd450UMax:
    case GLSLstd450SMax:
        return select_scalar(graph, op2(graph, order, x, y), y, x);
    case GLSLstd450UClamp:
    case GLSLstd450SClamp:
        x = select_scalar(graph, op2(graph, order, x, y), y, x);
        return select_scalar(graph, op2(graph, order, z, x), z, x);
    case GLSLstd450FindILsb:
        return highest_bit(graph, logical_and(graph, x, opposite));
    case GLSLstd450FindSMsb:
        return highest_bit(graph, op2(graph, OP_XOR, x, is_negative));
    case GLSLstd450FindUMsb:
        return highest_bit(graph, x);
    default:
        return UNKNOWN;
    }
}

static Scalar lower_part(Graph *graph, uint32_t function, Scalar x, Scalar y, Scalar z) {
    switch (function) {
    case GLSLstd450Round:
    case GLSLstd450RoundEven:
        return op1(graph, OP_ROUND, x);
    case GLSLstd450Trunc:
        return truncated(graph, x);
    case GLSLstd450FAbs:
        return absolute(graph, x);
    case GLSLstd450FSign:
        return select_scalar(graph, less(graph, x, ZERO), of_float(graph, -1),
                             logical_and(graph, less(graph, ZERO, x), one(graph)));
    case GLSLstd450Floor:
        return op1(graph, OP_FLOOR, x);
    case GLSLstd450Ceil:
        return negated(graph, op1(graph, OP_FLOOR, negated(graph, x)));
    case GLSLstd450Fract:
        return op1(graph, OP_FRACT, x);
    case GLSLstd450Radians:
        return scaled(graph, x, (float)(PI / 180));
    case GLSLstd450Degrees:
        return scaled(graph, x, (float)(180 / PI));
    case GLSLstd450FMin:
        return op2(graph, OP_MIN, x, y);
    case GLSLstd450FMax:
        return op2(graph, OP_MAX, x, y);
    case GLSLstd450FClamp:
        return op3(graph, OP_CLAMP, x, y, z);
    case GLSLstd450FMix:
        return op3(graph, OP_MIX, x, y, z);
    case GLSLstd450Step:
        return logical_and(graph, op2(graph, OP_LESS_EQUAL, x, y), one(graph));
    case GLSLstd450SmoothStep:
        return op1(graph, OP_SMOOTHSTEP, divided(graph, minus(graph, z, x), minus(graph, y, x)));
    case GLSLstd450Fma:
        return plus(graph, times(graph, x, y), z);
    default:
        break;
    }
    const Scalar result = lower_transcendental(graph, function, x, y);
    return result == UNKNOWN ? lower_integer(graph, function, x, y, z) : result;
}

// The first result of modf or frexp. The other goes to `second`.
static Scalar split_number(Graph *graph, bool is_modf, Scalar x, Scalar *second) {
    const uint32_t exponent_bits = 0x7f800000U, half_exponent = 126; // that of 0.5
    if (is_modf) {
        *second = truncated(graph, x);
        return select_scalar(graph, op2(graph, OP_EQUAL, x, *second), ZERO,
                             minus(graph, x, *second));
    }
    const Scalar bits = op1(graph, OP_BITS_OF, x),
                 exponent = with_bits(graph, OP_AND, bits, exponent_bits);
    const Scalar is_normal = logical_not(graph, op2(graph, OP_INT_EQUAL, exponent, ZERO));
    *second = logical_and(graph, is_normal,
                          with_bits(graph, OP_INT_SUBTRACT,
                                    with_bits(graph, OP_SHIFT_RIGHT, exponent, 23), half_exponent));
    return logical_and(graph, is_normal,
                       with_bits(graph, OP_OR, with_bits(graph, OP_AND, bits, ~exponent_bits),
                                 half_exponent << 23));
}

// Of the matrix without the columns and rows whose bits are set.
static Scalar determinant(Graph *graph, const Scalar *matrix, int side, unsigned columns,
                          unsigned rows) {
    const int column = __builtin_ctz(~columns);
    if (column >= side)
        return one(graph);
    Scalar sum = ZERO;
    for (int row = 0, sign = 1; row < side; row++) {
        if (rows >> row & 1)
            continue;
        const Scalar term =
            times(graph, matrix[column * side + row],
                  determinant(graph, matrix, side, columns | 1U << column, rows | 1U << row));
        sum = sign > 0 ? plus(graph, sum, term) : minus(graph, sum, term);
        sign = -sign;
    }
    return sum;
}

static void invert(Graph *graph, const Scalar *matrix, int side, Scalar *result) {
    const Scalar whole = determinant(graph, matrix, side, 0, 0);
    for (int column = 0; column < side; column++) {
        for (int row = 0; row < side; row++) {
            const Scalar minor = determinant(graph, matrix, side, 1U << row, 1U << column);
            result[column * side + row] =
                divided(graph, (row + column) % 2 ? negated(graph, minor) : minor, whole);
        }
    }
}

static Scalar length_of(Graph *graph, const Scalar *x, int size) {
    return size == 1 ? absolute(graph, *x) : root(graph, dot(graph, x, 1, x, size));
}

static Scalar refracted(Graph *graph, const Scalar *ray, const Scalar *normal, Scalar ratio,
                        int size, int part) {
    const Scalar cosine = dot(graph, normal, 1, ray, size);
    const Scalar k = minus(graph, one(graph),
                           times(graph, times(graph, ratio, ratio),
                                 minus(graph, one(graph), times(graph, cosine, cosine))));
    const Scalar bend = plus(graph, times(graph, ratio, cosine), root(graph, k));
    return select_scalar(
        graph, less(graph, k, ZERO), ZERO,
        minus(graph, times(graph, ratio, ray[part]), times(graph, bend, normal[part])));
}

// One number of a function of whole vectors, whose first argument has `size` numbers.
static Scalar lower_geometry(Graph *graph, uint32_t function, const Scalar *const *x, int size,
                             int i) {
    Scalar gap[4];
    switch (function) {
    case GLSLstd450Length:
        return length_of(graph, x[0], size);
    case GLSLstd450Distance:
        for (int k = 0; k < size; k++)
            gap[k] = minus(graph, x[0][k], x[1][k]);
        return length_of(graph, gap, size);
    case GLSLstd450Cross:
        return minus(graph, times(graph, x[0][(i + 1) % 3], x[1][(i + 2) % 3]),
                     times(graph, x[0][(i + 2) % 3], x[1][(i + 1) % 3]));
    case GLSLstd450Normalize:
        return times(graph, x[0][i], divided(graph, one(graph), length_of(graph, x[0], size)));
    case GLSLstd450FaceForward:
        return select_scalar(graph, less(graph, dot(graph, x[2], 1, x[1], size), ZERO), x[0][i],
                             negated(graph, x[0][i]));
    case GLSLstd450Reflect:
        return minus(graph, x[0][i],
                     times(graph, scaled(graph, dot(graph, x[1], 1, x[0], size), 2), x[1][i]));
    default:
        return refracted(graph, x[0], x[1], *x[2], size, i);
    }
}

// The fields of a packed word, lowest first.
typedef struct Packing {
    uint32_t pack, unpack;
    uint32_t bits;
    float largest; // the field's value for 1, or 0 for a half float
    bool is_signed;
} Packing;

static const Packing PACKINGS[] = {
    {GLSLstd450PackSnorm4x8, GLSLstd450UnpackSnorm4x8, 8, 127, true},
    {GLSLstd450PackUnorm4x8, GLSLstd450UnpackUnorm4x8, 8, 255, false},
    {GLSLstd450PackSnorm2x16, GLSLstd450UnpackSnorm2x16, 16, 32767, true},
    {GLSLstd450PackUnorm2x16, GLSLstd450UnpackUnorm2x16, 16, 65535, false},
    {GLSLstd450PackHalf2x16, GLSLstd450UnpackHalf2x16, 16, 0, false},
};

static void lower_packing(Graph *graph, const Packing *packing, bool packs, const Scalar *x,
                          Scalar *result) {
    const uint32_t bits = packing->bits;
    const Scalar lowest = of_float(graph, packing->is_signed ? -1 : 0),
                 largest = of_float(graph, packing->largest);
    for (uint32_t i = 0; i < 32 / bits; i++) {
        if (packs) {
            const Scalar field =
                largest == ZERO
                    ? op1(graph, OP_TO_HALF, x[i])
                    : op1(graph, OP_TO_INT,
                          op1(graph, OP_ROUND,
                              times(graph, op3(graph, OP_CLAMP, x[i], lowest, one(graph)),
                                    largest)));
            *result = op2(graph, OP_OR, *result,
                          with_bits(graph, OP_SHIFT_LEFT,
                                    with_bits(graph, OP_AND, field, (1U << bits) - 1), i * bits));
            continue;
        }
        const Scalar field =
            with_bits(graph, packing->is_signed ? OP_SHIFT_SIGNED : OP_SHIFT_RIGHT,
                      with_bits(graph, OP_SHIFT_LEFT, *x, 32 - (i + 1) * bits), 32 - bits);
        result[i] = largest == ZERO
                        ? op1(graph, OP_FROM_HALF, field)
                        : op2(graph, OP_MAX,
                              divided(graph, op1(graph, OP_FROM_INT, field), largest), lowest);
    }
}

const Scalar *lower_function(Lowering *lowering, Spirv code) {
    static const Scalar none[4] = {ZERO};
    Graph *graph = lowering->graph;
    const uint32_t function = code[FUNCTION];
    const ShaderType *first = type_of_id(lowering, code[FIRST_ARGUMENT]);
    const int size = size_of_id(lowering, code[RESULT]);
    const Scalar *x[] = {none, none, none};
    for (int i = 0; i < COUNT_OF(x) && FIRST_ARGUMENT + i < spirv_length(code); i++)
        x[i] = scalars_of(lowering, code[FIRST_ARGUMENT + i])
                   ? scalars_of(lowering, code[FIRST_ARGUMENT + i])
                   : none;
    Scalar *result = new_scalars(lowering, 2 * size);
    for (const Packing *packing = PACKINGS; packing < PACKINGS + COUNT_OF(PACKINGS); packing++) {
        if (function == packing->pack || function == packing->unpack) {
            lower_packing(graph, packing, function == packing->pack, x[0], result);
            return result;
        }
    }
    if (function == GLSLstd450Determinant) {
        *result = determinant(graph, x[0], first->count, 0, 0);
    } else if (function == GLSLstd450MatrixInverse) {
        invert(graph, x[0], first->count, result);
    } else if (function == GLSLstd450Modf || function == GLSLstd450ModfStruct ||
               function == GLSLstd450FrexpStruct) {
        for (int i = 0; i < first->size; i++)
            result[i] = split_number(graph, function != GLSLstd450FrexpStruct, x[0][i],
                                     &result[first->size + i]);
        if (function == GLSLstd450Modf)
            store_through(lowering, lowering->ids[code[FIRST_ARGUMENT + 1]].pointer, result + size,
                          size);
    } else {
        const bool is_geometry = function >= GLSLstd450Length && function <= GLSLstd450Refract;
        for (int i = 0; i < size; i++) {
            result[i] = is_geometry ? lower_geometry(graph, function, x, first->size, i)
                                    : lower_part(graph, function, x[0][i], x[1][i], x[2][i]);
            if (result[i] == UNKNOWN)
                refuse_instruction(lowering);
        }
    }
    return result;
}
