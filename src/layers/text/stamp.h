// The coverage of a small outline, in a form that can be added at any pixel.
#pragma once

#include "layers/stage.h"
#include "layers/vector/coverage.h"
#include "layers/vector/outline.h"

typedef struct Stamp Stamp;

// These fail when out of memory.
const Stamp *stamp_make(const Outline *outline, const Space *space, Arena *arena);
// Moves it by x and y. The coverage must hold nothing but stamps.
bool stamp_add(const Stamp *stamp, int x, int y, const Coverage *coverage, Arena *arena);
