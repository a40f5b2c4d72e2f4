// A loop is written out, or becomes one of the graph, with terms that are carried from turn to
// turn.
#include "base/limit.h"
#include "shader/frontend/lower/lowering.h"
#include "shader/graph/arithmetic.h"

enum {
    MAX_TURNS_UNROLLED = 64,
    MAX_TERMS_UNROLLED = 4000,
    MAX_WORK_UNROLLED = 50000, // turns that only count give no terms, but take time
};

// Whether a slot is carried from turn to turn or, without one, whether the loop stays one.
static void **fact_about(Lowering *lowering, const Stmt *loop, const void *owner) {
    const void *key[] = {loop, owner};
    return work_slot(lowering->compilation, &lowering->facts, key, sizeof key);
}

// Returns the edge back to the start. Those that leave the loop stay in the list.
static FlowEdge lower_turn(Lowering *lowering, const Stmt *loop) {
    const void *const outer_break = lowering->after_break, *const outer_continue =
                                                               lowering->after_continue;
    const void *const start = &loop->body, *const step = &loop->step;
    const int first_edge = lowering->edges.count;
    lowering->after_break = loop;
    lowering->after_continue = step;

    const Way head = begin_way(lowering, ALWAYS);
    const Scalar enters =
        loop->expr && !loop->tests_last ? *lower_expr(lowering, loop->expr) : ALWAYS;
    const Way body = begin_way(lowering, enters);
    lower_statements(lowering, loop->body);
    end_way(lowering, body, step);
    add_edge(lowering, loop, logical_not(lowering->graph, enters));
    lowering->is_dead = true;
    end_way(lowering, head, step);

    const Way tail = begin_way(lowering, ALWAYS);
    arrive_at(lowering, first_edge, step);
    if (loop->step && !lowering->is_dead)
        lower_expr(lowering, loop->step);
    const Scalar repeats =
        loop->tests_last && !lowering->is_dead ? *lower_expr(lowering, loop->expr) : ALWAYS;
    add_edge(lowering, start, repeats);
    add_edge(lowering, loop, logical_not(lowering->graph, repeats));
    lowering->is_dead = true;
    end_way(lowering, tail, start);

    lowering->after_break = outer_break;
    lowering->after_continue = outer_continue;
    return join_edges(lowering, first_edge, start);
}

// Where an attempt began.
typedef struct Attempt {
    const Slot *slots;
    int first_edge, first_term, outer_region;
} Attempt;

static Attempt begin_attempt(Lowering *lowering) {
    const Slot *slots = copy_slots(lowering);
    return (Attempt){slots, lowering->edges.count, lowering->graph->terms.count,
                     graph_open(lowering->graph)};
}

static void abandon(Lowering *lowering, Attempt attempt) {
    graph_close(lowering->graph, attempt.outer_region);
    for (Scalar i = attempt.first_term; i < lowering->graph->terms.count; i++)
        term_at(lowering->graph, i)->is_abandoned = true;
    lowering->edges.count = attempt.first_edge;
    restore_slots(lowering, attempt.slots);
}

// A short loop that all pixels leave together is written out, so that its counter is a constant.
static bool unroll(Lowering *lowering, const Stmt *loop) {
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
        restore_slots(lowering, back.slots);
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
        const void *target = lowering->edges.items[first_edge].target;
        Scalar takes_one = NEVER;
        for (int i = first_edge; i < lowering->edges.count; i++)
            if (lowering->edges.items[i].target == target)
                takes_one = op2(graph, OP_OR, takes_one, lowering->edges.items[i].condition);
        FlowEdge exit = join_edges(lowering, first_edge, target);
        const Scalar leaves = logical_and(graph, is_running, takes_one);
        for (int i = 0; i < exit.slot_count; i++) {
            Scalar *row = new_scalars(lowering, exit.slots[i].size);
            for (int k = 0; k < exit.slots[i].size; k++)
                row[k] = kept_on_leaving(graph, loop, leaves, exit.slots[i].scalars[k]);
            exit.slots[i].scalars = row;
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
static bool try_loop(Lowering *lowering, const Stmt *loop) {
    Graph *graph = lowering->graph;
    const Scalar enters = reaches_here(lowering);
    const Attempt attempt = begin_attempt(lowering);
    const Scalar start = graph_append(graph, (Term){OP_LOOP, .extra = (uint32_t)loop->line}),
                 is_running = add_carried(graph, start, enters);
    for (Slot *slot = lowering->slots.items; slot < lowering->slots.items + lowering->slots.count;
         slot++) {
        if (!*fact_about(lowering, loop, slot->owner))
            continue;
        Scalar *row = new_scalars(lowering, slot->size);
        for (int k = 0; k < slot->size; k++)
            row[k] = add_carried(graph, start, slot->scalars[k]);
        slot->scalars = row;
    }
    const Slot *before = copy_slots(lowering);
    PUSH(lowering->compilation, lowering->branches, (Branch){.condition = is_running});
    const FlowEdge back = lower_turn(lowering, loop);
    lowering->branches.count--;
    const Slot *after = back.condition == NEVER ? before : back.slots;
    bool is_complete = true;
    for (int i = 0; i < lowering->slots.count; i++) {
        void **is_carried = fact_about(lowering, loop, before[i].owner);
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

void lower_loop(Lowering *lowering, const Stmt *loop) {
    if (!*fact_about(lowering, loop, NULL) && unroll(lowering, loop))
        return;
    *fact_about(lowering, loop, NULL) = lowering;
    while (!try_loop(lowering, loop))
        continue;
}
