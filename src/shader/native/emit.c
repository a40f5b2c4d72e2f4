// Gives a stretch's values vector registers. When those run out, the value whose next use is
// farthest goes to its home. If few are needed, each instruction is done for several vectors in a
// row, so that none waits for the one before.
#include "shader/native/stretch.h"

#include <limits.h>
#include <stdlib.h>

enum { NONE = -1, NEVER = INT_MAX, MAX_SLOTS = 32, MAX_WIDTH = 4 };
// More would not stay in a CPU's cache of decoded instructions.
enum { MAX_WIDENED_INSTRUCTIONS = 1200 };

typedef struct ValueState {
    int next_use;
    int uses_after[3]; // the next use of each argument, after this one
    int slot;          // or NONE
    bool is_live, is_at_home;
} ValueState;

// A slot is `width` vector registers.
typedef struct Allocator {
    Emitter86 *x86; // NULL for a trial
    const Value *values;
    ValueState *states;
    int count, width, slot_count;
    int holders[MAX_SLOTS];
    int evictions;
} Allocator;

static void find_uses(const Allocator *allocator) {
    ValueState *states = allocator->states;
    for (int i = 0; i < allocator->count; i++)
        states[i] = (ValueState){NEVER, .slot = NONE, .is_at_home = allocator->values[i].is_given};
    for (int i = allocator->count - 1; i >= 0; i--) {
        const Value *value = &allocator->values[i];
        states[i].is_live =
            !value->is_given && (value->is_needed_after || states[i].next_use != NEVER);
        const int arity = states[i].is_live ? instruction_arity(value->instruction) : 0;
        for (int k = 0; k < arity; k++)
            states[i].uses_after[k] = states[value->arguments[k]].next_use;
        for (int k = 0; k < arity; k++)
            states[value->arguments[k]].next_use = i;
    }
}

static Operand operand_of(const Allocator *allocator, int value, int vector) {
    const int slot = allocator->states[value].slot;
    Operand home = allocator->values[value].home;
    home.index += home.location == IN_LANES ? vector * x86_lanes(allocator->x86) : 0;
    return slot == NONE ? home : (Operand){IN_VECTOR, slot * allocator->width + vector};
}

static void send_home(const Allocator *allocator, int value) {
    ValueState *state = &allocator->states[value];
    for (int i = 0; allocator->x86 && !state->is_at_home && i < allocator->width; i++)
        x86_store(allocator->x86, state->slot * allocator->width + i,
                  allocator->values[value].home.index + i * x86_lanes(allocator->x86));
    state->is_at_home = true;
}

static void release(Allocator *allocator, int value) {
    ValueState *state = &allocator->states[value];
    if (state->slot != NONE)
        allocator->holders[state->slot] = NONE;
    state->slot = NONE;
}

// What has no home, or is needed now, is too little to fill all slots.
static int free_slot(Allocator *allocator) {
    int farthest = 0, farthest_use = NONE;
    for (int slot = 0; slot < allocator->slot_count; slot++) {
        const int holder = allocator->holders[slot];
        if (holder == NONE)
            return slot;
        if (allocator->values[holder].home.location != IN_VECTOR &&
            allocator->states[holder].next_use > farthest_use) {
            farthest = slot;
            farthest_use = allocator->states[holder].next_use;
        }
    }
    const int holder = allocator->holders[farthest];
    allocator->evictions += !allocator->states[holder].is_at_home;
    send_home(allocator, holder);
    release(allocator, holder);
    return farthest;
}

static void take_slot(Allocator *allocator, int value, int slot) {
    allocator->holders[slot] = value;
    allocator->states[value].slot = slot;
}

static void load(Allocator *allocator, int value) {
    if (allocator->states[value].slot != NONE)
        return;
    const int slot = free_slot(allocator);
    for (int i = 0; allocator->x86 && i < allocator->width; i++) {
        const Operand home = operand_of(allocator, value, i);
        x86_compute(allocator->x86, X86_MOVE, slot * allocator->width + i, &home);
    }
    take_slot(allocator, value, slot);
}

static void compute(Allocator *allocator, int index) {
    const Value *value = &allocator->values[index];
    ValueState *states = allocator->states;
    const int arity = min_int(instruction_arity(value->instruction), COUNT_OF(value->arguments));
    const bool swaps =
        instruction_commutes(value->instruction) && states[value->arguments[0]].slot == NONE;
    const int arguments[] = {value->arguments[swaps], value->arguments[!swaps],
                             value->arguments[2]};
    for (int k = 0; k < arity; k++)
        if (k < arity - 1 || value->instruction == X86_SELECT)
            load(allocator, arguments[k]);
    Operand operands[MAX_WIDTH][3];
    for (int i = 0; allocator->x86 && i < allocator->width; i++)
        for (int k = 0; k < arity; k++)
            operands[i][k] = operand_of(allocator, arguments[k], i);
    for (int k = 0; k < arity; k++)
        if ((states[value->arguments[k]].next_use = states[index].uses_after[k]) == NEVER)
            release(allocator, value->arguments[k]);
    const int slot = free_slot(allocator);
    for (int i = 0; allocator->x86 && i < allocator->width; i++) {
        Operand *last = &operands[i][arity - 1];
        if (last->location > IN_LANES && value->instruction != X86_MOVE)
            *last = i == 0 ? x86_share(allocator->x86, *last) : operands[0][arity - 1];
        x86_compute(allocator->x86, value->instruction, slot * allocator->width + i, operands[i]);
    }
    take_slot(allocator, index, slot);
    if (value->is_needed_after)
        send_home(allocator, index);
    if (states[index].next_use == NEVER)
        release(allocator, index);
}

// Gives the number of values that had to be stored for lack of a slot.
static int allocate(Allocator allocator) {
    find_uses(&allocator);
    for (int slot = 0; slot < allocator.slot_count; slot++)
        allocator.holders[slot] = NONE;
    for (int i = 0; i < allocator.count; i++)
        if (allocator.states[i].is_live)
            compute(&allocator, i);
    return allocator.evictions;
}

size_t stretch_emit(Emitter86 *x86, const Value *values, int count) {
    enum { FEWEST_SLOTS = 7, VALUES_FOR_AN_EVICTION = 16 };
    Allocator allocator = {NULL, values, calloc((size_t)count, sizeof(ValueState)), .count = count,
                           .width = MAX_WIDTH};
    if (!allocator.states) {
        x86->code.failed = true;
        return 0;
    }
    for (;; allocator.width /= 2) {
        allocator.slot_count = x86_vector_count(x86) / allocator.width;
        if (allocator.width == 1 || (allocator.slot_count >= FEWEST_SLOTS &&
                                     count * allocator.width <= MAX_WIDENED_INSTRUCTIONS &&
                                     allocate(allocator) * VALUES_FOR_AN_EVICTION <= count))
            break;
    }
    size_t loop = 0;
    const size_t start = x86_begin_function(x86, &loop);
    allocator.x86 = x86;
    allocate(allocator);
    x86_end_function(x86, loop, allocator.width * x86_lanes(x86));
    free(allocator.states);
    return start;
}
