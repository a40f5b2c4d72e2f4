// Telling an edge that a GPU has put a little elsewhere from one that has changed.
#pragma once

#include "picture/picture.h"

enum { CACHED_CELLS = 1024 };

// For two pictures of one size. Set the first three members. It is quickest row by row.
typedef struct EdgeMatcher {
    const Picture *expected, *actual;
    int levels;
    int last_moves[2]; // those that fitted last, which the next cell most likely shares
    struct {
        int number; // 1 + its place among the cells, or 0
        bool has_moved;
    } cells[CACHED_CELLS];
} EdgeMatcher;

// Whether a pixel that differs lies on an edge, and one move of up to a pixel explains all that
// differs around it.
bool is_moved_edge(EdgeMatcher *matcher, int x, int y);
