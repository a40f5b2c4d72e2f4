#include "base/exact.h"
#include "shader/frontend/lower/numbers.h"
#include "shader/graph/arithmetic.h"

#include <math.h>

#define LN_2 0.693147181f
#define LOG2_E 1.44269504f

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

static Scalar lower_transcendental(Graph *graph, Intrinsic intrinsic, Scalar x, Scalar y) {
    switch (intrinsic) {
    case DO_SIN:
        return op1(graph, OP_SIN, x);
    case DO_COS:
        return op1(graph, OP_COS, x);
    case DO_TAN:
        return divided(graph, op1(graph, OP_SIN, x), op1(graph, OP_COS, x));
    case DO_ASIN:
        return op2(graph, OP_ATAN2, x, other_side(graph, x));
    case DO_ACOS:
        return op2(graph, OP_ATAN2, other_side(graph, x), x);
    case DO_ATAN:
        return op2(graph, OP_ATAN2, x, one(graph));
    case DO_ATAN2:
        return op2(graph, OP_ATAN2, x, y);
    case DO_SINH:
        return unless_small(graph, x, 1.0f / 6, hyperbolic(graph, OP_SUBTRACT, x));
    case DO_COSH:
        return hyperbolic(graph, OP_ADD, x);
    case DO_TANH:
        return unless_small(graph, x, -1.0f / 3, hyperbolic_tangent(graph, x));
    case DO_ASINH:
        y = inverse_hyperbolic(graph, OP_ADD, absolute(graph, x));
        return unless_small(graph, x, -1.0f / 6, with_sign_of(graph, y, x));
    case DO_ACOSH:
        return inverse_hyperbolic(graph, OP_SUBTRACT, x);
    case DO_ATANH:
        return unless_small(graph, x, 1.0f / 3, inverse_hyperbolic_tangent(graph, x));
    case DO_POW:
        return power(graph, x, y);
    case DO_EXP:
        return exponential(graph, x);
    case DO_LOG:
        return natural_log(graph, x);
    case DO_EXP2:
        return op1(graph, OP_EXP2, x);
    case DO_LOG2:
        return op1(graph, OP_LOG2, x);
    case DO_SQRT:
        return root(graph, x);
    case DO_INVERSE_SQRT:
        return divided(graph, one(graph), root(graph, x));
    default: // DO_LDEXP
        return times(graph, x, op1(graph, OP_EXP2, op1(graph, OP_FROM_INT, y)));
    }
}

static Scalar lower_common(Graph *graph, Intrinsic intrinsic, Scalar x, Scalar y, Scalar z) {
    switch (intrinsic) {
    case DO_ROUND:
    case DO_ROUND_EVEN:
        return op1(graph, OP_ROUND, x);
    case DO_TRUNC:
        return truncated(graph, x);
    case DO_ABS:
        return absolute(graph, x);
    case DO_SIGN:
        return select_scalar(graph, less(graph, x, ZERO), of_float(graph, -1),
                             logical_and(graph, less(graph, ZERO, x), one(graph)));
    case DO_FLOOR:
        return op1(graph, OP_FLOOR, x);
    case DO_CEIL:
        return negated(graph, op1(graph, OP_FLOOR, negated(graph, x)));
    case DO_FRACT:
        return op1(graph, OP_FRACT, x);
    case DO_RADIANS:
        return scaled(graph, x, (float)(PI / 180));
    case DO_DEGREES:
        return scaled(graph, x, (float)(180 / PI));
    case DO_MIN:
        return op2(graph, OP_MIN, x, y);
    case DO_MAX:
        return op2(graph, OP_MAX, x, y);
    case DO_CLAMP:
        return op3(graph, OP_CLAMP, x, y, z);
    case DO_MIX:
        return op3(graph, OP_MIX, x, y, z);
    case DO_STEP:
        return logical_and(graph, op2(graph, OP_LESS_EQUAL, x, y), one(graph));
    case DO_SMOOTHSTEP:
        return op1(graph, OP_SMOOTHSTEP, divided(graph, minus(graph, z, x), minus(graph, y, x)));
    case DO_FMA:
        return plus(graph, times(graph, x, y), z);
    default:
        return lower_transcendental(graph, intrinsic, x, y);
    }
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

Scalar lower_float(Graph *graph, Intrinsic intrinsic, const Scalar *x, Scalar *second) {
    switch (intrinsic) {
    case DO_NEGATE:
        return negated(graph, x[0]);
    case DO_ADD:
        return plus(graph, x[0], x[1]);
    case DO_SUBTRACT:
        return minus(graph, x[0], x[1]);
    case DO_MULTIPLY:
    case DO_MATRIX_COMP_MULT:
        return times(graph, x[0], x[1]);
    case DO_DIVIDE:
        return divided(graph, x[0], x[1]);
    case DO_MOD:
        return minus(graph, x[0],
                     times(graph, x[1], op1(graph, OP_FLOOR, divided(graph, x[0], x[1]))));
    case DO_REMAINDER:
        return minus(graph, x[0], times(graph, x[1], truncated(graph, divided(graph, x[0], x[1]))));
    case DO_LESS:
        return less(graph, x[0], x[1]);
    case DO_GREATER:
        return less(graph, x[1], x[0]);
    case DO_LESS_EQUAL:
        return op2(graph, OP_LESS_EQUAL, x[0], x[1]);
    case DO_GREATER_EQUAL:
        return op2(graph, OP_LESS_EQUAL, x[1], x[0]);
    case DO_EQUAL:
        return op2(graph, OP_EQUAL, x[0], x[1]);
    case DO_UNEQUAL:
        return logical_not(graph, op2(graph, OP_EQUAL, x[0], x[1]));
    case DO_IS_NAN:
        return logical_not(graph, op2(graph, OP_EQUAL, x[0], x[0]));
    case DO_IS_INF:
        return op2(graph, OP_EQUAL, absolute(graph, x[0]), of_float(graph, INFINITY));
    case DO_REINTERPRET:
        return op1(graph, OP_BITS_OF, x[0]);
    case DO_MODF:
    case DO_FREXP:
        return split_number(graph, intrinsic == DO_MODF, x[0], second);
    default:
        return lower_common(graph, intrinsic, x[0], x[1], x[2]);
    }
}
