// A stage while it is compiled: terms that each give one number from earlier terms. Adding one
// works out constants, and finds a term that is there already.
//
// What depends on no pixel is uniform, and holds everywhere. Any other term holds only within the
// region that it was added in, since a run may skip that.
#pragma once

#include "base/trie.h"
#include "shader/compilation.h"
#include "shader/machine/program.h"

// The index of a term.
typedef int Scalar;

// The first two terms: no bits set, which is 0 of any type, and all.
enum { ZERO, ALWAYS, NEVER = ZERO };

typedef struct Term {
    Opcode opcode;
    Scalar arguments[MAX_ARGUMENTS]; // ZERO where it has none
    uint32_t extra;                  // a constant's bits; a uniform's or an input's index
    int region;
    bool is_uniform;
    bool is_abandoned; // with an attempt that did not work out
} Term;

// Zero it, then start it.
typedef struct Graph {
    Compilation *compilation;
    ARRAY_OF(Term) terms;
    ARRAY_OF(bool) open_regions;
    ARRAY_OF(Scalar) lists; // for picks: a length, and then the terms
    // A hash table of terms, each plus 1. Its room is a power of two, of which half stays free.
    int *known, known_count, known_room;
    Trie *known_lists;
    int region; // that terms are added in
    int line;   // of the listing, for errors
    int64_t work;
    bool is_strict; // so that x·0 is not taken for 0
} Graph;

void graph_start(Graph *graph, Compilation *compilation);
// Counts towards the limit on what inlining and unrolling may make of a shader.
void graph_spend(Graph *graph, int work);

Scalar graph_add(Graph *graph, Term term);
// Adds a term as it is, even if there is one like it.
Scalar graph_append(Graph *graph, Term term);
// The index must lie within the choices.
Scalar graph_pick(Graph *graph, Scalar index, const Scalar *choices, int count);
// Returns the region that was open, which closing needs.
int graph_open(Graph *graph);
void graph_close(Graph *graph, int outer);

Scalar of_bits(Graph *graph, uint32_t bits);
Scalar of_float(Graph *graph, float number);

static inline Term *term_at(const Graph *graph, Scalar scalar) {
    return &graph->terms.items[scalar];
}
static inline bool is_constant(const Graph *graph, Scalar scalar) {
    return term_at(graph, scalar)->opcode == OP_CONSTANT;
}
float constant_float(const Graph *graph, Scalar scalar);
// As an unsigned integer, as far as its own term shows.
uint32_t greatest_bits(const Graph *graph, Scalar scalar);

static inline Scalar op3(Graph *graph, Opcode opcode, Scalar a, Scalar b, Scalar c) {
    return graph_add(graph, (Term){opcode, .arguments = {a, b, c}});
}
static inline Scalar op2(Graph *graph, Opcode opcode, Scalar a, Scalar b) {
    return op3(graph, opcode, a, b, ZERO);
}
static inline Scalar op1(Graph *graph, Opcode opcode, Scalar a) {
    return op3(graph, opcode, a, ZERO, ZERO);
}
