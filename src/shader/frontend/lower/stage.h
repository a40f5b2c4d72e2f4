// One stage of a checked shader, as a graph.
#pragma once

#include "shader/frontend/tree.h"
#include "shader/graph/graph.h"

// Where the host's numbers lie: see shader.h.
typedef struct HostLayout {
    const TypeKind *kinds;    // of those before the samplers' sizes
    const uint32_t *defaults; // where a sampler has its index
    int first_sampler_size, first_plane;
    int sampler_count;
    SamplerUse *uses; // for each sampler; the stages fill them in
} HostLayout;

// Returns the number of outputs, which interface.h lists.
int lower_stage(Graph *graph, const Unit *unit, const HostLayout *layout, ShaderStage stage,
                Scalar *outputs);
