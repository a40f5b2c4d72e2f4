// Splits the fragment stage by what its numbers depend on, so that most are worked out less often
// than once a pixel and frame. Each number keeps its bits.
#pragma once

#include "shader/shader.h"

// Each part is a program whose outputs are kept in a table.
typedef enum ShaderPart {
    PART_COLUMNS, // what depends on x, but not on y
    PART_ROWS,
    PART_STILL, // what depends on both, but on nothing that changes
    PART_COUNT,
} ShaderPart;

enum { MAX_KEPT = 32 }; // outputs of one part

// What has been seen of one of the host's numbers. A sampler's width stands for its texels too.
typedef struct UniformHistory {
    bool changes;
    bool is_zero_slope; // of a varying
} UniformHistory;

// The kept numbers are further inputs from FIRST_FREE_REGISTER on, in the order of the parts.
typedef struct SplitShader {
    Program parts[PART_COUNT];
    Program rest;
    Program
        flat_proof; // see shader/graph/flat_proof.h; it has no outputs if it could prove nothing
} SplitShader;

// `max_still` limits that part's outputs. Fails without memory, or if a program would be too
// large.
bool shader_split(const Shader *shader, const UniformHistory *uniform_histories, int max_still,
                  Arena *arena, SplitShader *split, arc_error *error);
