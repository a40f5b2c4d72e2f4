// Leaves in a graph only the terms that its outputs need, in the order in which they will run: so
// that most come straight before their one use, and need no register.
#pragma once

#include "shader/graph/graph.h"

// The terms get new indices, and so do the outputs. No output is then uniform.
void schedule(Graph *graph, Scalar *outputs, int output_count);

// The terms that one reads: its arguments, and then a pick's choices.
static inline int operand_count(const Graph *graph, const Term *term) {
    return MAX_ARGUMENTS + (term->opcode == OP_PICK ? graph->lists.items[term->extra] : 0);
}
static inline Scalar operand(const Graph *graph, const Term *term, int index) {
    return index < MAX_ARGUMENTS ? term->arguments[index]
                                 : graph->lists.items[(int)term->extra + 1 + index - MAX_ARGUMENTS];
}

// Whether it becomes a command of its own.
static inline bool is_command(const Term *term) {
    const OpcodeClass kind = OPCODES[term->opcode].kind;
    return !term->is_uniform && kind != CLASS_LEAF && kind != CLASS_MARKER;
}
