// Inlines a call of one of the shader's functions.
#include "shader/frontend/lower/lowering.h"
#include "shader/frontend/lower/numbers.h"

static void check_callable(Lowering *lowering, const Expr *call) {
    if (!call->function->is_defined)
        refuse_token(lowering->compilation, call->token, "define it, with the same parameters",
                     "%.100s() is declared, but has no body", call->token->text);
    graph_spend(lowering->graph, lowering->depth / 64); // far quicker than terms
    for (const Frame *frame = lowering->frame; frame; frame = frame->caller)
        if (frame->function == call->function)
            refuse_token(lowering->compilation, call->token, "use a loop",
                         "a shader's functions cannot call themselves");
}

static const Scalar *converted(Lowering *lowering, const Scalar *scalars, const ShaderType *from,
                               const ShaderType *to) {
    if (!is_numeric(from) || number_kind(from) == number_kind(to))
        return scalars;
    Scalar *result = new_scalars(lowering, to->size);
    for (int i = 0; i < to->size; i++)
        result[i] =
            lower_conversion(lowering->graph, scalars[i], number_kind(from), number_kind(to));
    return result;
}

void pass_out(Lowering *lowering, const Expr *argument, Place place, const ShaderType *type,
              const Scalar *scalars) {
    store_place(lowering, place, converted(lowering, scalars, type, argument->type));
}

// Leaves the slots of its result and its parameters.
static int run_body(Lowering *lowering, const Function *function, const Scalar *const *arguments) {
    const Signature signature = function->signature;
    const Frame frame = {function, add_slot(lowering, function, signature.result->size),
                         lowering->frame};
    for (int i = 0; i < function->locals.count; i++) {
        const int slot =
            add_slot(lowering, function->locals.items[i], function->locals.items[i]->type->size);
        if (i < signature.count)
            lowering->slots.items[slot].scalars = arguments[i];
    }
    const int first_edge = lowering->edges.count, line = lowering->graph->line;
    lowering->frame = &frame;
    const Way way = begin_way(lowering, ALWAYS);
    lower_statements(lowering, function->body);
    end_way(lowering, way, &frame);
    lowering->frame = frame.caller;
    lowering->graph->line = line;
    lowering->slots.count = frame.result + 1 + signature.count;
    for (int i = first_edge; i < lowering->edges.count; i++)
        lowering->edges.items[i].slot_count =
            min_int(lowering->edges.items[i].slot_count, lowering->slots.count);
    arrive_at(lowering, first_edge, &frame);
    return frame.result;
}

// As in glslang, a variable is read only when all arguments are worked out, unless its parameter is
// const.
const Scalar *lower_call(Lowering *lowering, const Expr *call) {
    check_callable(lowering, call);
    const Parameter *parameters = call->function->signature.parameters;
    Place *places = work_alloc(lowering->compilation, (size_t)call->count, sizeof *places);
    const Scalar **values = work_alloc(lowering->compilation, (size_t)call->count, sizeof *values);
    for (int i = 0; i < call->count; i++) {
        places[i] = place_of(lowering, call->operands[i]);
        values[i] = parameters[i].is_const ? load_place(lowering, places[i]) : NULL;
    }
    for (int i = 0; i < call->count; i++)
        if (!values[i])
            values[i] = parameters[i].comes_in
                            ? converted(lowering, load_place(lowering, places[i]),
                                        call->operands[i]->type, parameters[i].type)
                            : variable_slot(lowering, call->kept[i])->scalars;
    const int result = run_body(lowering, call->function, values);
    for (int i = 0; i < call->count; i++) {
        const Scalar *value = lowering->slots.items[result + 1 + i].scalars;
        if (!parameters[i].comes_in)
            variable_slot(lowering, call->kept[i])->scalars = value;
        if (parameters[i].goes_out)
            pass_out(lowering, call->operands[i], places[i], parameters[i].type, value);
    }
    lowering->slots.count = result;
    return lowering->slots.items[result].scalars;
}
