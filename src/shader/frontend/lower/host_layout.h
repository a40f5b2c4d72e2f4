#pragma once

#include "shader/frontend/tree.h"

// A texture that is read with a SamplerState.
typedef struct Pairing {
    int sampler;
    const SamplerState *state;
    const Token *at;
} Pairing;

typedef ARRAY_OF(Pairing) Pairings;

// Where the host's numbers lie: see shader.h.
typedef struct HostLayout {
    const TypeKind *kinds;    // of those before the samplers' sizes
    const uint32_t *defaults; // where a sampler has its index
    int first_sampler_size, first_plane;
    int sampler_count;
    SamplerUse *uses;   // for each sampler; the stages fill them in
    Pairings *pairings; // and these
} HostLayout;
