#include "shader/frontend/spirv/lowering.h"

#include "base/limit.h"
#include "shader/graph/arithmetic.h"

void refuse_instruction(const Lowering *lowering) {
    refuse_line(lowering->compilation, lowering->graph->line,
                "keep to GLSL ES 3.0 and Godot's built-ins",
                "arclight does not draw a function or a feature that this line uses");
}

Scalar *new_scalars(Lowering *lowering, int count) {
    graph_spend(lowering->graph, 1 + count / 64); // far quicker than terms
    return work_alloc(lowering->compilation, (size_t)count, sizeof(Scalar));
}

void check_type(Lowering *lowering, const ShaderType *type, const char *name) {
    if (!type->unsupported && type->size <= MAX_SHADER_VARIABLE)
        return;
    const int named = name ? line_of_word(lowering->tokens, name) : 0,
              line = named ? named : lowering->graph->line;
    if (type->unsupported)
        refuse_line(lowering->compilation, line, "use floats, and sampler2D",
                    "arclight does not draw %s", type->unsupported);
    refuse_line(lowering->compilation, line, "make it smaller, or read a picture",
                "\"%s\" has over the limit of %d numbers", named ? written_name(name) : "a value",
                MAX_SHADER_VARIABLE);
}

int add_variable(Lowering *lowering, uint32_t id, const ShaderType *type, const Scalar *scalars) {
    static const int start = 0;
    check_type(lowering, type, lowering->module->ids[id].name);
    const Variable variable = {id, type->size,
                               scalars ? scalars : new_scalars(lowering, type->size)};
    lowering->ids[id].pointer = (Pointer){lowering->variables.count, &start, 1, ZERO};
    PUSH(lowering->compilation, lowering->variables, variable);
    return lowering->variables.count - 1;
}

Scalar clamped_index(Graph *graph, Scalar index, int count) {
    const Scalar last = of_bits(graph, (uint32_t)count - 1);
    return select_scalar(graph, op2(graph, OP_INT_LESS, index, ZERO), ZERO,
                         select_scalar(graph, op2(graph, OP_INT_LESS, index, last), index, last));
}

Pointer pointer_into(Lowering *lowering, Spirv chain) {
    enum { BASE = 3, FIRST_INDEX };
    Graph *graph = lowering->graph;
    Pointer pointer = lowering->ids[chain[BASE]].pointer;
    const ShaderType *type = type_of_id(lowering, chain[BASE])->item;
    for (int step = FIRST_INDEX; step < spirv_length(chain); step++) {
        const Scalar index = clamped_index(graph, *scalars_of(lowering, chain[step]), type->count);
        const int choices = is_constant(graph, index) ? 1 : type->count,
                  first = choices == 1 ? (int)term_at(graph, index)->extra : 0;
        int *offsets = new_scalars(lowering, pointer.offset_count * choices);
        const ShaderType *part = NULL;
        for (int i = 0; i < pointer.offset_count * choices; i++) {
            offsets[i] = pointer.offsets[i / choices];
            part = type_part(type, first + i % choices, &offsets[i]);
        }
        if (choices > 1)
            pointer.index =
                op2(graph, OP_INT_ADD,
                    op2(graph, OP_INT_MULTIPLY, pointer.index, of_bits(graph, (uint32_t)choices)),
                    index);
        pointer.offsets = offsets;
        pointer.offset_count *= choices;
        type = part ? part : type;
    }
    return pointer;
}

const Scalar *load_through(Lowering *lowering, Pointer pointer, int size) {
    const Scalar *held = lowering->variables.items[pointer.variable].scalars;
    if (pointer.offset_count == 1)
        return held + pointer.offsets[0];
    Scalar *result = new_scalars(lowering, size),
           *choices = new_scalars(lowering, pointer.offset_count);
    for (int i = 0; i < size; i++) {
        for (int k = 0; k < pointer.offset_count; k++)
            choices[k] = held[pointer.offsets[k] + i];
        result[i] = graph_pick(lowering->graph, pointer.index, choices, pointer.offset_count);
    }
    return result;
}

void store_through(Lowering *lowering, Pointer pointer, const Scalar *scalars, int size) {
    Graph *graph = lowering->graph;
    Variable *variable = &lowering->variables.items[pointer.variable];
    if (size == variable->size) {
        variable->scalars = scalars;
        return;
    }
    Scalar *row = memcpy(new_scalars(lowering, variable->size), variable->scalars,
                         (size_t)variable->size * sizeof *row);
    for (int k = 0; k < pointer.offset_count; k++) {
        const Scalar is_target =
            op2(graph, OP_INT_EQUAL, pointer.index, of_bits(graph, (uint32_t)k));
        for (int i = 0; i < size; i++)
            row[pointer.offsets[k] + i] =
                select_scalar(graph, is_target, scalars[i], row[pointer.offsets[k] + i]);
    }
    variable->scalars = row;
}
