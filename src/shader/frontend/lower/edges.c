// Control flow into conditions. Each way out of some code is an edge that carries its pixels'
// variables, and the edges to a target are joined by choosing among those.
#include "shader/frontend/lower/lowering.h"
#include "shader/graph/arithmetic.h"

static void share_rows(Lowering *lowering) {
    for (int i = 0; i < lowering->slots.count; i++)
        lowering->slots.items[i].is_unshared = false;
}

Slot *copy_slots(Lowering *lowering) {
    share_rows(lowering);
    const size_t count = (size_t)lowering->slots.count;
    graph_spend(lowering->graph, lowering->slots.count / 16);
    return memcpy(work_alloc(lowering->compilation, count, sizeof(Slot)), lowering->slots.items,
                  count * sizeof(Slot));
}

void restore_slots(Lowering *lowering, const Slot *slots) {
    memcpy(lowering->slots.items, slots, (size_t)lowering->slots.count * sizeof *slots);
}

void add_edge(Lowering *lowering, const void *target, Scalar condition) {
    if (condition == NEVER || lowering->is_dead)
        return;
    const FlowEdge edge = {target, condition, copy_slots(lowering),
                           target == DISCARDED ? 0 : lowering->slots.count};
    PUSH(lowering->compilation, lowering->edges, edge);
}

void jump_to(Lowering *lowering, const void *target) {
    add_edge(lowering, target, ALWAYS);
    lowering->is_dead = true;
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
    Graph *graph = lowering->graph;
    const Branch *branches = lowering->branches.items;
    const int open_count = lowering->branches.count;
    if (open_count == count)
        return;
    for (int i = open_count - 1; i >= count; i--) {
        graph_append(graph, (Term){OP_END, .extra = (uint32_t)branches[i].skip});
        graph_close(graph, branches[i].outer_region);
    }
    lowering->branches.count = count;
    Scalar takes_all = ALWAYS;
    for (int i = branches[count].first_edge; i < lowering->edges.count; i++) {
        for (; count < open_count && branches[count].first_edge <= i; count++)
            takes_all = logical_and(graph, takes_all, branches[count].condition);
        FlowEdge *edge = &lowering->edges.items[i];
        edge->condition = logical_and(graph, takes_all, edge->condition);
    }
}

// Pixels that went elsewhere take none of the edges, and get what `joined` has so far. With
// `zeroes_skipped` they get 0 for a term that may have been skipped, since a derivative could see
// it.
static void choose_slots(Lowering *lowering, const FlowEdge *edge, bool zeroes_skipped,
                         FlowEdge *joined) {
    Graph *graph = lowering->graph;
    for (int i = 0; i < joined->slot_count; i++) {
        const Scalar *own = edge->slots[i].scalars, *other = joined->slots[i].scalars;
        if (own == other)
            continue;
        Scalar *row = new_scalars(lowering, joined->slots[i].size);
        for (int k = 0; k < joined->slots[i].size; k++) {
            const bool is_hidden = zeroes_skipped && own[k] != other[k] &&
                                   !graph->open_regions.items[term_at(graph, other[k])->region];
            row[k] = select_scalar(graph, edge->condition, own[k],
                                   is_hidden ? logical_and(graph, joined->condition, other[k])
                                             : other[k]);
        }
        joined->slots[i].scalars = row;
    }
}

FlowEdge join_edges(Lowering *lowering, int first, const void *target) {
    FlowEdge *edges = lowering->edges.items, joined = {target, .condition = NEVER};
    int others = 0;
    for (int i = first; i < lowering->edges.count; i++)
        others += edges[i].target != target;
    graph_spend(lowering->graph, others / 16);
    for (int i = lowering->edges.count - 1; i >= first; i--) {
        if (edges[i].target != target)
            continue;
        if (!joined.slots) {
            joined = edges[i];
            continue;
        }
        joined.slot_count = min_int(joined.slot_count, edges[i].slot_count);
        choose_slots(lowering, &edges[i], others > 0, &joined);
        joined.condition = op2(lowering->graph, OP_OR, joined.condition, edges[i].condition);
    }
    int kept = first;
    for (int i = first; i < lowering->edges.count; i++)
        if (edges[i].target != target)
            edges[kept++] = edges[i];
    lowering->edges.count = kept;
    joined.condition = joined.slots && others == 0 ? ALWAYS : joined.condition;
    return joined;
}

void arrive_at(Lowering *lowering, int first_edge, const void *target) {
    const FlowEdge joined = join_edges(lowering, first_edge, target);
    lowering->is_dead = joined.condition == NEVER;
    if (lowering->is_dead)
        return;
    restore_slots(lowering, joined.slots);
    open_branch(lowering, joined.condition);
}

Way begin_way(Lowering *lowering, Scalar condition) {
    const Way way = {lowering->saved.count, lowering->branches.count, lowering->is_dead};
    graph_spend(lowering->graph, lowering->slots.count / 64);
    share_rows(lowering);
    for (int i = 0; i < lowering->slots.count; i++)
        PUSH(lowering->compilation, lowering->saved, lowering->slots.items[i]);
    lowering->is_dead |= condition == NEVER;
    if (!lowering->is_dead)
        open_branch(lowering, condition);
    return way;
}

void end_way(Lowering *lowering, Way way, const void *target) {
    add_edge(lowering, target, ALWAYS);
    close_branches(lowering, way.branch_count);
    restore_slots(lowering, lowering->saved.items + way.first_saved);
    lowering->saved.count = way.first_saved;
    lowering->is_dead = way.was_dead;
}
