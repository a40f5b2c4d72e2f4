// Arithmetic on numbers and short vectors, as "=…" writes it. It runs on a stack.
#pragma once

#include "scene/values/inexact.h"

enum { VECTOR_SIZE = 4, MAX_STACK = 64 };

// A single number fills all the parts, so that it combines with a vector of any width.
typedef struct Vector {
    double parts[VECTOR_SIZE], error_bounds[VECTOR_SIZE];
} Vector;

// What a name in an expression stands for. track.h defines it.
typedef struct Source Source;

typedef enum Operation {
    PUSH_NUMBER,
    PUSH_SOURCE,
    PICK_PARTS,
    MAKE_RANDOM,
    // The rest work part by part.
    DO_ADD,
    DO_SUBTRACT,
    DO_MULTIPLY,
    DO_DIVIDE,
    DO_NEGATE,
    DO_LESS,
    DO_LESS_EQUAL,
    DO_GREATER,
    DO_GREATER_EQUAL,
    DO_EQUAL,
    DO_NOT_EQUAL,
    DO_AND,
    DO_OR,
    DO_NOT,
    DO_SELECT,
    DO_MIN,
    DO_MAX,
    DO_CLAMP,
    DO_MIX,
    DO_ABS,
    DO_FLOOR,
    DO_CEIL,
    DO_ROUND,
    DO_FRACT,
    DO_MOD,
    DO_SQRT,
    DO_POW,
    DO_SIN,
    DO_COS,
    DO_RADIANS,
    DO_STEP,
    DO_SMOOTHSTEP,
} Operation;

// Replaces the top `arguments` of the stack with one result.
typedef struct Instruction {
    Operation operation;
    int arguments;
    union {
        Inexact number;
        Source *source;
        uint8_t picks[VECTOR_SIZE]; // each is VECTOR_SIZE × an argument's index + one of its parts
    };
    bool is_single; // its result is one number, so the first part stands for all
} Instruction;

typedef struct Expression {
    const Instruction *code;
    int length;
    int width; // of the result
} Expression;

typedef Vector SourceReader(const Source *source, const void *context);

// Every result is finite: what has no value, such as 0 / 0, is 0.
Vector expression_value(const Expression *expression, SourceReader *read, const void *context);
// The source, if the expression is nothing but its name. Otherwise NULL.
Source *expression_alias(const Expression *expression);

static inline Vector vector_of(double number) {
    return (Vector){.parts = {number, number, number, number}};
}
static inline Inexact vector_part(const Vector *vector, int part) {
    return (Inexact){vector->parts[part], vector->error_bounds[part]};
}
static inline void vector_set(Vector *vector, int part, Inexact number) {
    vector->parts[part] = number.value;
    vector->error_bounds[part] = number.error_bound;
}
