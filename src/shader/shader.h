// A user's shader, compiled.
//
// The host's numbers are the HostValues, the uniforms', each sampler's sizes, and then for the
// fragment stage a corner's place and three numbers for each of the varyings': its value there, and
// its slopes.
#pragma once

#include "shader/graph/saved_graph.h"
#include "shader/interface.h"
#include "shader/listing.h"
#include "shader/native/native.h"
#include "shader/types.h"

typedef struct Uniform {
    const char *name;
    const ShaderType *type;
    Hints hints;
    bool is_built_in;
    int first; // of its numbers. A sampler's number is its index.
    bool has_default, is_automatic;
} Uniform;

// A number of a uniform that, unless the scene sets it, is another of the host's numbers.
typedef struct AutoUniform {
    int number, source;
    TypeKind kind, source_kind;
} AutoUniform;

typedef struct Shader {
    Arena arena;
    NativeCache *natives; // of all passes
    Listing listing;
    Dialect dialect;
    Conventions conventions;
    bool is_for_meshes; // its corners are those of a polygon: see PolygonValue
    // From here to `saved_graph`, and the varyings, are those of its first pass. The others are
    // copies.
    struct Shader *next_pass;
    RenderMode mode;
    Setting settings[SETTING_COUNT];
    int clip_w; // among the numbers of the varyings, or -1
    ShaderTraits traits;
    bool has_vertex; // otherwise its corners stay a parallelogram, and its varyings linear
    bool uses_time;
    bool lacks_alpha;  // that of its result is always 0
    bool is_shadertoy; // so its author may have left anything in alpha
    Program vertex, fragment;
    SavedGraph saved_graph; // of the fragment stage
    const Uniform *uniforms;
    int uniform_count;
    const uint32_t *defaults; // of the uniforms' numbers
    const AutoUniform *auto_uniforms;
    int auto_uniform_count;
    int first_sampler_size, first_plane;
    int sampler_count;
    const SamplerUse *uses; // for each sampler
    int varying_count;      // of numbers
    const bool *is_flat;    // for each
} Shader;

static inline bool shows_only_by_alpha(const Shader *shader) {
    return shader->mode <= MODE_SUB && !shader->conventions.has_render_state;
}
