#include "shader/graph/cells.h"

#include "shader/graph/schedule.h"

// In additions: for finding the cells, and for each value.
enum { LOOKING_WORK = 10, VALUE_WORK = 3 };
enum { NOT_BY_CELL = 3 }; // as a count of keys

typedef struct TermKeys {
    Scalar keys[2];
    int count;
    bool is_from_loop, is_value;
} TermKeys;

static void add_key(TermKeys *own, Scalar key) {
    if (own->count == NOT_BY_CELL || (own->count > 0 && own->keys[0] == key) ||
        (own->count > 1 && own->keys[1] == key))
        return;
    if (own->count == 1 && key < own->keys[0]) // in order, so that pairs can be compared
        own->keys[1] = own->keys[0], own->keys[0] = key;
    else if (own->count < 2)
        own->keys[own->count] = key;
    own->count++;
}

static TermKeys keys_of(const Graph *graph, const TermKeys *known, Scalar scalar) {
    const Term *term = term_at(graph, scalar);
    if (term->is_uniform)
        return (TermKeys){0};
    if (term->opcode == OP_PHI || (term->opcode == OP_INPUT && term->extra > INPUT_Y))
        return (TermKeys){.count = NOT_BY_CELL, .is_from_loop = true};
    TermKeys own = {.count =
                        is_arithmetic(term->opcode) || term->opcode == OP_PICK ? 0 : NOT_BY_CELL};
    for (int i = 0; i < operand_count(graph, term); i++) {
        const TermKeys *source = &known[operand(graph, term, i)];
        own.is_from_loop |= source->is_from_loop;
        own.count = source->count == NOT_BY_CELL ? NOT_BY_CELL : own.count;
        for (int k = 0; source->count != NOT_BY_CELL && k < source->count; k++)
            add_key(&own, source->keys[k]);
    }
    const bool is_whole = term->opcode == OP_FLOOR || term->opcode == OP_ROUND;
    return own.count == NOT_BY_CELL && is_whole && !own.is_from_loop
               ? (TermKeys){{scalar}, .count = 1}
               : own;
}

// Only the groups from `first` on may be joined.
static int join_group(const TermKeys *own, CellGroup *groups, int first, int *count) {
    for (int i = first; i < *count; i++)
        if (groups[i].keys[0] == own->keys[0] && groups[i].keys[1] == own->keys[1])
            return i;
    if (*count == MAX_CELL_GROUPS)
        return NO_CELL_GROUP;
    groups[*count] = (CellGroup){.keys = {own->keys[0], own->keys[1]}};
    return (*count)++;
}

const int *find_cell_groups(const Graph *graph, const SavedGraph *saved_graph, CellGroup *groups) {
    const int term_count = saved_graph->term_count;
    TermKeys *known = work_alloc(graph->compilation, (size_t)term_count, sizeof *known);
    int *group_of = work_alloc(graph->compilation, (size_t)term_count, sizeof *group_of);
    for (Scalar i = 0, first_open = 0, count = 0; i < term_count; i++) {
        const Term *term = term_at(graph, i);
        first_open = is_flow(term->opcode) || term->opcode == OP_END ? count : first_open;
        known[i] = keys_of(graph, known, i);
        group_of[i] =
            known[i].count == 2 ? join_group(&known[i], groups, first_open, &count) : NO_CELL_GROUP;
    }
    for (int i = 0; i < saved_graph->output_count; i++)
        known[saved_graph->outputs[i]].is_value = true;
    int gains[MAX_CELL_GROUPS] = {0};
    for (Scalar i = term_count - 1; i >= 0; i--) {
        const Term *term = term_at(graph, i);
        for (int k = 0; k < operand_count(graph, term); k++)
            known[operand(graph, term, k)].is_value |=
                group_of[operand(graph, term, k)] != group_of[i];
        if (group_of[i] != NO_CELL_GROUP)
            gains[group_of[i]] += OPCODES[term->opcode].cost - (known[i].is_value ? VALUE_WORK : 0);
    }
    for (Scalar i = 0; i < term_count; i++)
        if (group_of[i] != NO_CELL_GROUP && gains[group_of[i]] <= LOOKING_WORK)
            group_of[i] = NO_CELL_GROUP;
    return group_of;
}
