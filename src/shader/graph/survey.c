// A term has no type, so each is known in two ways: by a range, as a float, and by its bits. Only
// what the outputs come to need stays in the program.
#include "shader/graph/survey.h"

#include "shader/graph/arithmetic.h"
#include "shader/graph/assemble.h"
#include "shader/graph/ranges.h"

typedef struct Knowledge {
    Range range;
    Bits bits;
    bool has_range, has_bits; // the other follows when it is asked for
} Knowledge;

typedef struct Surveyor {
    Graph graph;
    const Graph *rest;
    Knowledge *knowledge;
    bool *is_condition, *is_needed;
} Surveyor;

static Knowledge by_range(Range range) {
    return (Knowledge){.range = range, .has_range = true};
}
static Knowledge by_bits(Bits bits) {
    return (Knowledge){.bits = bits, .has_bits = true};
}

static Range range_of(Surveyor *surveyor, Scalar scalar) {
    const Knowledge *known = &surveyor->knowledge[scalar];
    return known->has_range ? known->range : range_of_bits(&surveyor->graph, known->bits);
}

static Bits bits_of(Surveyor *surveyor, Scalar scalar) {
    const Knowledge *known = &surveyor->knowledge[scalar];
    return known->has_bits ? known->bits : bits_of_range(&surveyor->graph, known->range);
}

static void find_conditions(const Blueprint *blueprint, bool *is_condition) {
    for (Scalar i = 0; i < blueprint->term_count; i++) {
        const Opcode opcode = blueprint->terms[i].opcode;
        const Scalar *from = blueprint->terms[i].arguments;
        is_condition[i] = i <= ALWAYS || (opcode >= OP_LESS && opcode <= OP_EQUAL) ||
                          (opcode >= OP_INT_LESS && opcode <= OP_INT_EQUAL) ||
                          (opcode >= OP_AND && opcode <= OP_XOR && is_condition[from[0]] &&
                           is_condition[from[1]]) ||
                          (opcode == OP_SELECT && is_condition[from[1]] && is_condition[from[2]]);
    }
}

static Scalar input(Graph *graph, uint32_t index) {
    return graph_add(graph, (Term){OP_INPUT, .extra = index});
}

static Knowledge of_input(Graph *graph, uint32_t index) {
    if (index < FIRST_FREE_REGISTER) {
        const Scalar first = input(graph, index);
        return by_range((Range){first, plus(graph, first, of_float(graph, BATCH_SIDE - 1))});
    }
    const Scalar low = input(graph, 2 * index - FIRST_FREE_REGISTER),
                 high = input(graph, 2 * index - FIRST_FREE_REGISTER + 1);
    return (Knowledge){{low, high}, {op2(graph, OP_INT_EQUAL, low, high), low}, true, true};
}

// Any operation gives one result for arguments that are all known. AND and OR may need only one.
static Bits plain_bits(Surveyor *surveyor, const Term *term) {
    Graph *graph = &surveyor->graph;
    Scalar are_known = ALWAYS, is_decided = NEVER, bits[3];
    for (int i = 0; i < COUNT_OF(bits); i++) {
        const Bits own = bits_of(surveyor, term->arguments[i]);
        bits[i] = own.bits;
        are_known = both(graph, are_known, own.is_known);
        if (i < 2 && (term->opcode == OP_AND || term->opcode == OP_OR)) {
            const Scalar decides =
                op2(graph, OP_INT_EQUAL, own.bits, term->opcode == OP_AND ? NEVER : ALWAYS);
            is_decided = op2(graph, OP_OR, is_decided, both(graph, own.is_known, decides));
        }
    }
    const Scalar is_known = op2(graph, OP_OR, are_known, is_decided);
    return (Bits){is_known, op3(graph, term->opcode, bits[0], bits[1], bits[2])};
}

static Knowledge of_choice(Surveyor *surveyor, Scalar condition, Scalar yes, Scalar no) {
    Graph *graph = &surveyor->graph;
    const Bits way = bits_of(surveyor, condition), first = bits_of(surveyor, yes),
               second = bits_of(surveyor, no);
    const Range above = range_of(surveyor, yes), below = range_of(surveyor, no);
    const Scalar is_known =
        both(graph, way.is_known, choose(graph, way.bits, first.is_known, second.is_known));
    const Bits bits = {is_known, choose(graph, way.bits, first.bits, second.bits)};
    return (Knowledge){range_chosen(graph, way, above, below), bits, true, true};
}

// A hash is often cut to some bits before it becomes a float.
static Range range_of_integer(Surveyor *surveyor, const Term *conversion, Bits result) {
    Graph *graph = &surveyor->graph;
    const uint32_t most = greatest_bits(graph, conversion->arguments[0]);
    const Scalar low = of_float(
        graph, conversion->opcode == OP_FROM_INT && most > INT32_MAX ? (float)INT32_MIN : 0);
    const Range any = {low, of_float(graph, (float)most)};
    return range_chosen(graph, (Bits){ALWAYS, result.is_known}, (Range){result.bits, result.bits},
                        any);
}

// Bits also serve for a float's sign, and for a float or else 0.
static Knowledge of_bit_operation(Surveyor *surveyor, const Term *term) {
    Graph *graph = &surveyor->graph;
    const Scalar a = term->arguments[0], b = term->arguments[1];
    const uint32_t mask = is_constant(graph, b) ? term_at(graph, b)->extra : 0;
    const bool is_and = term->opcode == OP_AND;
    Knowledge known = by_bits(plain_bits(surveyor, term));
    known.has_range = true;
    if (term->opcode == OP_XOR && mask == 1U << 31)
        known.range = range_negated(graph, range_of(surveyor, a));
    else if (is_and && mask == INT32_MAX)
        known.range = range_magnitude(graph, range_of(surveyor, a));
    else if (is_and && surveyor->is_condition[a] && !surveyor->is_condition[b])
        known.range = of_choice(surveyor, a, b, ZERO).range;
    else if (term->opcode == OP_FROM_INT || term->opcode == OP_FROM_UINT)
        known.range = range_of_integer(surveyor, term, known.bits);
    else
        known.has_range = false;
    return known;
}

static Knowledge of_term(Surveyor *surveyor, Scalar scalar) {
    Graph *graph = &surveyor->graph;
    const Term *term = term_at(surveyor->rest, scalar);
    const Opcode opcode = term->opcode;
    const Scalar *from = term->arguments;
    if (term->is_uniform)
        return (Knowledge){{scalar, scalar}, {ALWAYS, scalar}, true, true};
    if (opcode == OP_INPUT)
        return of_input(graph, term->extra);
    if (opcode == OP_COPY)
        return surveyor->knowledge[from[0]];
    if (opcode == OP_SELECT)
        return of_choice(surveyor, from[0], from[1], from[2]);
    const bool compares = opcode == OP_TO_INT || (opcode >= OP_LESS && opcode <= OP_EQUAL);
    if (!compares && !has_range_rule(opcode))
        return opcode < OP_ACROSS ? of_bit_operation(surveyor, term) : by_bits((Bits){NEVER, ZERO});
    Range ranges[3];
    for (int i = 0; i < COUNT_OF(ranges); i++)
        ranges[i] = range_of(surveyor, from[i]);
    return compares ? by_bits(bits_after(graph, opcode, ranges[0], ranges[1]))
                    : by_range(range_after(graph, opcode, ranges, from[0] == from[1]));
}

static void find_needed(const Surveyor *surveyor, const Blueprint *blueprint) {
    for (int i = 0; i < blueprint->output_count; i++)
        surveyor->is_needed[blueprint->outputs[i]] = true;
    for (Scalar i = blueprint->term_count - 1; i >= 0; i--)
        for (int k = 0; surveyor->is_needed[i] && k < MOST_ARGUMENTS; k++)
            surveyor->is_needed[term_at(surveyor->rest, i)->arguments[k]] = true;
}

Program survey_assemble(const Blueprint *blueprint, const Graph *rest, int host_count, int kept) {
    Compilation *compilation = rest->compilation;
    const size_t count = (size_t)blueprint->term_count;
    Surveyor surveyor = {blueprint_graph(blueprint, compilation), rest,
                         work_alloc(compilation, count, sizeof(Knowledge)),
                         work_alloc(compilation, count, sizeof(bool)),
                         work_alloc(compilation, count, sizeof(bool))};
    Graph *graph = &surveyor.graph;
    graph->is_strict = true;
    graph_drop_flow(graph);
    find_conditions(blueprint, surveyor.is_condition);
    find_needed(&surveyor, blueprint);
    for (Scalar i = 0; i < blueprint->term_count; i++)
        if (surveyor.is_needed[i])
            surveyor.knowledge[i] = of_term(&surveyor, i);
    Scalar outputs[SURVEY_COUNT] = {[SURVEY_KNOWS_COLOR] = ALWAYS, [SURVEY_KNOWS_ALPHA] = ALWAYS};
    for (int c = 0; c < RESULT_IS_KEPT; c++) {
        const Range level = range_saturated(graph, range_of(&surveyor, blueprint->outputs[c]));
        Scalar *knows = &outputs[c + 1 < RESULT_IS_KEPT ? SURVEY_KNOWS_COLOR : SURVEY_KNOWS_ALPHA];
        outputs[c] = level.low;
        *knows = both(graph, *knows, range_is_point(graph, level));
    }
    const Bits is_kept = bits_of(&surveyor, blueprint->outputs[RESULT_IS_KEPT]);
    outputs[RESULT_IS_KEPT] = is_kept.bits;
    outputs[SURVEY_KNOWS_IS_KEPT] = is_kept.is_known;
    return assemble(graph, outputs, SURVEY_COUNT, host_count, 2 * kept);
}
