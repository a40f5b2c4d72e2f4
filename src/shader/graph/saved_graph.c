#include "shader/graph/saved_graph.h"

enum { MAX_TERMS = 10000 };

SavedGraph graph_save(const Graph *graph, const Scalar *outputs, int output_count) {
    Compilation *compilation = graph->compilation;
    if (graph->terms.count > MAX_TERMS)
        return (SavedGraph){0};
    return (SavedGraph){
        keep_copy(compilation, graph->terms.items, (size_t)graph->terms.count, sizeof(Term)),
        keep_copy(compilation, graph->lists.items, (size_t)graph->lists.count, sizeof(Scalar)),
        keep_copy(compilation, outputs, (size_t)output_count, sizeof(Scalar)),
        graph->terms.count,
        graph->lists.count,
        output_count};
}

Graph graph_restore(const SavedGraph *saved_graph, Compilation *compilation) {
    Graph graph = {0};
    graph_start(&graph, compilation);
    for (Scalar i = graph.terms.count; i < saved_graph->term_count; i++)
        graph_append(&graph, saved_graph->terms[i]);
    for (int i = 0; i < saved_graph->list_size; i++)
        PUSH(compilation, graph.lists, saved_graph->lists[i]);
    return graph;
}

void graph_drop_flow(Graph *graph) {
    for (Term *term = graph->terms.items; term < graph->terms.items + graph->terms.count; term++)
        term->is_abandoned = is_flow(term->opcode);
}
