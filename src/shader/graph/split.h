// Splits the fragment stage by what its numbers depend on, so that most are worked out less often
// than once a pixel and frame. Each number keeps its bits.
#pragma once

#include "shader/graph/cells.h"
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

// The kept numbers are further inputs from FIRST_FREE_REGISTER on, in the order of the parts. After
// those lie the registers that the cell tables need: for the values of each, and then for a
// program.
typedef struct SplitShader {
    Program parts[PART_COUNT];
    Program rest;
    // For each of the rest's cell tables: the values, from the keys in INPUT_X and INPUT_Y.
    Program *cell_values;
    int cell_table_count;
    Program cell_keys; // two outputs for each table
    Program
        flat_proof; // see shader/graph/flat_proof.h; it has no outputs if it could prove nothing
} SplitShader;

// `max_still` limits that part's outputs. Fails without memory, or if a program would be too
// large.
bool shader_split(const Shader *shader, const UniformHistory *uniform_histories, int max_still,
                  Arena *arena, SplitShader *split, arc_error *error);
