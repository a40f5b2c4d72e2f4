// Lowering: walking the tree once, with terms in place of numbers. Calls are inlined, and a
// variable is only the terms that it holds at the moment. This is what the parts share. They call
// each other, as the tree's nodes hold each other.
#pragma once

#include "shader/frontend/lower/host_layout.h"
#include "shader/frontend/tree.h"
#include "shader/graph/graph.h"

// What a variable holds. A row that copies share never changes.
typedef struct Slot {
    const void *owner; // a Variable, or the Function or Expr whose result it is
    int size;
    bool is_unshared; // so that setting a part need not copy the row
    const Scalar *scalars;
} Slot;

// A part of a value. An index that is not constant chooses among several offsets.
typedef struct Place {
    const Scalar *fixed; // the value, unless it lies in a slot
    int slot, size;
    const int *offsets;
    int offset_count;
    Scalar index;
    const uint8_t *picks; // from each offset on; NULL for all in order
} Place;

// Pixels on their way to code that is lowered later.
typedef struct FlowEdge {
    const void *target; // any address that stands for that code
    Scalar condition;   // within the innermost open branch
    Slot *slots;
    int slot_count;
} FlowEdge;

// A region that only the pixels of a condition take.
typedef struct Branch {
    Scalar condition, skip;
    int outer_region, first_edge;
} Branch;

// A call in progress. Its locals follow the slot of its result.
typedef struct Frame {
    const Function *function;
    int result;
    const struct Frame *caller;
} Frame;

typedef struct Lowering {
    Compilation *compilation;
    const Unit *unit;
    const HostLayout *layout;
    bool is_vertex;
    Graph *graph;
    ARRAY_OF(Slot) slots; // the globals, and then those of each frame
    const Frame *frame;
    int depth;
    Trie *rows; // of uniforms and large constants
    ARRAY_OF(FlowEdge) edges;
    ARRAY_OF(Branch) branches;
    ARRAY_OF(Slot) saved; // the slots as each open way found them
    bool is_dead;         // no pixel gets here
    const void *after_break, *after_continue;
    Trie *facts; // what has been learnt of loops
} Lowering;

// places.c
Scalar *new_scalars(Lowering *lowering, int count);
// It holds zeros.
int add_slot(Lowering *lowering, const void *owner, int size);
Slot *variable_slot(const Lowering *lowering, const Variable *variable);
Scalar host_number(Graph *graph, int index);
const Scalar *constant_row(Lowering *lowering, const Expr *constant);
Place place_of(Lowering *lowering, const Expr *expr);
const Scalar *load_place(Lowering *lowering, Place place);
void store_place(Lowering *lowering, Place place, const Scalar *scalars);
// A whole number from 0 to count - 1.
Scalar clamped_index(Graph *graph, Scalar index, int count);

// edges.c
#define DISCARDED NULL // the target of `discard`
Slot *copy_slots(Lowering *lowering);
void restore_slots(Lowering *lowering, const Slot *slots);
void add_edge(Lowering *lowering, const void *target, Scalar condition);
// Sends all pixels that are here.
void jump_to(Lowering *lowering, const void *target);
// Takes the edges to a target, from the `first` on, out of the list, and makes one of them.
FlowEdge join_edges(Lowering *lowering, int first, const void *target);
// Goes on with the pixels that reach a target, in a branch if that is not all.
void arrive_at(Lowering *lowering, int first_edge, const void *target);
// The code between these two is for the pixels of a condition, and those that get through it jump
// to the target. Afterwards all is as it was before.
typedef struct Way {
    int first_saved, branch_count;
    bool was_dead;
} Way;
Way begin_way(Lowering *lowering, Scalar condition);
void end_way(Lowering *lowering, Way way, const void *target);

// expressions.c
const Scalar *lower_expr(Lowering *lowering, const Expr *expr);
// Between these, something is lowered that may hold its like.
void enter_node(Lowering *lowering);
static inline void leave_node(Lowering *lowering) {
    lowering->depth--;
}

// statements.c: each from this one on, which may be NULL
void lower_statements(Lowering *lowering, const Stmt *first);
// loops.c: leaves the edges that go on after it in the list, with the loop as their target
void lower_loop(Lowering *lowering, const Stmt *loop);
// calls.c
const Scalar *lower_call(Lowering *lowering, const Expr *call);
// `scalars` are of that type, and the place is that of `argument`.
void pass_out(Lowering *lowering, const Expr *argument, Place place, const ShaderType *type,
              const Scalar *scalars);

enum { MAX_OPERANDS = 5 };

typedef struct Operand {
    const ShaderType *type;
    const Scalar *scalars;
} Operand;

// An intrinsic with the operands that come in.
typedef struct Operation {
    const Expr *expr;
    Intrinsic intrinsic;
    Operand x[MAX_OPERANDS];
    int count;
} Operation;

// intrinsics.c: the result, and after it what each `out` operand gets
const Scalar *lower_intrinsic(Lowering *lowering, const Operation *operation);
// textures.c
const Scalar *lower_texture(Lowering *lowering, const Operation *operation);
