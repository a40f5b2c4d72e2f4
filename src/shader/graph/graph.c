#include "shader/graph/graph.h"

#include "base/hash.h"
#include "base/limit.h"

#include <string.h>

enum { NO_SIMPLER = -1 };
static const uint32_t FLOAT_ONE = 0x3f800000U;

void graph_start(Graph *graph, Compilation *compilation) {
    graph->compilation = compilation;
    graph_open(graph);
    of_bits(graph, 0);
    of_bits(graph, UINT32_MAX);
}

void graph_spend(Graph *graph, int work) {
    graph->work += work;
    if (graph->work > MAX_SHADER_WORK)
        refuse_line(graph->compilation, graph->line,
                    "call large functions from fewer places, or from a loop; use smaller arrays",
                    "with its calls inlined, the shader is over the limit of %d operations",
                    MAX_SHADER_WORK);
}

int graph_open(Graph *graph) {
    const int outer = graph->region;
    graph->region = graph->open_regions.count;
    PUSH(graph->compilation, graph->open_regions, true);
    return outer;
}

void graph_close(Graph *graph, int outer) {
    graph->open_regions.items[graph->region] = false;
    graph->region = outer;
}

Scalar graph_append(Graph *graph, Term term) {
    graph_spend(graph, 1);
    term.region = term.is_uniform ? 0 : graph->region;
    PUSH(graph->compilation, graph->terms, term);
    return graph->terms.count - 1;
}

static bool are_alike(const Term *a, const Term *b) {
    return a->opcode == b->opcode && a->extra == b->extra &&
           memcmp(a->arguments, b->arguments, sizeof a->arguments) == 0;
}

// Where the table has a term like this one, or else a free place for it.
static int *known_place(const Graph *graph, const Term *term) {
    uint32_t key[2 + MAX_ARGUMENTS] = {term->opcode, term->extra};
    memcpy(key + 2, term->arguments, sizeof term->arguments);
    for (uint64_t place = hash_bytes(0, key, sizeof key);; place++) {
        int *after = &graph->known[place & (uint64_t)(graph->known_room - 1)];
        if (*after == 0 || are_alike(term_at(graph, *after - 1), term))
            return after;
    }
}

static void grow_known(Graph *graph) {
    enum { FIRST_ROOM = 256 };
    const int *old = graph->known, old_room = graph->known_room;
    graph->known_room = max_int(2 * old_room, FIRST_ROOM);
    graph->known = work_alloc(graph->compilation, (size_t)graph->known_room, sizeof *old);
    for (int i = 0; i < old_room; i++)
        if (old[i] != 0)
            *known_place(graph, term_at(graph, old[i] - 1)) = old[i];
}

static Scalar find_or_append(Graph *graph, Term term) {
    if (2 * graph->known_count >= graph->known_room)
        grow_known(graph);
    int *after = known_place(graph, &term);
    graph->known_count += *after == 0;
    if (*after == 0 || !graph->open_regions.items[term_at(graph, *after - 1)->region])
        *after = graph_append(graph, term) + 1;
    return *after - 1;
}

Scalar of_bits(Graph *graph, uint32_t bits) {
    return find_or_append(graph, (Term){OP_CONSTANT, .extra = bits, .is_uniform = true});
}

Scalar of_float(Graph *graph, float number) {
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return of_bits(graph, bits);
}

float constant_float(const Graph *graph, Scalar scalar) {
    float number = 0;
    memcpy(&number, &term_at(graph, scalar)->extra, sizeof number);
    return number;
}

static bool has_bits(const Graph *graph, Scalar scalar, uint32_t bits) {
    return is_constant(graph, scalar) && term_at(graph, scalar)->extra == bits;
}

// The operand of a logical not, or NO_SIMPLER.
static Scalar operand_of_not(const Graph *graph, Scalar condition) {
    const Term *term = term_at(graph, condition);
    return term->opcode == OP_XOR && term->arguments[1] == ALWAYS ? term->arguments[0] : NO_SIMPLER;
}

// A positive power of two, of no extreme size.
static bool has_exact_inverse(const Graph *graph, Scalar scalar) {
    const uint32_t mantissa = 0x7fffffU;
    return is_constant(graph, scalar) && (term_at(graph, scalar)->extra & mantissa) == 0 &&
           constant_float(graph, scalar) > 0x1p-100f && constant_float(graph, scalar) < 0x1p100f;
}

uint32_t greatest_bits(const Graph *graph, Scalar scalar) {
    const Term *term = term_at(graph, scalar), *second = term_at(graph, term->arguments[1]);
    return second->opcode != OP_CONSTANT    ? UINT32_MAX
           : term->opcode == OP_SHIFT_RIGHT ? UINT32_MAX >> second->extra % 32
           : term->opcode == OP_AND         ? second->extra
                                            : UINT32_MAX;
}

// As GPUs' compilers do, this takes x·0 for 0 even if x is no number.
static Scalar simplify(Graph *graph, Opcode opcode, Scalar a, Scalar b, Scalar c) {
    switch (opcode) {
    case OP_SELECT:
        if (a == ALWAYS || a == NEVER || b == c)
            return a == NEVER ? c : b;
        if (operand_of_not(graph, a) != NO_SIMPLER)
            return op3(graph, OP_SELECT, operand_of_not(graph, a), c, b);
        return c == ZERO     ? op2(graph, OP_AND, a, b)
               : b == ALWAYS ? op2(graph, OP_OR, a, c)
                             : NO_SIMPLER;
    case OP_AND:
        return a == NEVER || b == NEVER ? NEVER
               : a == ALWAYS            ? b
               : b == ALWAYS || a == b  ? a
                                        : NO_SIMPLER;
    case OP_OR:
        return a == ALWAYS || b == ALWAYS ? ALWAYS
               : a == NEVER               ? b
               : b == NEVER || a == b     ? a
                                          : NO_SIMPLER;
    case OP_XOR:
        return b == ALWAYS ? operand_of_not(graph, a) : NO_SIMPLER;
    case OP_MULTIPLY:
        return (a == ZERO || b == ZERO) && !graph->is_strict ? ZERO
               : has_bits(graph, a, FLOAT_ONE)               ? b
               : has_bits(graph, b, FLOAT_ONE)               ? a
                                                             : NO_SIMPLER;
    case OP_DIVIDE:
        return has_exact_inverse(graph, b)
                   ? op2(graph, OP_MULTIPLY, a, of_float(graph, 1 / constant_float(graph, b)))
                   : NO_SIMPLER;
    case OP_FROM_UINT:
        return greatest_bits(graph, a) <= INT32_MAX ? op1(graph, OP_FROM_INT, a) : NO_SIMPLER;
    case OP_ADD:
    case OP_INT_ADD:
        return a == ZERO ? b : b == ZERO ? a : NO_SIMPLER;
    case OP_SUBTRACT:
    case OP_INT_SUBTRACT:
        return b == ZERO ? a : NO_SIMPLER;
    case OP_INT_MULTIPLY:
        return a == ZERO || b == ZERO ? ZERO : NO_SIMPLER;
    case OP_DDX:
    case OP_DDY:
        return term_at(graph, a)->is_uniform ? ZERO : NO_SIMPLER;
    default:
        return NO_SIMPLER;
    }
}

Scalar graph_add(Graph *graph, Term term) {
    const Scalar *given = term.arguments;
    const Scalar simpler = simplify(graph, term.opcode, given[0], given[1], given[2]);
    if (simpler != NO_SIMPLER)
        return simpler;
    bool is_known = is_arithmetic(term.opcode);
    term.is_uniform = is_known || term.opcode == OP_UNIFORM;
    for (int i = 0; i < MAX_ARGUMENTS; i++) {
        is_known &= is_constant(graph, given[i]);
        term.is_uniform &= term_at(graph, given[i])->is_uniform;
    }
    return is_known ? of_bits(graph, calculate_scalar(term.opcode, term_at(graph, given[0])->extra,
                                                      term_at(graph, given[1])->extra,
                                                      term_at(graph, given[2])->extra))
                    : find_or_append(graph, term);
}

Scalar graph_pick(Graph *graph, Scalar index, const Scalar *choices, int count) {
    if (is_constant(graph, index))
        return choices[term_at(graph, index)->extra];
    graph_spend(graph, count / 8); // far quicker than terms
    bool are_uniform = true, are_same = true;
    for (int i = 0; i < count; i++) {
        are_uniform &= term_at(graph, choices[i])->is_uniform;
        are_same &= choices[i] == choices[0];
    }
    if (are_same)
        return choices[0];
    Scalar *own = memcpy(work_alloc(graph->compilation, (size_t)count, sizeof *own), choices,
                         (size_t)count * sizeof *own);
    for (int i = 0; !are_uniform && i < count; i++) // a list is all registers, or all uniforms
        if (term_at(graph, own[i])->is_uniform)
            own[i] = find_or_append(graph, (Term){OP_COPY, .arguments = {own[i]}});
    void **list =
        work_slot(graph->compilation, &graph->known_lists, own, (size_t)count * sizeof *own);
    int *after = *list =
        *list ? *list : work_alloc(graph->compilation, 1, sizeof(int)); // its length
    if (*after == 0) {
        PUSH(graph->compilation, graph->lists, count);
        *after = graph->lists.count;
        for (int i = 0; i < count; i++)
            PUSH(graph->compilation, graph->lists, own[i]);
    }
    return find_or_append(graph,
                          (Term){OP_PICK,
                                 {index},
                                 (uint32_t)*after - 1,
                                 .is_uniform = are_uniform && term_at(graph, index)->is_uniform});
}
