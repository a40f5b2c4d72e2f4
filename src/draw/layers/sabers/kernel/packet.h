// Light is worked out for a packet of rays at a time, in short passes over its vectors. A CPU
// overlaps the turns of such a loop, where it would wait for each step of one long formula.
#pragma once

#include "draw/kernel/kernel.h"

enum { PACKET = BLOCK_PIXELS / LANES }; // vectors

// Unrolled, the passes would double the size of the code and run slower.
#define FOR_EACH_VECTOR(i, count) _Pragma("GCC unroll 1") for (int(i) = 0; (i) < (count); (i)++)
