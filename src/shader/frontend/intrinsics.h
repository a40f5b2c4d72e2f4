// What the operators and the built-in functions of all dialects do. fold.c works each out on
// constants, and lower/ makes terms of it.
#pragma once

#include <stdbool.h>

// A scalar among vectors stands for each of their numbers.
typedef enum Intrinsic {
    DO_NOTHING,
    // Number by number, as operators:
    DO_CONVERT,
    DO_NEGATE,
    DO_NOT, // this and the next three are on bits, or on bools
    DO_AND,
    DO_OR,
    DO_XOR,
    DO_ADD,
    DO_SUBTRACT,
    DO_MULTIPLY,
    DO_DIVIDE,
    DO_REMAINDER,
    DO_SHIFT_LEFT,
    DO_SHIFT_RIGHT,
    DO_LESS,
    DO_GREATER,
    DO_LESS_EQUAL,
    DO_GREATER_EQUAL,
    DO_EQUAL,
    DO_UNEQUAL,
    // Number by number, as GLSL's functions of these names:
    DO_RADIANS,
    DO_DEGREES,
    DO_SIN,
    DO_COS,
    DO_TAN,
    DO_ASIN,
    DO_ACOS,
    DO_ATAN,
    DO_ATAN2,
    DO_SINH,
    DO_COSH,
    DO_TANH,
    DO_ASINH,
    DO_ACOSH,
    DO_ATANH,
    DO_POW,
    DO_EXP,
    DO_LOG,
    DO_EXP2,
    DO_LOG2,
    DO_SQRT,
    DO_INVERSE_SQRT,
    DO_ABS,
    DO_SIGN,
    DO_FLOOR,
    DO_TRUNC,
    DO_ROUND,
    DO_ROUND_EVEN,
    DO_CEIL,
    DO_FRACT,
    DO_MOD,
    DO_MIN,
    DO_MAX,
    DO_CLAMP,
    DO_MIX,
    DO_MIX_BY_BOOL,
    DO_STEP,
    DO_SMOOTHSTEP,
    DO_IS_NAN,
    DO_IS_INF,
    DO_FMA,
    DO_LDEXP,
    DO_MATRIX_COMP_MULT,
    DO_REINTERPRET, // the same bits, as another kind
    DO_BITFIELD_EXTRACT,
    DO_BITFIELD_INSERT,
    DO_BITFIELD_REVERSE,
    DO_BIT_COUNT,
    DO_FIND_LSB,
    DO_FIND_MSB,
    DO_DDX,
    DO_DDY,
    DO_FWIDTH,
    // Number by number, with a second result:
    DO_MODF,
    DO_FREXP,
    DO_ADD_CARRY,
    DO_SUBTRACT_BORROW,
    DO_MULTIPLY_EXTENDED,
    // On whole values:
    DO_ALL_EQUAL,
    DO_ANY_UNEQUAL,
    DO_ANY,
    DO_ALL,
    DO_PRODUCT, // of matrices; a vector is a row on the left and a column on the right
    DO_OUTER_PRODUCT,
    DO_TRANSPOSE,
    DO_DETERMINANT,
    DO_INVERSE,
    DO_DOT,
    DO_LENGTH,
    DO_DISTANCE,
    DO_CROSS,
    DO_NORMALIZE,
    DO_FACE_FORWARD,
    DO_REFLECT,
    DO_REFRACT,
    DO_PACK_UNORM,
    DO_PACK_SNORM,
    DO_PACK_HALF,
    DO_UNPACK_UNORM,
    DO_UNPACK_SNORM,
    DO_UNPACK_HALF,
    // On a sampler. After the place, the types of the arguments tell what they are.
    DO_SAMPLE,
    DO_SAMPLE_LEVEL,
    DO_FETCH,
    DO_GATHER,
    DO_TEXTURE_SIZE,
    DO_TEXTURE_LOD,
    DO_TEXTURE_LEVELS,
    DO_WITH_STATE, // the sampler itself, noting its SamplerState
    DO_OCCLUDERS,  // Godot's distance field, which is refused
} Intrinsic;

static inline bool is_derivative(Intrinsic intrinsic) {
    return intrinsic == DO_DDX || intrinsic == DO_DDY || intrinsic == DO_FWIDTH;
}

typedef enum Operands {
    TAKES_NUMBERS,
    TAKES_INTEGERS,
    TAKES_SHIFT, // an integer, and a count
    TAKES_SCALARS,
    TAKES_BOOLS,
    TAKES_ANY,
} Operands;

typedef struct Operator {
    const char *sign, *assigning_sign; // such as + and +=; the second may be NULL
    int rank;                          // the highest binds first
    Intrinsic intrinsic;
    Operands takes;
} Operator;

enum { UNARY_RANK = 12 };

// These give NULL for any other sign.
const Operator *binary_operator(const char *sign);
const Operator *assigning_operator(const char *sign);
