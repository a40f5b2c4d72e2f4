// A graph or a program as text, for those who work on the compiler. docs/compiler.md shows both.
#pragma once

#include "shader/graph/saved_graph.h"

void print_graph(const SavedGraph *graph, Buffer *out);
void print_program(const Program *program, Buffer *out);
