// Variables, and reading and setting parts of them.
#include "shader/frontend/lower/lowering.h"
#include "shader/graph/arithmetic.h"
#include "shader/numbers.h"

Scalar *new_scalars(Lowering *lowering, int count) {
    graph_spend(lowering->graph, 1 + count / 64); // far quicker than terms
    return work_alloc(lowering->compilation, (size_t)count, sizeof(Scalar));
}

int add_slot(Lowering *lowering, const void *owner, int size) {
    const Slot slot = {owner, size, .scalars = new_scalars(lowering, size)};
    PUSH(lowering->compilation, lowering->slots, slot);
    return lowering->slots.count - 1;
}

static int slot_index(const Lowering *lowering, const Variable *variable) {
    return variable->slot + (variable->storage == STORAGE_LOCAL ? lowering->frame->result + 1 : 0);
}

Slot *variable_slot(const Lowering *lowering, const Variable *variable) {
    return &lowering->slots.items[slot_index(lowering, variable)];
}

Scalar host_number(Graph *graph, int index) {
    return graph_add(graph, (Term){OP_UNIFORM, .extra = (uint32_t)index});
}

// Where the row for some numbers is kept, since a large one may be read in many places.
static void **kept_row(Lowering *lowering, const void *numbers, int size) {
    const uintptr_t key[] = {(uintptr_t)numbers, (uintptr_t)size};
    return work_slot(lowering->compilation, &lowering->rows, key, sizeof key);
}

const Scalar *constant_row(Lowering *lowering, const Expr *constant) {
    const ShaderType *type = constant->type;
    void *own = NULL,
         **kept = is_numeric(type) ? &own : kept_row(lowering, constant->numbers, type->size);
    if (*kept)
        return *kept;
    Scalar *row = *kept = new_scalars(lowering, type->size);
    bits_from_numbers(type, constant->numbers, (uint32_t *)row);
    for (int i = 0; i < type->size; i++)
        row[i] = of_bits(lowering->graph, (uint32_t)row[i]);
    return row;
}

static const Scalar *given_row(Lowering *lowering, const Variable *variable) {
    Graph *graph = lowering->graph;
    const HostLayout *layout = lowering->layout;
    void **kept = kept_row(lowering, variable, 0);
    if (*kept)
        return *kept;
    Scalar *row = *kept = new_scalars(lowering, variable->type->size);
    int *numbers = new_scalars(lowering, variable->type->size);
    host_numbers(lowering->unit, variable, numbers);
    for (int i = 0; i < variable->type->size; i++)
        row[i] = variable->storage == STORAGE_PIXEL
                     ? graph_add(graph, (Term){OP_INPUT, .extra = (uint32_t)(INPUT_X + i)})
                 : layout->kinds[numbers[i]] == TYPE_SAMPLER
                     ? of_bits(graph, layout->defaults[numbers[i]])
                     : host_number(graph, numbers[i]);
    return row;
}

Scalar clamped_index(Graph *graph, Scalar index, int count) {
    const Scalar last = of_bits(graph, (uint32_t)count - 1);
    return select_scalar(graph, op2(graph, OP_INT_LESS, index, ZERO), ZERO,
                         select_scalar(graph, op2(graph, OP_INT_LESS, index, last), index, last));
}

static int picked(Place place, int number) {
    return place.picks ? place.picks[number] : number;
}

// One of `count` parts that follow each other from `first` on, by an index that lies within them.
static Place part_of(Lowering *lowering, Place whole, int first, int size, Scalar index,
                     int count) {
    Graph *graph = lowering->graph;
    int *offsets = new_scalars(lowering, whole.offset_count * count);
    for (int i = 0; i < whole.offset_count * count; i++)
        offsets[i] = whole.offsets[i / count] + picked(whole, first + i % count * size);
    if (count > 1)
        whole.index = op2(graph, OP_INT_ADD,
                          with_bits(graph, OP_INT_MULTIPLY, whole.index, (uint32_t)count), index);
    return (Place){whole.fixed,         whole.slot, size, offsets, whole.offset_count * count,
                   .index = whole.index};
}

static Place place_within(Lowering *lowering, Place whole, const Expr *part) {
    const int size = part->type->size;
    if (part->kind == EXPR_MEMBER)
        return part_of(lowering, whole, part->offset, size, ZERO, 1);
    if (part->kind == EXPR_INDEX) {
        const int count = part->operands[0]->type->count;
        const Scalar index =
            clamped_index(lowering->graph, *lower_expr(lowering, part->operands[1]), count);
        return is_constant(lowering->graph, index)
                   ? part_of(lowering, whole, (int)term_at(lowering->graph, index)->extra * size,
                             size, ZERO, 1)
                   : part_of(lowering, whole, 0, size, index, count);
    }
    uint8_t *picks = work_alloc(lowering->compilation, (size_t)size, sizeof *picks);
    for (int i = 0; i < size; i++)
        picks[i] = (uint8_t)picked(whole, part->picks[i]);
    whole.picks = picks;
    whole.size = size;
    return whole;
}

Place place_of(Lowering *lowering, const Expr *expr) {
    static const int start = 0;
    Place place = {.size = expr->type->size, &start, 1, ZERO};
    enter_node(lowering);
    if (is_part(expr))
        place = place_within(lowering, place_of(lowering, *expr->operands), expr);
    else if (expr->kind != EXPR_VARIABLE)
        place.fixed = lower_expr(lowering, expr);
    else if (expr->variable->storage == STORAGE_HOST || expr->variable->storage == STORAGE_PIXEL)
        place.fixed = given_row(lowering, expr->variable);
    else
        place.slot = slot_index(lowering, expr->variable);
    leave_node(lowering);
    return place;
}

const Scalar *load_place(Lowering *lowering, Place place) {
    enum { LARGEST_COPIED = 16 }; // a matrix
    const Scalar *held = place.fixed ? place.fixed : lowering->slots.items[place.slot].scalars;
    const bool may_change = !place.fixed && lowering->slots.items[place.slot].is_unshared;
    if (place.offset_count == 1 && !place.picks && (!may_change || place.size > LARGEST_COPIED)) {
        if (may_change)
            lowering->slots.items[place.slot].is_unshared = false;
        return held + *place.offsets;
    }
    Scalar *result = new_scalars(lowering, place.size),
           *choices = new_scalars(lowering, place.offset_count);
    for (int i = 0; i < place.size; i++) {
        for (int k = 0; k < place.offset_count; k++)
            choices[k] = held[place.offsets[k] + picked(place, i)];
        result[i] = graph_pick(lowering->graph, place.index, choices, place.offset_count);
    }
    return result;
}

void store_place(Lowering *lowering, Place place, const Scalar *scalars) {
    Graph *graph = lowering->graph;
    Slot *slot = &lowering->slots.items[place.slot];
    if (place.size == slot->size && !place.picks) {
        slot->scalars = scalars;
        slot->is_unshared = false;
        return;
    }
    Scalar *row = slot->is_unshared ? (Scalar *)slot->scalars
                                    : memcpy(new_scalars(lowering, slot->size), slot->scalars,
                                             (size_t)slot->size * sizeof *row);
    for (int k = 0; k < place.offset_count; k++) {
        const Scalar is_target = with_bits(graph, OP_INT_EQUAL, place.index, (uint32_t)k);
        for (int i = 0; i < place.size; i++) {
            Scalar *number = &row[place.offsets[k] + picked(place, i)];
            *number = select_scalar(graph, is_target, scalars[i], *number);
        }
    }
    slot->scalars = row;
    slot->is_unshared = true;
}
