// One stage of a checked shader, as a graph.
#pragma once

#include "shader/frontend/lower/host_layout.h"
#include "shader/frontend/tree.h"
#include "shader/graph/graph.h"

// Returns the number of outputs, which interface.h lists.
int lower_stage(Graph *graph, const Unit *unit, const HostLayout *layout, ShaderStage stage,
                Scalar *outputs);
