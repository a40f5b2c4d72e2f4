// A graph into a program: only the terms that its outputs need, each with a register.
#pragma once

#include "shader/graph/graph.h"

// The graph is left scheduled. It has `inputs` more than any program, from FIRST_FREE_REGISTER on.
Program assemble(Graph *graph, Scalar *outputs, int output_count, int host_count, int inputs);
