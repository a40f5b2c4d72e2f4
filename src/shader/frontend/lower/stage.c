#include "shader/frontend/lower/stage.h"

#include "shader/frontend/lower/lowering.h"
#include "shader/graph/arithmetic.h"

// Each pixel gets its own value from a plane: the value at a corner, and its slopes.
static void interpolate_varyings(Lowering *lowering) {
    Graph *graph = lowering->graph;
    const Variables globals = lowering->unit->globals;
    int next = lowering->layout->first_plane;
    Scalar from_corner[2];
    for (int axis = 0; axis < 2; axis++) {
        const Scalar pixel =
            graph_add(graph, (Term){OP_INPUT, .extra = (uint32_t)(INPUT_X + axis)});
        from_corner[axis] = minus(graph, pixel, host_number(graph, next++));
    }
    for (int i = 0; i < globals.count; i++) {
        const Variable *varying = globals.items[i];
        if (!varying->is_varying)
            continue;
        Scalar *row = new_scalars(lowering, varying->type->size);
        for (int k = 0; k < varying->type->size; k++, next += PLANE_NUMBERS) {
            row[k] = host_number(graph, next);
            for (int axis = 0; axis < 2 && is_interpolated(varying); axis++)
                row[k] = plus(graph, row[k],
                              times(graph, from_corner[axis], host_number(graph, next + 1 + axis)));
        }
        variable_slot(lowering, varying)->scalars = row;
    }
}

// GLSL's other globals belong to its fragment shader.
static void start_globals(Lowering *lowering) {
    const Variables globals = lowering->unit->globals;
    for (int i = 0; i < globals.count; i++) {
        const Variable *global = globals.items[i];
        if (!global->initial ||
            (lowering->is_vertex && lowering->unit->language->has_fragment_globals &&
             !global->built_in && !global->is_const))
            continue;
        const Scalar *value = lower_expr(lowering, global->initial);
        variable_slot(lowering, global)->scalars = value;
    }
}

static int add_varyings(const Lowering *lowering, Scalar *outputs) {
    const Variables globals = lowering->unit->globals;
    int count = FIRST_VARYING;
    for (int i = 0; i < globals.count; i++)
        for (int k = 0; globals.items[i]->is_varying && k < globals.items[i]->type->size; k++)
            outputs[count++] = variable_slot(lowering, globals.items[i])->scalars[k];
    return count;
}

int lower_stage(Graph *graph, const Unit *unit, const HostLayout *layout, ShaderStage stage,
                Scalar *outputs) {
    Lowering lowering = {graph->compilation, unit, layout, stage == STAGE_VERTEX, .graph = graph};
    for (uint32_t input = INPUT_X; input <= INPUT_IS_NEEDED;
         input++) // so that they hold everywhere
        graph_add(graph, (Term){OP_INPUT, .extra = input});
    for (int i = 0; i < unit->globals.count; i++)
        add_slot(&lowering, unit->globals.items[i], unit->globals.items[i]->type->size);
    if (stage == STAGE_FRAGMENT)
        interpolate_varyings(&lowering);
    const Function *entry = unit->stages[stage];
    const int result = add_slot(&lowering, entry, entry->signature.result->size);
    const Way way = begin_way(&lowering, ALWAYS);
    start_globals(&lowering);
    const Scalar *value =
        lower_call(&lowering, &(Expr){EXPR_CALL, .token = entry->name, .function = entry});
    lowering.slots.items[result].scalars = value;
    end_way(&lowering, way, outputs);
    const FlowEdge end = join_edges(&lowering, 0, outputs);
    if (end.condition != NEVER)
        restore_slots(&lowering, end.slots);
    memcpy(outputs, lowering.slots.items[result].scalars,
           (size_t)entry->signature.result->size * sizeof *outputs);
    if (stage == STAGE_VERTEX)
        return add_varyings(&lowering, outputs);
    outputs[RESULT_IS_ALIVE] = end.condition;
    return RESULT_COUNT;
}
