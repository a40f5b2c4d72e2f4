// A term has no type, so each is known in two ways: by a range, as a float, and by its bits. Only
// what the outputs come to need stays in the program.
#include "shader/graph/flat_proof.h"

#include "shader/graph/arithmetic.h"
#include "shader/graph/assemble.h"
#include "shader/graph/ranges.h"

typedef struct TermBounds {
    Range range;
    Bits bits;
    bool has_range, has_bits; // the other follows when it is asked for
} TermBounds;

typedef struct ProofBuilder {
    Graph graph;
    const Graph *rest;
    TermBounds *bounds;
    bool *is_condition, *is_needed;
} ProofBuilder;

static TermBounds by_range(Range range) {
    return (TermBounds){.range = range, .has_range = true};
}
static TermBounds by_bits(Bits bits) {
    return (TermBounds){.bits = bits, .has_bits = true};
}

static Range range_of(ProofBuilder *builder, Scalar scalar) {
    const TermBounds *known = &builder->bounds[scalar];
    return known->has_range ? known->range : range_of_bits(&builder->graph, known->bits);
}

static Bits bits_of(ProofBuilder *builder, Scalar scalar) {
    const TermBounds *known = &builder->bounds[scalar];
    return known->has_bits ? known->bits : bits_of_range(&builder->graph, known->range);
}

static void find_conditions(const SavedGraph *saved_graph, bool *is_condition) {
    for (Scalar i = 0; i < saved_graph->term_count; i++) {
        const OpcodeInfo *info = &OPCODES[saved_graph->terms[i].opcode];
        const Scalar *from = saved_graph->terms[i].arguments;
        is_condition[i] =
            i <= ALWAYS || info->result == GIVES_CONDITION ||
            (info->result == GIVES_AS_ARGUMENTS && is_condition[from[info->arity - 2]] &&
             is_condition[from[info->arity - 1]]);
    }
}

static Scalar input(Graph *graph, uint32_t index) {
    return graph_add(graph, (Term){OP_INPUT, .extra = index});
}

static TermBounds of_input(Graph *graph, uint32_t index) {
    if (index < FIRST_FREE_REGISTER) {
        const Scalar first = input(graph, index);
        return by_range((Range){first, plus(graph, first, of_float(graph, BATCH_SIDE - 1))});
    }
    const Scalar low = input(graph, 2 * index - FIRST_FREE_REGISTER),
                 high = input(graph, 2 * index - FIRST_FREE_REGISTER + 1);
    return (TermBounds){{low, high}, {op2(graph, OP_INT_EQUAL, low, high), low}, true, true};
}

// Any operation gives one result for arguments that are all known. AND and OR may need only one.
static Bits plain_bits(ProofBuilder *builder, const Term *term) {
    Graph *graph = &builder->graph;
    Scalar are_known = ALWAYS, is_decided = NEVER, bits[3];
    for (int i = 0; i < COUNT_OF(bits); i++) {
        const Bits own = bits_of(builder, term->arguments[i]);
        bits[i] = own.bits;
        are_known = logical_and(graph, are_known, own.is_known);
        if (i < 2 && (term->opcode == OP_AND || term->opcode == OP_OR)) {
            const Scalar decides =
                op2(graph, OP_INT_EQUAL, own.bits, term->opcode == OP_AND ? NEVER : ALWAYS);
            is_decided = op2(graph, OP_OR, is_decided, logical_and(graph, own.is_known, decides));
        }
    }
    const Scalar is_known = op2(graph, OP_OR, are_known, is_decided);
    return (Bits){is_known, op3(graph, term->opcode, bits[0], bits[1], bits[2])};
}

static TermBounds of_choice(ProofBuilder *builder, Scalar condition, Scalar yes, Scalar no) {
    Graph *graph = &builder->graph;
    const Bits way = bits_of(builder, condition), first = bits_of(builder, yes),
               second = bits_of(builder, no);
    const Range above = range_of(builder, yes), below = range_of(builder, no);
    const Scalar is_known = logical_and(
        graph, way.is_known, select_scalar(graph, way.bits, first.is_known, second.is_known));
    const Bits bits = {is_known, select_scalar(graph, way.bits, first.bits, second.bits)};
    return (TermBounds){range_selected(graph, way, above, below), bits, true, true};
}

// A hash is often cut to some bits before it becomes a float.
static Range range_of_integer(ProofBuilder *builder, const Term *conversion, Bits result) {
    Graph *graph = &builder->graph;
    const uint32_t most = greatest_bits(graph, conversion->arguments[0]);
    const Scalar low = of_float(
        graph, conversion->opcode == OP_FROM_INT && most > INT32_MAX ? (float)INT32_MIN : 0);
    const Range any = {low, of_float(graph, (float)most)};
    return range_selected(graph, (Bits){ALWAYS, result.is_known}, (Range){result.bits, result.bits},
                          any);
}

// Bits also serve for a float's sign, and for a float or else 0.
static TermBounds of_bit_operation(ProofBuilder *builder, const Term *term) {
    Graph *graph = &builder->graph;
    const Scalar a = term->arguments[0], b = term->arguments[1];
    const uint32_t mask = is_constant(graph, b) ? term_at(graph, b)->extra : 0;
    const bool is_and = term->opcode == OP_AND;
    TermBounds known = by_bits(plain_bits(builder, term));
    known.has_range = true;
    if (term->opcode == OP_XOR && mask == 1U << 31)
        known.range = range_negated(graph, range_of(builder, a));
    else if (is_and && mask == INT32_MAX)
        known.range = range_absolute(graph, range_of(builder, a));
    else if (is_and && builder->is_condition[a] && !builder->is_condition[b])
        known.range = of_choice(builder, a, b, ZERO).range;
    else if (term->opcode == OP_FROM_INT || term->opcode == OP_FROM_UINT)
        known.range = range_of_integer(builder, term, known.bits);
    else
        known.has_range = false;
    return known;
}

static TermBounds of_term(ProofBuilder *builder, Scalar scalar) {
    Graph *graph = &builder->graph;
    const Term *term = term_at(builder->rest, scalar);
    const Opcode opcode = term->opcode;
    const Scalar *from = term->arguments;
    if (term->is_uniform)
        return (TermBounds){{scalar, scalar}, {ALWAYS, scalar}, true, true};
    if (opcode == OP_INPUT)
        return of_input(graph, term->extra);
    const RangeRule rule = OPCODES[opcode].range_rule;
    if (rule == RANGE_NONE)
        return by_bits((Bits){NEVER, ZERO});
    if (rule == RANGE_ARGUMENTS)
        return opcode == OP_COPY ? builder->bounds[from[0]]
                                 : of_choice(builder, from[0], from[1], from[2]);
    if (rule == RANGE_BITS)
        return of_bit_operation(builder, term);
    Range ranges[3];
    for (int i = 0; i < COUNT_OF(ranges); i++)
        ranges[i] = range_of(builder, from[i]);
    return rule == RANGE_ENDS ? by_bits(bits_after(graph, opcode, ranges[0], ranges[1]))
                              : by_range(range_after(graph, opcode, ranges, from[0] == from[1]));
}

static void find_needed(const ProofBuilder *builder, const SavedGraph *saved_graph) {
    for (int i = 0; i < saved_graph->output_count; i++)
        builder->is_needed[saved_graph->outputs[i]] = true;
    for (Scalar i = saved_graph->term_count - 1; i >= 0; i--)
        for (int k = 0; builder->is_needed[i] && k < MAX_ARGUMENTS; k++)
            builder->is_needed[term_at(builder->rest, i)->arguments[k]] = true;
}

Program flat_proof_assemble(const SavedGraph *saved_graph, const Graph *rest, int host_count,
                            int kept) {
    Compilation *compilation = rest->compilation;
    const size_t count = (size_t)saved_graph->term_count;
    ProofBuilder builder = {graph_restore(saved_graph, compilation), rest,
                            work_alloc(compilation, count, sizeof(TermBounds)),
                            work_alloc(compilation, count, sizeof(bool)),
                            work_alloc(compilation, count, sizeof(bool))};
    Graph *graph = &builder.graph;
    graph->is_strict = true;
    graph_drop_flow(graph);
    find_conditions(saved_graph, builder.is_condition);
    find_needed(&builder, saved_graph);
    for (Scalar i = 0; i < saved_graph->term_count; i++)
        if (builder.is_needed[i])
            builder.bounds[i] = of_term(&builder, i);
    Scalar outputs[PROOF_COUNT] = {[PROOF_KNOWS_COLOR] = ALWAYS, [PROOF_KNOWS_ALPHA] = ALWAYS};
    for (int c = 0; c < RESULT_IS_ALIVE; c++) {
        const Range level = range_saturated(graph, range_of(&builder, saved_graph->outputs[c]));
        Scalar *knows = &outputs[c + 1 < RESULT_IS_ALIVE ? PROOF_KNOWS_COLOR : PROOF_KNOWS_ALPHA];
        outputs[c] = level.low;
        *knows = logical_and(graph, *knows, range_is_point(graph, level));
    }
    const Bits is_kept = bits_of(&builder, saved_graph->outputs[RESULT_IS_ALIVE]);
    outputs[RESULT_IS_ALIVE] = is_kept.bits;
    outputs[PROOF_KNOWS_IS_ALIVE] = is_kept.is_known;
    return assemble(graph, outputs, PROOF_COUNT, host_count, 2 * kept);
}
