// A stage's scheduled graph, kept so that programs for special cases can be assembled from it.
#pragma once

#include "shader/graph/graph.h"

typedef struct SavedGraph {
    const Term *terms; // NULL if there are too many to go through again
    const Scalar *lists, *outputs;
    int term_count, list_size, output_count;
} SavedGraph;

SavedGraph graph_save(const Graph *graph, const Scalar *outputs, int output_count);
// A graph that starts with its terms, at the same indices.
Graph graph_restore(const SavedGraph *saved_graph, Compilation *compilation);
// Leaves out its loops and skips, for outputs that depend on no loop.
void graph_drop_flow(Graph *graph);
