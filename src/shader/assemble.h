// A graph into a program: only the terms that its outputs need, each with a register.
#pragma once

#include "shader/graph.h"

// `is_read` has a flag for each of the host's numbers, which this sets if the program reads it.
Program assemble(Graph *graph, Scalar *outputs, int output_count, int host_count, bool *is_read);
