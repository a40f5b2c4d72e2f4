// Short names for adding terms.
#pragma once

#include "shader/graph/graph.h"

static inline Scalar plus(Graph *graph, Scalar a, Scalar b) {
    return op2(graph, OP_ADD, a, b);
}
static inline Scalar minus(Graph *graph, Scalar a, Scalar b) {
    return op2(graph, OP_SUBTRACT, a, b);
}
static inline Scalar times(Graph *graph, Scalar a, Scalar b) {
    return op2(graph, OP_MULTIPLY, a, b);
}
static inline Scalar divided(Graph *graph, Scalar a, Scalar b) {
    return op2(graph, OP_DIVIDE, a, b);
}
static inline Scalar one(Graph *graph) {
    return of_float(graph, 1);
}
static inline Scalar less(Graph *graph, Scalar a, Scalar b) {
    return op2(graph, OP_LESS, a, b);
}
static inline Scalar root(Graph *graph, Scalar x) {
    return op1(graph, OP_SQRT, x);
}
static inline Scalar scaled(Graph *graph, Scalar a, float factor) {
    return times(graph, a, of_float(graph, factor));
}
static inline Scalar with_bits(Graph *graph, Opcode opcode, Scalar a, uint32_t bits) {
    return op2(graph, opcode, a, of_bits(graph, bits));
}
static inline Scalar negated(Graph *graph, Scalar a) {
    return with_bits(graph, OP_XOR, a, 1U << 31);
}
static inline Scalar absolute(Graph *graph, Scalar a) {
    return with_bits(graph, OP_AND, a, INT32_MAX);
}
static inline Scalar logical_not(Graph *graph, Scalar condition) {
    return op2(graph, OP_XOR, condition, ALWAYS);
}
static inline Scalar logical_and(Graph *graph, Scalar a, Scalar b) {
    return op2(graph, OP_AND, a, b);
}
static inline Scalar select_scalar(Graph *graph, Scalar condition, Scalar yes, Scalar no) {
    return op3(graph, OP_SELECT, condition, yes, no);
}
// The items of `a` lie `step` apart.
static inline Scalar dot(Graph *graph, const Scalar *a, int step, const Scalar *b, int count) {
    Scalar sum = ZERO;
    for (int i = 0; i < count; i++)
        sum = plus(graph, sum, times(graph, a[i * step], b[i]));
    return sum;
}
