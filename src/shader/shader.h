// A user's shader, compiled.
//
// The host's numbers are the uniforms', then each sampler's sizes, and then for the fragment stage
// a corner's place and three numbers for each of the varyings': its value there, and its slopes.
#pragma once

#include "shader/frontend/spirv/module.h"
#include "shader/graph/saved_graph.h"
#include "shader/interface.h"
#include "shader/listing.h"
#include "shader/machine/program.h"

enum { PLANE_ORIGIN_NUMBERS = 2, PLANE_NUMBERS = 3 };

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

// The outputs of the stages.
enum { CORNER_X, CORNER_Y, FIRST_VARYING };
enum { RESULT_IS_ALIVE = 4, RESULT_COUNT }; // after the colour's channels

typedef struct Shader {
    Arena arena;
    Listing listing;
    Dialect dialect;
    bool is_for_meshes; // its corners are those of a polygon: see PolygonValue
    RenderMode mode;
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
    int first_host_value, first_polygon_value, first_sampler_size, first_plane;
    int sampler_count;
    const SamplerUse *uses; // for each sampler
    int varying_count;      // of numbers
    const bool *is_flat;    // for each
} Shader;
