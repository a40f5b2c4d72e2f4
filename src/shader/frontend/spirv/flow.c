// Control flow into conditions. Each way out of a block is an edge that carries its pixels'
// variables, and the edges to a block are joined by choosing among those.
#include "base/limit.h"
#include "shader/frontend/spirv/lowering.h"
#include "shader/graph/arithmetic.h"

#include <stdlib.h>

enum {
    DISCARDED = 0,  // the target of `discard`; no block has this id
    DEEPEST = 1000, // branches and calls, one in another
    MAX_TURNS_UNROLLED = 64,
    MAX_TERMS_UNROLLED = 4000,
    MAX_WORK_UNROLLED = 50000, // turns that only count give no terms, but take time
};

typedef struct SpirvLoop {
    uint32_t header, merge, continuing;
    int line;
} SpirvLoop;

static void lower_from(Lowering *lowering, uint32_t label, bool is_turn);

// ---- Edges and branches ----

static Variable *copy_variables(Lowering *lowering) {
    const size_t count = (size_t)lowering->variables.count;
    graph_spend(lowering->graph, lowering->variables.count / 16);
    return memcpy(work_alloc(lowering->compilation, count, sizeof(Variable)),
                  lowering->variables.items, count * sizeof(Variable));
}

static void restore_variables(Lowering *lowering, const Variable *variables) {
    memcpy(lowering->variables.items, variables,
           (size_t)lowering->variables.count * sizeof *variables);
}

static void add_edge(Lowering *lowering, uint32_t target, Scalar condition) {
    const FlowEdge edge = {target, condition, copy_variables(lowering),
                           target == DISCARDED ? 0 : lowering->variables.count};
    if (condition != NEVER)
        PUSH(lowering->compilation, lowering->edges, edge);
}

static void open_branch(Lowering *lowering, Scalar condition) {
    if (condition == ALWAYS)
        return;
    const Scalar skip = graph_append(lowering->graph, (Term){OP_SKIP, .arguments = {condition}});
    const Branch branch = {condition, skip, graph_open(lowering->graph), lowering->edges.count};
    PUSH(lowering->compilation, lowering->branches, branch);
}

// If a branch is skipped, its terms are rubbish. Its condition keeps that from any pixel.
static void close_branches(Lowering *lowering, int count) {
    while (lowering->branches.count > count) {
        const Branch branch = lowering->branches.items[--lowering->branches.count];
        graph_append(lowering->graph, (Term){OP_END, .extra = (uint32_t)branch.skip});
        graph_close(lowering->graph, branch.outer_region);
        FlowEdge *edges = lowering->edges.items;
        for (int i = branch.first_edge; i < lowering->edges.count; i++)
            edges[i].condition = logical_and(lowering->graph, branch.condition, edges[i].condition);
    }
}

// Pixels that went elsewhere take none of the edges, and get what `joined` has so far. With
// `zeroes_skipped` they get 0 for a term that may have been skipped, since a derivative could see
// it.
static void choose_variables(Lowering *lowering, const FlowEdge *edge, bool zeroes_skipped,
                             FlowEdge *joined) {
    Graph *graph = lowering->graph;
    for (int i = 0; i < joined->variable_count; i++) {
        const Scalar *own = edge->variables[i].scalars, *other = joined->variables[i].scalars;
        if (own == other)
            continue;
        Scalar *row = new_scalars(lowering, joined->variables[i].size);
        for (int k = 0; k < joined->variables[i].size; k++) {
            const bool is_hidden = zeroes_skipped && own[k] != other[k] &&
                                   !graph->open_regions.items[term_at(graph, other[k])->region];
            row[k] = select_scalar(graph, edge->condition, own[k],
                                   is_hidden ? logical_and(graph, joined->condition, other[k])
                                             : other[k]);
        }
        joined->variables[i].scalars = row;
    }
}

// Takes the edges to a target, from the `first` on, out of the list, and makes one of them.
static FlowEdge join_edges(Lowering *lowering, int first, uint32_t target) {
    FlowEdge *edges = lowering->edges.items, joined = {target, .condition = NEVER};
    int others = 0;
    for (int i = first; i < lowering->edges.count; i++)
        others += edges[i].target != target;
    graph_spend(lowering->graph, others / 16);
    for (int i = lowering->edges.count - 1; i >= first; i--) {
        if (edges[i].target != target)
            continue;
        if (!joined.variables) {
            joined = edges[i];
            const size_t size = (size_t)joined.variable_count * sizeof(Variable);
            joined.variables =
                memcpy(work_alloc(lowering->compilation, size, 1), joined.variables, size);
            continue;
        }
        joined.variable_count = min_int(joined.variable_count, edges[i].variable_count);
        choose_variables(lowering, &edges[i], others > 0, &joined);
        joined.condition = op2(lowering->graph, OP_OR, joined.condition, edges[i].condition);
    }
    int kept = first;
    for (int i = first; i < lowering->edges.count; i++)
        if (edges[i].target != target)
            edges[kept++] = edges[i];
    lowering->edges.count = kept;
    joined.condition = joined.variables && others == 0 ? ALWAYS : joined.condition;
    return joined;
}

// Goes on with the pixels that reach a target, in a branch if that is not all. False if none does.
static bool arrive_at(Lowering *lowering, int first_edge, uint32_t target) {
    const FlowEdge joined = join_edges(lowering, first_edge, target);
    if (joined.condition == NEVER)
        return false;
    restore_variables(lowering, joined.variables);
    open_branch(lowering, joined.condition);
    return true;
}

static void lower_arrivals(Lowering *lowering, int first_edge, uint32_t label) {
    const int branches = lowering->branches.count;
    if (arrive_at(lowering, first_edge, label))
        lower_from(lowering, label, false);
    close_branches(lowering, branches);
}

static bool is_awaited(const Lowering *lowering, uint32_t label) {
    for (int i = lowering->targets.count - 1; i >= 0; i--)
        if (lowering->targets.items[i] == label)
            return true;
    return false;
}

static Spirv block_start(const Lowering *lowering, uint32_t label) {
    return spirv_next(lowering->module->ids[label].code);
}

// A phi is kept as a variable, which each block before it sets.
static void set_phis(Lowering *lowering, uint32_t from, uint32_t to) {
    for (Spirv code = block_start(lowering, to);
         spirv_opcode(code) == SpvOpPhi || spirv_opcode(code) == SpvOpLine; code = spirv_next(code))
        for (int i = 3; spirv_opcode(code) == SpvOpPhi && i < spirv_length(code); i += 2)
            if (code[i + 1] == from)
                lowering->variables.items[lowering->ids[code[2]].pointer.variable].scalars =
                    scalars_of(lowering, code[i]);
}

static void take_way(Lowering *lowering, uint32_t from, uint32_t to, Scalar condition) {
    if (condition == NEVER)
        return;
    set_phis(lowering, from, to);
    if (is_awaited(lowering, to)) {
        add_edge(lowering, to, condition);
        return;
    }
    const int branches = lowering->branches.count;
    open_branch(lowering, condition);
    lower_from(lowering, to, false);
    close_branches(lowering, branches);
}

// ---- Selections ----

static void lower_if(Lowering *lowering, uint32_t label, Spirv code) {
    const Scalar condition = *scalars_of(lowering, code[1]);
    const Variable *before = copy_variables(lowering);
    take_way(lowering, label, code[2], condition);
    restore_variables(lowering, before);
    take_way(lowering, label, code[3], logical_not(lowering->graph, condition));
}

static int by_label(const void *a, const void *b) {
    return (*(const uint32_t *)a < *(const uint32_t *)b) -
           (*(const uint32_t *)a > *(const uint32_t *)b);
}

// glslang numbers the cases in the order of the source, which is the way they fall through.
static void lower_switch(Lowering *lowering, Spirv code, uint32_t merge) {
    enum { SELECTOR = 1, DEFAULT, FIRST_CASE };
    Graph *graph = lowering->graph;
    const int first_edge = lowering->edges.count, outer_targets = lowering->targets.count;
    Scalar any = NEVER;
    for (int i = FIRST_CASE; i <= spirv_length(code); i += 2) {
        const bool is_default = i == spirv_length(code);
        const uint32_t label = code[is_default ? DEFAULT : i + 1];
        const Scalar condition =
            is_default
                ? logical_not(graph, any)
                : with_bits(graph, OP_INT_EQUAL, *scalars_of(lowering, code[SELECTOR]), code[i]);
        any = op2(graph, OP_OR, any, condition);
        add_edge(lowering, label, condition);
        if (label != merge && !is_awaited(lowering, label))
            PUSH(lowering->compilation, lowering->targets, label);
    }
    qsort(lowering->targets.items + outer_targets,
          (size_t)(lowering->targets.count - outer_targets), sizeof(uint32_t), by_label);
    while (lowering->targets.count > outer_targets)
        lower_arrivals(lowering, first_edge, lowering->targets.items[--lowering->targets.count]);
}

// ---- Loops ----

// Whether a variable is carried from turn to turn or, for the id 0, whether the loop stays one.
static void **fact_about(Lowering *lowering, const SpirvLoop *loop, uint32_t id) {
    const uint32_t key[] = {loop->header, id};
    return work_slot(lowering->compilation, &lowering->facts, key, sizeof key);
}

// Returns the edge back to the header. Those that leave the loop stay in the list.
static FlowEdge lower_turn(Lowering *lowering, const SpirvLoop *loop) {
    const int first_edge = lowering->edges.count;
    PUSH(lowering->compilation, lowering->targets, loop->merge);
    PUSH(lowering->compilation, lowering->targets, loop->header);
    PUSH(lowering->compilation, lowering->targets, loop->continuing);
    lower_from(lowering, loop->header, true);
    lowering->targets.count--;
    lower_arrivals(lowering, first_edge, loop->continuing);
    lowering->targets.count -= 2;
    return join_edges(lowering, first_edge, loop->header);
}

// Where an attempt began.
typedef struct Attempt {
    const Variable *variables;
    int first_edge, first_term, outer_region;
} Attempt;

static Attempt begin_attempt(Lowering *lowering) {
    const Variable *variables = copy_variables(lowering);
    return (Attempt){variables, lowering->edges.count, lowering->graph->terms.count,
                     graph_open(lowering->graph)};
}

static void abandon(Lowering *lowering, Attempt attempt) {
    graph_close(lowering->graph, attempt.outer_region);
    for (Scalar i = attempt.first_term; i < lowering->graph->terms.count; i++)
        term_at(lowering->graph, i)->is_abandoned = true;
    lowering->edges.count = attempt.first_edge;
    restore_variables(lowering, attempt.variables);
}

// A short loop that all pixels leave together is written out, so that its counter is a constant.
static bool unroll(Lowering *lowering, const SpirvLoop *loop) {
    Graph *graph = lowering->graph;
    const Attempt attempt = begin_attempt(lowering);
    // Near the limit on work, loops stay loops, so that they are not what passes it.
    const int last_work = min_int((int)graph->work + MAX_WORK_UNROLLED, MAX_SHADER_WORK / 2);
    for (int turn = 0; turn <= MAX_TURNS_UNROLLED && graph->work <= last_work &&
                       graph->terms.count - attempt.first_term <= MAX_TERMS_UNROLLED;
         turn++) {
        const FlowEdge back = lower_turn(lowering, loop);
        if (back.condition == NEVER) {
            for (Scalar i = attempt.first_term; i < graph->terms.count; i++)
                if (term_at(graph, i)->region == graph->region)
                    term_at(graph, i)->region = attempt.outer_region;
            graph_close(graph, attempt.outer_region);
            return true;
        }
        if (back.condition != ALWAYS)
            break;
        restore_variables(lowering, back.variables);
    }
    abandon(lowering, attempt);
    return false;
}

static Scalar add_carried(Graph *graph, Scalar loop, Scalar first) {
    return graph_append(graph, (Term){OP_PHI, {first}, .extra = (uint32_t)loop});
}

// All carried terms take their next values at once, so none may be read for another's.
static void carry(Graph *graph, Scalar carried, Scalar next) {
    if (next != carried && term_at(graph, next)->opcode == OP_PHI)
        next = graph_append(graph, (Term){OP_COPY, .arguments = {next}});
    term_at(graph, carried)->arguments[1] = next;
}

// The value that each pixel had on the turn in which it left.
static Scalar kept_on_leaving(Graph *graph, Scalar loop, Scalar leaves, Scalar value) {
    if (value != ALWAYS && (value < loop || term_at(graph, value)->is_uniform))
        return value;
    const Scalar before = add_carried(graph, loop, ZERO);
    const Scalar after =
        graph_append(graph, (Term){OP_SELECT, .arguments = {leaves, value, before}});
    carry(graph, before, after);
    return after;
}

// Makes the edges of one turn into those of the whole loop, one for each target.
static void keep_exits(Lowering *lowering, int first_edge, Scalar loop, Scalar is_running) {
    Graph *graph = lowering->graph;
    ARRAY_OF(FlowEdge) exits = {0};
    while (lowering->edges.count > first_edge) {
        const uint32_t target = lowering->edges.items[first_edge].target;
        Scalar takes_one = NEVER;
        for (int i = first_edge; i < lowering->edges.count; i++)
            if (lowering->edges.items[i].target == target)
                takes_one = op2(graph, OP_OR, takes_one, lowering->edges.items[i].condition);
        FlowEdge exit = join_edges(lowering, first_edge, target);
        const Scalar leaves = logical_and(graph, is_running, takes_one);
        for (int i = 0; i < exit.variable_count; i++) {
            Scalar *row = new_scalars(lowering, exit.variables[i].size);
            for (int k = 0; k < exit.variables[i].size; k++)
                row[k] = kept_on_leaving(graph, loop, leaves, exit.variables[i].scalars[k]);
            exit.variables[i].scalars = row;
        }
        exit.condition = kept_on_leaving(graph, loop, leaves, ALWAYS);
        PUSH(lowering->compilation, exits, exit);
    }
    for (int i = 0; i < exits.count; i++)
        PUSH(lowering->compilation, lowering->edges, exits.items[i]);
}

// Only pixels that are needed, and that took every branch on the way, may keep a loop running.
static Scalar reaches_here(const Lowering *lowering) {
    Scalar condition = graph_add(lowering->graph, (Term){OP_INPUT, .extra = INPUT_IS_NEEDED});
    for (int i = 0; i < lowering->branches.count; i++)
        condition = logical_and(lowering->graph, condition, lowering->branches.items[i].condition);
    return condition;
}

// Fails on finding a variable that the loop changes, and that was not yet known to be carried.
static bool try_loop(Lowering *lowering, const SpirvLoop *loop) {
    Graph *graph = lowering->graph;
    const Scalar enters = reaches_here(lowering);
    const Attempt attempt = begin_attempt(lowering);
    const Scalar start = graph_append(graph, (Term){OP_LOOP, .extra = (uint32_t)loop->line}),
                 is_running = add_carried(graph, start, enters);
    for (Variable *variable = lowering->variables.items;
         variable < lowering->variables.items + lowering->variables.count; variable++) {
        if (!*fact_about(lowering, loop, variable->id))
            continue;
        Scalar *row = new_scalars(lowering, variable->size);
        for (int k = 0; k < variable->size; k++)
            row[k] = add_carried(graph, start, variable->scalars[k]);
        variable->scalars = row;
    }
    const Variable *before = copy_variables(lowering);
    PUSH(lowering->compilation, lowering->branches, (Branch){.condition = is_running});
    const FlowEdge back = lower_turn(lowering, loop);
    lowering->branches.count--;
    const Variable *after = back.condition == NEVER ? before : back.variables;
    bool is_complete = true;
    for (int i = 0; i < lowering->variables.count; i++) {
        void **is_carried = fact_about(lowering, loop, before[i].id);
        for (int k = 0; *is_carried && k < before[i].size; k++)
            carry(graph, before[i].scalars[k], after[i].scalars[k]);
        if (!*is_carried && memcmp(before[i].scalars, after[i].scalars,
                                   (size_t)before[i].size * sizeof(Scalar)) != 0) {
            *is_carried = lowering;
            is_complete = false;
        }
    }
    if (!is_complete) {
        abandon(lowering, attempt);
        return false;
    }
    keep_exits(lowering, attempt.first_edge, start, is_running);
    const Scalar goes_on =
        graph_append(graph, (Term){OP_AND, .arguments = {is_running, back.condition}});
    carry(graph, is_running, goes_on);
    graph_append(graph, (Term){OP_REPEAT, {goes_on}, .extra = (uint32_t)start});
    graph_close(graph, attempt.outer_region);
    return true;
}

static void lower_loop(Lowering *lowering, const SpirvLoop *loop) {
    if (!*fact_about(lowering, loop, 0) && unroll(lowering, loop))
        return;
    *fact_about(lowering, loop, 0) = lowering;
    while (!try_loop(lowering, loop))
        continue;
}

// ---- Calls and blocks ----

// Leaves the edges that return in the list, with the result in the variable that it gives.
static int lower_body(Lowering *lowering, uint32_t function, const uint32_t *arguments) {
    const uint32_t caller = lowering->function;
    const int callers_result = lowering->result,
              result = add_variable(lowering, function, type_of_id(lowering, function), NULL);
    lowering->function = function;
    lowering->result = result;
    uint32_t first_block = 0;
    for (Spirv code = lowering->module->ids[function].code; spirv_opcode(code) != SpvOpFunctionEnd;
         code = spirv_next(code)) {
        graph_spend(lowering->graph, 1);
        const SpvOp opcode = spirv_opcode(code);
        if (opcode == SpvOpFunctionParameter && arguments)
            lowering->ids[code[2]] = lowering->ids[*arguments++];
        else if (opcode == SpvOpVariable || opcode == SpvOpPhi)
            add_variable(lowering, code[2],
                         opcode == SpvOpPhi ? type_of_id(lowering, code[2])
                                            : type_of_id(lowering, code[2])->item,
                         NULL);
        else if (opcode == SpvOpLabel && !first_block)
            first_block = code[1];
    }
    lower_from(lowering, first_block, false);
    lowering->function = caller;
    lowering->result = callers_result;
    return result;
}

// False if no pixel returns.
static bool lower_call(Lowering *lowering, Spirv code) {
    const int first_edge = lowering->edges.count, line = lowering->graph->line;
    const int result = lower_body(lowering, code[3], code + 4);
    lowering->variables.count = result + 1;
    for (int i = first_edge; i < lowering->edges.count; i++) // its locals are gone
        lowering->edges.items[i].variable_count =
            min_int(lowering->edges.items[i].variable_count, result + 1);
    const bool returns = arrive_at(lowering, first_edge, code[3]);
    lowering->ids[code[2]].scalars = lowering->variables.items[--lowering->variables.count].scalars;
    lowering->graph->line = line;
    return returns;
}

// Lowers the branch that ends a block. Returns the block to go on with, or 0.
static uint32_t lower_ending(Lowering *lowering, uint32_t label, Spirv code, uint32_t merge) {
    const int first_edge = lowering->edges.count;
    if (merge)
        PUSH(lowering->compilation, lowering->targets, merge);
    switch (spirv_opcode(code)) {
    case SpvOpBranch:
        set_phis(lowering, label, code[1]);
        if (!is_awaited(lowering, code[1]))
            return code[1];
        add_edge(lowering, code[1], ALWAYS);
        break;
    case SpvOpBranchConditional:
        lower_if(lowering, label, code);
        break;
    case SpvOpSwitch:
        lower_switch(lowering, code, merge);
        break;
    case SpvOpKill:
        if (lowering->runs_vertex_function)
            refuse_line(lowering->compilation, lowering->graph->line, "discard in fragment()",
                        "vertex() cannot discard");
        add_edge(lowering, DISCARDED, ALWAYS);
        break;
    default: // it returns
        if (spirv_opcode(code) == SpvOpReturnValue)
            lowering->variables.items[lowering->result].scalars = scalars_of(lowering, code[1]);
        add_edge(lowering, lowering->function, ALWAYS);
    }
    lowering->targets.count -= merge != 0;
    return merge && arrive_at(lowering, first_edge, merge) ? merge : 0;
}

// `is_turn` enters a loop's header as a block like any other.
static uint32_t lower_block(Lowering *lowering, uint32_t label, bool is_turn) {
    uint32_t merge = 0;
    for (Spirv code = block_start(lowering, label);; code = spirv_next(code)) {
        graph_spend(lowering->graph, 1);
        const SpvOp opcode = spirv_opcode(code);
        const int first_edge = lowering->edges.count;
        if (opcode >= SpvOpBranch && opcode <= SpvOpUnreachable)
            return lower_ending(lowering, label, code, merge);
        if (opcode == SpvOpLoopMerge && !is_turn) { // glslang puts nothing before it in its block
            lower_loop(lowering, &(SpirvLoop){label, code[1], code[2], lowering->graph->line});
            return arrive_at(lowering, first_edge, code[1]) ? code[1] : 0;
        }
        if (opcode == SpvOpFunctionCall && !lower_call(lowering, code))
            return 0;
        if (opcode == SpvOpSelectionMerge)
            merge = code[1];
        else if (opcode != SpvOpFunctionCall && opcode != SpvOpLoopMerge)
            lower_instruction(lowering, code);
    }
}

// Lowers blocks until every pixel is on an edge.
static void lower_from(Lowering *lowering, uint32_t label, bool is_turn) {
    if (++lowering->depth > DEEPEST)
        refuse_line(lowering->compilation, lowering->graph->line, "nest less",
                    "calls and branches nest more deeply than the limit of %d", DEEPEST);
    const int branches = lowering->branches.count;
    for (; label; is_turn = false)
        label = lower_block(lowering, label, is_turn);
    close_branches(lowering, branches);
    lowering->depth--;
}

Scalar lower_entry(Lowering *lowering) {
    const uint32_t entry = lowering->module->entry;
    lowering->variables.count = lower_body(lowering, entry, NULL);
    const FlowEdge end = join_edges(lowering, 0, entry);
    if (end.condition != NEVER)
        restore_variables(lowering, end.variables);
    for (int i = 0; end.condition == NEVER && i < lowering->variables.count; i++)
        lowering->variables.items[i].scalars =
            new_scalars(lowering, lowering->variables.items[i].size);
    return end.condition;
}
