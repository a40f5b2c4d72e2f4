#pragma once

#include "shader/interface.h"
#include "shader/types.h"

// Where the host's numbers lie: see shader.h.
typedef struct HostLayout {
    const TypeKind *kinds;    // of those before the samplers' sizes
    const uint32_t *defaults; // where a sampler has its index
    int first_sampler_size, first_plane;
    int sampler_count;
    SamplerUse *uses; // for each sampler; the stages fill them in
} HostLayout;
