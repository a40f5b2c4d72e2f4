#include "base/limit.h"
#include "shader/frontend/lower/lowering.h"
#include "shader/frontend/lower/numbers.h"
#include "shader/graph/arithmetic.h"

void enter_node(Lowering *lowering) {
    graph_spend(lowering->graph, 1);
    if (++lowering->depth > MAX_SHADER_INLINED_DEPTH)
        refuse_line(lowering->compilation, lowering->graph->line, "nest less",
                    "with its calls inlined, the shader nests more deeply than the limit of %d",
                    MAX_SHADER_INLINED_DEPTH);
}

static const Scalar *lower_construction(Lowering *lowering, const Expr *expr) {
    int total = 0;
    for (int i = 0; i < expr->count; i++)
        total += expr->operands[i]->type->size;
    Scalar *all = new_scalars(lowering, total), *next = all;
    for (int i = 0; i < expr->count; next += expr->operands[i++]->type->size)
        memcpy(next, lower_expr(lowering, expr->operands[i]),
               (size_t)expr->operands[i]->type->size * sizeof *all);
    if (!expr->picks && !expr->converts)
        return all;
    const TypeKind *from = operand_kinds(lowering->compilation, expr),
                   *to = kinds_of(lowering->compilation, expr->type);
    Scalar *result = new_scalars(lowering, expr->type->size);
    for (int i = 0; i < expr->type->size; i++) {
        const int source = constructed_from(expr, i, total);
        result[i] = lower_conversion(lowering->graph, all[source], from[source], to[i]);
    }
    return result;
}

static const Scalar *lower_operation(Lowering *lowering, const Expr *expr) {
    Operation operation = {expr, expr->intrinsic, .count = expr->count - expr->out_count};
    for (int i = 0; i < operation.count; i++)
        operation.x[i] =
            (Operand){expr->operands[i]->type, lower_expr(lowering, expr->operands[i])};
    const Scalar *result = lower_intrinsic(lowering, &operation), *next = result + expr->type->size;
    const ShaderType *first = expr->operands[0]->type,
                     *given = expr->intrinsic == DO_FREXP ? type_of_kind(first, TYPE_INT) : first;
    for (int i = operation.count; i < expr->count; i++, next += given->size)
        pass_out(lowering, expr->operands[i], place_of(lowering, expr->operands[i]), given, next);
    return result;
}

static const Scalar *lower_assignment(Lowering *lowering, const Expr *expr) {
    const Expr *target = expr->operands[0], *right = expr->operands[1];
    const Place place = place_of(lowering, target);
    const Scalar *value = lower_expr(lowering, right), *old = NULL;
    if (expr->intrinsic != DO_NOTHING) {
        old = load_place(lowering, place);
        value = lower_intrinsic(
            lowering,
            &(Operation){expr, expr->intrinsic, {{target->type, old}, {right->type, value}}, 2});
    }
    store_place(lowering, place, value);
    return expr->gives_old_value ? old : value;
}

// Such as `x < 0.5`, which costs less than a branch around it.
static bool is_trivial(const Expr *expr) {
    return !expr->has_effects && !expr->is_call && expr->depth <= 1;
}

static const Scalar *lower_choice(Lowering *lowering, const Expr *expr) {
    Graph *graph = lowering->graph;
    const Scalar *tested = lower_expr(lowering, *expr->operands), condition = *tested;
    const Expr *const *arms = expr->operands + 1;
    if (condition == ALWAYS || condition == NEVER)
        return lower_expr(lowering, arms[condition == NEVER]);
    if (is_trivial(arms[0]) && is_trivial(arms[1])) {
        const Scalar *yes = lower_expr(lowering, arms[0]), *no = lower_expr(lowering, arms[1]);
        Scalar *result = new_scalars(lowering, expr->type->size);
        for (int i = 0; i < expr->type->size; i++)
            result[i] = select_scalar(graph, condition, yes[i], no[i]);
        return result;
    }
    const int first_edge = lowering->edges.count,
              result = add_slot(lowering, expr, expr->type->size);
    for (int arm = 0; arm < 2; arm++) {
        const Way way = begin_way(lowering, arm == 0 ? condition : logical_not(graph, condition));
        const Scalar *value = 1 + arm == expr->settled ? tested : lower_expr(lowering, arms[arm]);
        lowering->slots.items[result].scalars = value;
        end_way(lowering, way, expr);
    }
    arrive_at(lowering, first_edge, expr);
    return lowering->slots.items[--lowering->slots.count].scalars;
}

static const Scalar *lower_sequence(Lowering *lowering, const Expr *expr) {
    lower_expr(lowering, expr->operands[0]);
    return lower_expr(lowering, expr->operands[1]);
}

const Scalar *lower_expr(Lowering *lowering, const Expr *expr) {
    static const Scalar *(*const lower[])(Lowering * lowering, const Expr *expr) = {
        [EXPR_CONSTANT] = constant_row,     [EXPR_CONSTRUCT] = lower_construction,
        [EXPR_INTRINSIC] = lower_operation, [EXPR_CALL] = lower_call,
        [EXPR_ASSIGN] = lower_assignment,   [EXPR_CHOICE] = lower_choice,
        [EXPR_SEQUENCE] = lower_sequence};
    if (!lower[expr->kind])
        return load_place(lowering, place_of(lowering, expr));
    enter_node(lowering);
    const Scalar *value = lower[expr->kind](lowering, expr);
    leave_node(lowering);
    return value;
}
