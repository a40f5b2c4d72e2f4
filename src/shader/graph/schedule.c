#include "shader/graph/schedule.h"

// A branch with less work than this costs more to test than to run.
enum { MIN_WORK_TO_SKIP = 8 };
// A term moves down to its use past no more than this many, since what it reads is held meanwhile.
enum { FARTHEST_MOVE = 64 };

typedef struct Usage {
    int uses;
    Scalar end;     // of a skip
    int stretch;    // counts the branches and loops that open or close before it
    int earliest;   // how many commands lie before it and all that moves down to it
    bool moves;     // down to its use
    Scalar becomes; // its new index
} Usage;

typedef struct Scheduler {
    Graph *graph;
    Usage *usages;
    ARRAY_OF(Scalar) waiting;
    ARRAY_OF(Term) terms;
} Scheduler;

static void use(Scheduler *scheduler, Scalar root) {
    const Graph *graph = scheduler->graph;
    PUSH(graph->compilation, scheduler->waiting, root);
    while (scheduler->waiting.count > 0) {
        const Scalar scalar = scheduler->waiting.items[--scheduler->waiting.count];
        const Term *term = term_at(graph, scalar);
        for (int i = 0, count = scheduler->usages[scalar].uses++ ? 0 : operand_count(graph, term);
             i < count; i++)
            PUSH(graph->compilation, scheduler->waiting, operand(graph, term, i));
    }
}

static bool is_run(const Scheduler *scheduler, Scalar scalar) {
    return scheduler->usages[scalar].uses > 0 && is_command(term_at(scheduler->graph, scalar));
}

// Every loop stays, even without a result: it may be endless. Later skips come first, since
// keeping one keeps the terms of its condition.
static void keep_flow(Scheduler *scheduler) {
    const Graph *graph = scheduler->graph;
    Usage *usages = scheduler->usages;
    for (Scalar i = 0; i < graph->terms.count; i++)
        if ((term_at(graph, i)->opcode == OP_LOOP || term_at(graph, i)->opcode == OP_REPEAT) &&
            !term_at(graph, i)->is_abandoned)
            use(scheduler, i);
    int *work_after =
        work_alloc(graph->compilation, (size_t)graph->terms.count + 1, sizeof *work_after);
    for (Scalar i = graph->terms.count - 1; i >= 0; i--) {
        const Term *term = term_at(graph, i);
        if (term->opcode == OP_END)
            usages[term->extra].end = i;
        if (term->opcode == OP_SKIP && !term->is_abandoned &&
            work_after[i + 1] - work_after[usages[i].end] >= MIN_WORK_TO_SKIP) {
            use(scheduler, i);
            use(scheduler, usages[i].end);
        }
        work_after[i] = work_after[i + 1] + (is_run(scheduler, i) ? OPCODES[term->opcode].cost : 0);
    }
}

// Whether a term is read by one other alone, with nothing between them that could be jumped over.
static bool belongs_to(const Scheduler *scheduler, Scalar scalar, Scalar user) {
    const Usage *usages = scheduler->usages;
    return is_run(scheduler, scalar) && is_arithmetic(term_at(scheduler->graph, scalar)->opcode) &&
           usages[scalar].uses == 1 && usages[scalar].stretch == usages[user].stretch;
}

// Rounding stays as it was, so this changes no bit.
static void fuse_product(const Scheduler *scheduler, Scalar index) {
    Term *sum = term_at(scheduler->graph, index);
    for (int side = 0; side < 2 && sum->opcode == OP_ADD; side++) {
        const Scalar scalar = sum->arguments[side], other = sum->arguments[1 - side];
        const Term *product = term_at(scheduler->graph, scalar);
        if (product->opcode == OP_MULTIPLY && belongs_to(scheduler, scalar, index)) {
            *sum = (Term){OP_MULTIPLY_ADD,
                          .arguments = {product->arguments[0], product->arguments[1], other}};
            scheduler->usages[scalar].uses = 0;
        }
    }
}

static void choose_moves(const Scheduler *scheduler) {
    Usage *usages = scheduler->usages;
    for (Scalar i = 0, stretch = 0, commands = 0; i < scheduler->graph->terms.count; i++) {
        const Term *term = term_at(scheduler->graph, i);
        usages[i].stretch = stretch;
        if (usages[i].uses > 0 && (term->opcode == OP_END || is_flow(term->opcode)))
            stretch++;
        if (!is_run(scheduler, i))
            continue;
        fuse_product(scheduler, i);
        usages[i].earliest = commands++;
        for (int k = 0; k < MAX_ARGUMENTS; k++) {
            Usage *argument = &usages[term->arguments[k]];
            if (!belongs_to(scheduler, term->arguments[k], i))
                continue;
            argument->moves = commands - argument->earliest <= FARTHEST_MOVE;
            usages[i].earliest = argument->moves ? min_int(usages[i].earliest, argument->earliest)
                                                 : usages[i].earliest;
        }
    }
}

static void add_in_order(Scheduler *scheduler, Scalar scalar) {
    const Term *term = term_at(scheduler->graph, scalar);
    for (int i = 0; i < MAX_ARGUMENTS; i++)
        if (scheduler->usages[term->arguments[i]].moves)
            add_in_order(scheduler, term->arguments[i]);
    scheduler->usages[scalar].becomes = scheduler->terms.count;
    PUSH(scheduler->graph->compilation, scheduler->terms, *term);
}

static void renumber(const Scheduler *scheduler) {
    Graph *graph = scheduler->graph;
    const Usage *usages = scheduler->usages;
    graph->terms.items = scheduler->terms.items;
    graph->terms.count = graph->terms.room = scheduler->terms.count;
    for (Term *term = graph->terms.items; term < graph->terms.items + graph->terms.count; term++) {
        for (int i = 0; i < MAX_ARGUMENTS; i++)
            term->arguments[i] = usages[term->arguments[i]].becomes;
        if (term->opcode == OP_END || term->opcode == OP_REPEAT || term->opcode == OP_PHI)
            term->extra = (uint32_t)usages[term->extra].becomes;
    }
    for (int length = 0; length < graph->lists.count; length += 1 + graph->lists.items[length])
        for (int i = 1; i <= graph->lists.items[length]; i++)
            graph->lists.items[length + i] = usages[graph->lists.items[length + i]].becomes;
}

void schedule(Graph *graph, Scalar *outputs, int output_count) {
    for (int i = 0; i < output_count; i++)
        if (term_at(graph, outputs[i])->is_uniform)
            outputs[i] = graph_append(graph, (Term){OP_COPY, .arguments = {outputs[i]}});
    Scheduler scheduler = {
        graph, .usages = work_alloc(graph->compilation, (size_t)graph->terms.count, sizeof(Usage))};
    use(&scheduler, ZERO);
    use(&scheduler, ALWAYS);
    for (int i = 0; i < output_count; i++)
        use(&scheduler, outputs[i]);
    keep_flow(&scheduler);
    choose_moves(&scheduler);
    for (Scalar i = 0; i < graph->terms.count; i++)
        if (scheduler.usages[i].uses > 0 && !scheduler.usages[i].moves)
            add_in_order(&scheduler, i);
    renumber(&scheduler);
    for (int i = 0; i < output_count; i++)
        outputs[i] = scheduler.usages[outputs[i]].becomes;
}
