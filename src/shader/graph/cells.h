// Finds what depends on a pixel only through two whole numbers, such as the hashes at the corners
// of a noise. It can be worked out once for each cell, which is a pair of those, and then looked
// up.
#pragma once

#include "shader/graph/saved_graph.h"

enum { MAX_CELL_GROUPS = 32, MAX_CELL_VALUES = 32, NO_CELL_GROUP = -1 };

// Terms with the same two keys, and no branch or loop between them.
typedef struct CellGroup {
    Scalar keys[2];
    Scalar values[MAX_CELL_VALUES]; // those that the splitter wants looked up, the earliest last
    int value_count;
} CellGroup;

// Gives each term its group, if looking that up would pay. No key comes from a loop.
const int *find_cell_groups(const Graph *graph, const SavedGraph *saved_graph, CellGroup *groups);
