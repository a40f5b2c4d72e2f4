#include "shader/graph/blueprint.h"

enum { MOST_TERMS = 10000 };

Blueprint blueprint_keep(const Graph *graph, const Scalar *outputs, int output_count) {
    Compilation *compilation = graph->compilation;
    if (graph->terms.count > MOST_TERMS)
        return (Blueprint){0};
    return (Blueprint){
        keep_copy(compilation, graph->terms.items, (size_t)graph->terms.count, sizeof(Term)),
        keep_copy(compilation, graph->lists.items, (size_t)graph->lists.count, sizeof(Scalar)),
        keep_copy(compilation, outputs, (size_t)output_count, sizeof(Scalar)),
        graph->terms.count,
        graph->lists.count,
        output_count};
}

Graph blueprint_graph(const Blueprint *blueprint, Compilation *compilation) {
    Graph graph = {0};
    graph_start(&graph, compilation);
    for (Scalar i = graph.terms.count; i < blueprint->term_count; i++)
        graph_append(&graph, blueprint->terms[i]);
    for (int i = 0; i < blueprint->list_size; i++)
        PUSH(compilation, graph.lists, blueprint->lists[i]);
    return graph;
}

void graph_drop_flow(Graph *graph) {
    for (Term *term = graph->terms.items; term < graph->terms.items + graph->terms.count; term++)
        term->is_abandoned = term->opcode >= OP_SKIP && term->opcode <= OP_REPEAT;
}
