// Lowering: walking a module's code once, with terms in place of numbers. Calls are inlined, and
// a variable is only the terms that it holds at the moment.
#pragma once

#include "shader/frontend/spirv/module.h"
#include "shader/frontend/tokens.h"
#include "shader/graph/graph.h"
#include "shader/interface.h"

// A part of a variable. An index that is not constant chooses among several offsets.
typedef struct Pointer {
    int variable;
    const int *offsets;
    int offset_count;
    Scalar index;
} Pointer;

// What an id stands for.
typedef struct Lowered {
    const Scalar *scalars;
    Pointer pointer;
} Lowered;

// The globals, then the locals of each call in progress. A row never changes, so copies share it.
typedef struct Variable {
    uint32_t id;
    int size;
    const Scalar *scalars;
} Variable;

// Pixels on their way to a block that is lowered later.
typedef struct FlowEdge {
    uint32_t target;
    Scalar condition; // within the innermost open branch
    Variable *variables;
    int variable_count;
} FlowEdge;

// A region that only the pixels of a condition take.
typedef struct Branch {
    Scalar condition, skip;
    int outer_region, first_edge;
} Branch;

typedef struct Lowering {
    Compilation *compilation;
    const Module *module;
    const Tokens *tokens;
    bool is_vertex, has_y_up;
    bool runs_vertex_function; // without one, that stage only passes through the globals' values
    int sampler_count, first_sampler_size; // the host gives each sampler's width, height and levels
    SamplerUse *uses;                      // for each sampler
    Graph *graph;
    Lowered *ids;
    ARRAY_OF(Variable) variables;
    // For flow.c.
    ARRAY_OF(FlowEdge) edges;
    ARRAY_OF(Branch) branches;
    ARRAY_OF(uint32_t) targets; // the blocks that edges wait for
    uint32_t function;          // edges to it return
    int result, depth;          // the variable that a return fills
    Trie *facts;                // what has been learnt of loops
} Lowering;

// variables.c
Scalar *new_scalars(Lowering *lowering, int count);
// Makes `id` point to a new variable, which holds zeros unless `scalars` is given.
int add_variable(Lowering *lowering, uint32_t id, const ShaderType *type, const Scalar *scalars);
// Refuses a type that arclight cannot hold. `name` may be NULL.
void check_type(Lowering *lowering, const ShaderType *type, const char *name);
Pointer pointer_into(Lowering *lowering, Spirv chain);
const Scalar *load_through(Lowering *lowering, Pointer pointer, int size);
void store_through(Lowering *lowering, Pointer pointer, const Scalar *scalars, int size);
// A whole number from 0 to count - 1.
Scalar clamped_index(Graph *graph, Scalar index, int count);

// textures.c
const Scalar *lower_texture(Lowering *lowering, Spirv code);
// functions.c: GLSL's built-in ones
const Scalar *lower_function(Lowering *lowering, Spirv code);
// instructions.c: all that does not branch
void lower_instruction(Lowering *lowering, Spirv code);
// flow.c: runs the module's main(), and gives the condition that a pixel was not discarded
Scalar lower_entry(Lowering *lowering);

static inline const Scalar *scalars_of(const Lowering *lowering, uint32_t id) {
    return lowering->ids[id].scalars;
}
static inline const ShaderType *type_of_id(const Lowering *lowering, uint32_t id) {
    return lowering->module->ids[id].type;
}
static inline int size_of_id(const Lowering *lowering, uint32_t id) {
    return type_of_id(lowering, id)->size;
}
_Noreturn void refuse_instruction(const Lowering *lowering);
