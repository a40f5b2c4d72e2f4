// The few dozen instructions of AVX2 and AVX-512 that native code is made of.
#pragma once

#include "base/buffer.h"

// Each gives a vector from so many. A comparison gives all bits or none in each lane.
// clang-format off
#define EACH_INSTRUCTION(X) \
    /* name,       arity, commutes, prefix, map, opcode, immediate */ \
    X(MOVE,            1, false, NONE, 0F,   0x10, -1) \
    X(ADD,             2, true,  NONE, 0F,   0x58, -1) \
    X(SUBTRACT,        2, false, NONE, 0F,   0x5c, -1) \
    X(MULTIPLY,        2, true,  NONE, 0F,   0x59, -1) \
    X(DIVIDE,          2, false, NONE, 0F,   0x5e, -1) \
    X(MIN,             2, false, NONE, 0F,   0x5d, -1) \
    X(MAX,             2, false, NONE, 0F,   0x5f, -1) \
    X(SQRT,            1, false, NONE, 0F,   0x51, -1) \
    X(ROUND,           1, false, 66,   0F3A, 0x08,  8) \
    X(FLOOR,           1, false, 66,   0F3A, 0x08,  9) \
    X(TRUNCATE,        1, false, F3,   0F,   0x5b, -1) \
    X(FROM_INT,        1, false, NONE, 0F,   0x5b, -1) \
    X(AND,             2, true,  66,   0F,   0xdb, -1) \
    X(OR,              2, true,  66,   0F,   0xeb, -1) \
    X(XOR,             2, true,  66,   0F,   0xef, -1) \
    X(INT_ADD,         2, true,  66,   0F,   0xfe, -1) \
    X(INT_SUBTRACT,    2, false, 66,   0F,   0xfa, -1) \
    X(INT_MULTIPLY,    2, true,  66,   0F38, 0x40, -1) \
    X(SHIFT_LEFT,      2, false, 66,   0F38, 0x47, -1) \
    X(SHIFT_RIGHT,     2, false, 66,   0F38, 0x45, -1) \
    X(SHIFT_SIGNED,    2, false, 66,   0F38, 0x46, -1) \
    X(SELECT,          3, false, 66,   0F3A, 0x4a, -1) \
    /* The rest are comparisons. */ \
    X(EQUAL,           2, true,  NONE, 0F,   0xc2, 0x00) \
    X(LESS,            2, false, NONE, 0F,   0xc2, 0x11) \
    X(LESS_EQUAL,      2, false, NONE, 0F,   0xc2, 0x12) \
    X(GREATER,         2, false, NONE, 0F,   0xc2, 0x1e) \
    X(GREATER_EQUAL,   2, false, NONE, 0F,   0xc2, 0x1d) \
    X(ARE_NUMBERS,     2, true,  NONE, 0F,   0xc2, 0x07) \
    X(INT_EQUAL,       2, true,  66,   0F,   0x76, -1) \
    X(INT_GREATER,     2, false, 66,   0F,   0x66, -1)
// clang-format on

#define INSTRUCTION_NAME(name, ...) X86_##name,
typedef enum Instruction86 { EACH_INSTRUCTION(INSTRUCTION_NAME) INSTRUCTION_COUNT } Instruction86;

int instruction_arity(Instruction86 instruction);
bool instruction_commutes(Instruction86 instruction);

// The last three are memory, from the first three arguments of the function on.
typedef enum Location { IN_VECTOR, IN_LANES, IN_UNIFORMS, IN_CONSTANTS } Location;

// Lanes are a vector's worth of numbers. The other memory gives one number to all lanes.
typedef struct Operand {
    Location location;
    int index; // of the vector register, or of the number
} Operand;

typedef struct Emitter86 {
    Buffer code;
    bool is_wide; // AVX-512
} Emitter86;

static inline int x86_lanes(const Emitter86 *x86) {
    return x86->is_wide ? 16 : 8;
}
// That the caller may use. AVX2 keeps one for numbers that go to all lanes.
static inline int x86_vector_count(const Emitter86 *x86) {
    return x86->is_wide ? 32 : 15;
}

// Only the last argument may be in memory, and none of a select: its condition, yes and no.
void x86_compute(Emitter86 *x86, Instruction86 instruction, int result, const Operand *arguments);
void x86_store(Emitter86 *x86, int vector, int lane);
// Makes a number for all lanes fit to be the last argument of several instructions in a row.
Operand x86_share(Emitter86 *x86, Operand operand);

// A function is a loop over lanes. Gives where it starts, and where its loop does.
size_t x86_begin_function(Emitter86 *x86, size_t *loop);
// Each turn does so many lanes.
void x86_end_function(Emitter86 *x86, size_t loop, int lanes);
