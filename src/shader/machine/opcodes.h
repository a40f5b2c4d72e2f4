// The operations of a graph and of a program, and all that the compiler knows of each.
#pragma once

#include <stdbool.h>

typedef enum OpcodeClass {
    CLASS_ARITHMETIC, // gives each lane a number from its own arguments: see operations.h
    CLASS_GATHER,     // reads other lanes, or other registers
    CLASS_TEXTURE,
    CLASS_FLOW,
    // These two are only in a graph, and become no command.
    CLASS_LEAF,
    CLASS_MARKER,
} OpcodeClass;

typedef enum OpcodeResult {
    GIVES_NOTHING,
    GIVES_NUMBER,
    GIVES_CONDITION,
    GIVES_AS_ARGUMENTS, // a condition, if its last two arguments are such
} OpcodeResult;

// How flat_proof.c bounds a result over a block.
typedef enum RangeRule {
    RANGE_NONE,
    RANGE_INTERVAL,  // range_after gives its range, from those of its arguments
    RANGE_ENDS,      // bits_after gives its bits, if both ends of those ranges agree on them
    RANGE_BITS,      // it is known if the bits of its arguments are
    RANGE_ARGUMENTS, // it has the bounds of the argument that it passes on
} RangeRule;

// A cost is in additions, roughly. What the names do not tell:
//   DDX, DDY  the difference to the right and down, within squares of 2×2 pixels
//   PICK      from the list `extra`, by an index
//   LOOK_UP   the values of a cell, in the table `extra`: it gives the last
//   SAMPLE    a sampler, u, v and a level, in the way `extra`
//   CHANNEL   `extra`, of the sample just taken; or a further register, which a look-up has filled
//   SKIP      jumps ahead if the condition holds in no lane
//   LOOP      opens the loop `extra`
//   REPEAT    goes back to there if the condition holds in any lane
//   NATIVE    calls the native code at `extra`; only in a NativeCode
//   PHI       has its first argument when the loop `extra` opens, and its second after each turn
//   END       of what the skip `extra` passes over
// clang-format off
#define EACH_OPCODE(X) \
    /* name,    arity, class,      result,    cost, range rule */ \
    X(COPY,         1, ARITHMETIC, NUMBER,       1, ARGUMENTS) \
    X(SMOOTHSTEP,   1, ARITHMETIC, NUMBER,       1, INTERVAL) \
    X(FLOOR,        1, ARITHMETIC, NUMBER,       1, INTERVAL) \
    X(FRACT,        1, ARITHMETIC, NUMBER,       1, INTERVAL) \
    X(ROUND,        1, ARITHMETIC, NUMBER,       1, INTERVAL) \
    X(SQRT,         1, ARITHMETIC, NUMBER,       4, INTERVAL) \
    X(SIN,          1, ARITHMETIC, NUMBER,       8, INTERVAL) \
    X(COS,          1, ARITHMETIC, NUMBER,       8, INTERVAL) \
    X(EXP2,         1, ARITHMETIC, NUMBER,       4, INTERVAL) \
    X(LOG2,         1, ARITHMETIC, NUMBER,       4, INTERVAL) \
    X(TO_INT,       1, ARITHMETIC, NUMBER,       1, ENDS) \
    X(TO_UINT,      1, ARITHMETIC, NUMBER,       1, BITS) \
    X(FROM_INT,     1, ARITHMETIC, NUMBER,       1, BITS) \
    X(FROM_UINT,    1, ARITHMETIC, NUMBER,       1, BITS) \
    X(BITS_OF,      1, ARITHMETIC, NUMBER,       1, BITS) \
    X(COUNT_BITS,   1, ARITHMETIC, NUMBER,       1, BITS) \
    X(TO_HALF,      1, ARITHMETIC, NUMBER,       1, BITS) \
    X(FROM_HALF,    1, ARITHMETIC, NUMBER,       1, BITS) \
    X(ADD,          2, ARITHMETIC, NUMBER,       1, INTERVAL) \
    X(SUBTRACT,     2, ARITHMETIC, NUMBER,       1, INTERVAL) \
    X(MULTIPLY,     2, ARITHMETIC, NUMBER,       1, INTERVAL) \
    X(DIVIDE,       2, ARITHMETIC, NUMBER,       1, INTERVAL) \
    X(MIN,          2, ARITHMETIC, NUMBER,       1, INTERVAL) \
    X(MAX,          2, ARITHMETIC, NUMBER,       1, INTERVAL) \
    X(ATAN2,        2, ARITHMETIC, NUMBER,       4, INTERVAL) \
    X(LESS,         2, ARITHMETIC, CONDITION,    1, ENDS) \
    X(LESS_EQUAL,   2, ARITHMETIC, CONDITION,    1, ENDS) \
    X(EQUAL,        2, ARITHMETIC, CONDITION,    1, ENDS) \
    X(AND,          2, ARITHMETIC, AS_ARGUMENTS, 1, BITS) \
    X(OR,           2, ARITHMETIC, AS_ARGUMENTS, 1, BITS) \
    X(XOR,          2, ARITHMETIC, AS_ARGUMENTS, 1, BITS) \
    X(INT_ADD,      2, ARITHMETIC, NUMBER,       1, BITS) \
    X(INT_SUBTRACT, 2, ARITHMETIC, NUMBER,       1, BITS) \
    X(INT_MULTIPLY, 2, ARITHMETIC, NUMBER,       1, BITS) \
    X(INT_DIVIDE,   2, ARITHMETIC, NUMBER,       4, BITS) \
    X(UINT_DIVIDE,  2, ARITHMETIC, NUMBER,       4, BITS) \
    X(SHIFT_LEFT,   2, ARITHMETIC, NUMBER,       1, BITS) \
    X(SHIFT_RIGHT,  2, ARITHMETIC, NUMBER,       1, BITS) \
    X(SHIFT_SIGNED, 2, ARITHMETIC, NUMBER,       1, BITS) \
    X(INT_LESS,     2, ARITHMETIC, CONDITION,    1, BITS) \
    X(UINT_LESS,    2, ARITHMETIC, CONDITION,    1, BITS) \
    X(INT_EQUAL,    2, ARITHMETIC, CONDITION,    1, BITS) \
    X(SELECT,       3, ARITHMETIC, AS_ARGUMENTS, 1, ARGUMENTS) \
    X(MULTIPLY_ADD, 3, ARITHMETIC, NUMBER,       1, INTERVAL) \
    X(CLAMP,        3, ARITHMETIC, NUMBER,       1, INTERVAL) \
    X(MIX,          3, ARITHMETIC, NUMBER,       1, INTERVAL) \
    X(DDX,          1, GATHER,     NUMBER,       1, INTERVAL) \
    X(DDY,          1, GATHER,     NUMBER,       1, INTERVAL) \
    X(PICK,         1, GATHER,     NUMBER,       1, NONE) \
    X(LOOK_UP,      2, GATHER,     NUMBER,       8, NONE) \
    X(SAMPLE,       4, TEXTURE,    NOTHING,      8, NONE) \
    X(CHANNEL,      1, TEXTURE,    NUMBER,       1, INTERVAL) \
    X(SKIP,         1, FLOW,       NOTHING,      1, NONE) \
    X(LOOP,         0, FLOW,       NOTHING,      8, NONE) \
    X(REPEAT,       1, FLOW,       NOTHING,      1, NONE) \
    X(NATIVE,       0, GATHER,     NOTHING,      1, NONE) \
    X(CONSTANT,     0, LEAF,       NUMBER,       1, NONE) \
    X(UNIFORM,      0, LEAF,       NUMBER,       1, NONE) \
    X(INPUT,        0, LEAF,       NUMBER,       1, NONE) \
    X(PHI,          2, MARKER,     NUMBER,       1, NONE) \
    X(END,          0, MARKER,     NOTHING,      1, NONE)
// clang-format on

#define OPCODE_NAME(name, ...) OP_##name,
typedef enum Opcode { EACH_OPCODE(OPCODE_NAME) OPCODE_COUNT } Opcode;

typedef struct OpcodeInfo {
    const char *name;
    int arity;
    OpcodeClass kind;
    OpcodeResult result;
    int cost;
    RangeRule range_rule;
} OpcodeInfo;

extern const OpcodeInfo OPCODES[OPCODE_COUNT];

static inline bool is_arithmetic(Opcode opcode) {
    return OPCODES[opcode].kind == CLASS_ARITHMETIC;
}
static inline bool is_flow(Opcode opcode) {
    return OPCODES[opcode].kind == CLASS_FLOW;
}
