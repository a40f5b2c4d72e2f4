// Turns the tokens of any dialect into one GLSL program that holds both stages, keeping the lines.
#pragma once

#include "shader/frontend/tokens.h"
#include "shader/interface.h"

// A uniform, as it was declared.
typedef struct Declared {
    const char *name, *glsl_name;
    Hints hints;
    int line;
    bool is_built_in; // a scene cannot set it
} Declared;

typedef struct Rewrite {
    Compilation *compilation;
    Tokens tokens;
    Dialect dialect;
    bool is_for_meshes;
    RenderMode mode;
    ShaderTraits traits;
    bool skips_transform, has_world_coordinates;
    bool has_vertex, has_fragment, has_main, has_main_image; // functions
    bool uses_color;
    int open_brackets;  // at its end
    const char *output; // the `out` of plain GLSL, or NULL
    ARRAY_OF(Declared) uniforms;
    ARRAY_OF(Varying) varyings;
    ARRAY_OF(const char *) globals; // the names of all variables outside functions
    Text before, after;             // arclight's own code: one line, and any number
} Rewrite;

// Needs the compilation, the tokens and a dialect, which it settles if that is DIALECT_BY_FILE.
void rewrite_to_glsl(Rewrite *rewrite);
// The text of the result.
const char *glsl_of(const Rewrite *rewrite);
