// Splits the fragment stage by what its numbers depend on, so that most are worked out less often
// than once a pixel and frame. Each number keeps its bits.
#pragma once

#include "shader/shader.h"

// Each part is a program whose outputs are kept in a table.
typedef enum Part {
    PART_COLUMNS, // what depends on x, but not on y
    PART_ROWS,
    PART_STILL, // what depends on both, but on nothing that changes
    PART_COUNT,
} Part;

enum { MOST_KEPT = 32 }; // outputs of one part

// What has been seen of one of the host's numbers. A sampler's width stands for its texels too.
typedef struct Habit {
    bool changes;
    bool is_zero_slope; // of a varying
} Habit;

// The kept numbers are further inputs from FIRST_FREE_REGISTER on, in the order of the parts.
typedef struct Split {
    Program parts[PART_COUNT];
    Program rest;
    Program survey; // see shader/graph/survey.h; it has no outputs if it could prove nothing
} Split;

// `most_still` limits that part's outputs. Fails without memory, or if a program would be too
// large.
bool shader_split(const Shader *shader, const Habit *habits, int most_still, Arena *arena,
                  Split *split, arc_error *error);
