// Telling an edge that a GPU has put a little elsewhere from one that has changed.
#pragma once

#include "image/picture.h"

// Whether a pixel that differs in two pictures of one size does so as where an edge has moved by
// under a pixel. Anti-aliasing that `actual` has lost is no such move.
bool is_moved_edge(const Picture *expected, const Picture *actual, int x, int y, int levels);
