#include "shader/frontend/lower/lowering.h"
#include "shader/graph/arithmetic.h"

static void lower_way(Lowering *lowering, Scalar condition, const Stmt *body, const void *target) {
    if (!body) {
        add_edge(lowering, target, condition);
        return;
    }
    const Way way = begin_way(lowering, condition);
    lower_statements(lowering, body);
    end_way(lowering, way, target);
}

static void lower_if(Lowering *lowering, const Stmt *stmt) {
    const Scalar condition = *lower_expr(lowering, stmt->expr);
    const int first_edge = lowering->edges.count;
    lower_way(lowering, condition, stmt->body, stmt);
    lower_way(lowering, logical_not(lowering->graph, condition), stmt->otherwise, stmt);
    arrive_at(lowering, first_edge, stmt);
}

static void lower_switch(Lowering *lowering, const Stmt *stmt) {
    Graph *graph = lowering->graph;
    const Scalar selector = *lower_expr(lowering, stmt->expr);
    const int first_edge = lowering->edges.count;
    const Stmt *otherwise = stmt;
    Scalar any = NEVER;
    for (const Stmt *label = stmt->body; label; label = label->next) {
        if (!label->expr) {
            otherwise = label;
            continue;
        }
        const Scalar matches =
            op2(graph, OP_INT_EQUAL, selector, *lower_expr(lowering, label->expr));
        any = op2(graph, OP_OR, any, matches);
        add_edge(lowering, label, matches);
    }
    add_edge(lowering, otherwise, logical_not(graph, any));
    const void *const outer_break = lowering->after_break;
    lowering->after_break = stmt;
    for (const Stmt *label = stmt->body; label; label = label->next) {
        const Way way = begin_way(lowering, ALWAYS);
        arrive_at(lowering, first_edge, label);
        lower_statements(lowering, label->body);
        end_way(lowering, way, label->next ? label->next : stmt);
    }
    lowering->after_break = outer_break;
    arrive_at(lowering, first_edge, stmt);
}

static void lower_return(Lowering *lowering, const Stmt *stmt) {
    if (stmt->expr) {
        const Scalar *value = lower_expr(lowering, stmt->expr);
        lowering->slots.items[lowering->frame->result].scalars = value;
    }
    jump_to(lowering, lowering->frame);
}

static void lower_statement(Lowering *lowering, const Stmt *stmt) {
    const int first_edge = lowering->edges.count;
    switch (stmt->kind) {
    case STMT_EXPR:
        if (stmt->expr)
            lower_expr(lowering, stmt->expr);
        break;
    case STMT_BLOCK:
    case STMT_CASE:
        lower_statements(lowering, stmt->body);
        break;
    case STMT_IF:
        lower_if(lowering, stmt);
        break;
    case STMT_LOOP:
        lower_loop(lowering, stmt);
        arrive_at(lowering, first_edge, stmt);
        break;
    case STMT_SWITCH:
        lower_switch(lowering, stmt);
        break;
    case STMT_BREAK:
    case STMT_CONTINUE:
        jump_to(lowering,
                stmt->kind == STMT_BREAK ? lowering->after_break : lowering->after_continue);
        break;
    case STMT_RETURN:
        lower_return(lowering, stmt);
        break;
    case STMT_DISCARD:
        jump_to(lowering, DISCARDED);
    }
}

void lower_statements(Lowering *lowering, const Stmt *first) {
    for (const Stmt *stmt = first; stmt && !lowering->is_dead; stmt = stmt->next) {
        lowering->graph->line = stmt->line;
        enter_node(lowering);
        lower_statement(lowering, stmt);
        leave_node(lowering);
    }
}
