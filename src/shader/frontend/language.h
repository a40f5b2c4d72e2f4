// A dialect, as a row of traits. The front end asks for these, and never for the dialect itself.
#pragma once

#include "shader/frontend/text/tokens.h"
#include "shader/interface.h"
#include "shader/types.h"

// Godot checks a light(), which arclight never runs.
typedef enum ShaderStage { STAGE_VERTEX, STAGE_FRAGMENT, STAGE_LIGHT, NO_STAGE } ShaderStage;

// Sets of the places that code can stand in. A helper is any function that is no stage's.
enum {
    IN_VERTEX = 1 << STAGE_VERTEX,
    IN_FRAGMENT = 1 << STAGE_FRAGMENT,
    IN_LIGHT = 1 << STAGE_LIGHT,
    IN_HELPERS = 1 << NO_STAGE,
    OUTSIDE_FUNCTIONS = IN_HELPERS << 1,
    IN_FUNCTIONS = OUTSIDE_FUNCTIONS - 1,
    ANYWHERE = IN_FUNCTIONS | OUTSIDE_FUNCTIONS,
};

// Sets of dialects, for the rows of tables.
enum {
    OF_GODOT3 = 1 << GODOT3,
    OF_GODOT4 = 1 << GODOT4,
    OF_GLSL = 1 << PLAIN_GLSL,
    OF_HLSL = 1 << HLSL,
    OF_UNITY = 1 << UNITY,
    OF_GODOT = OF_GODOT3 | OF_GODOT4,
    OF_ALL = OF_GODOT | OF_GLSL, // that are kin to GLSL
};

// How well an expression is known before the shader runs. Each is also all those before it.
typedef enum Constness {
    VARYING,
    UNCHANGING, // it is made of what is declared const
    FOLDED,     // its numbers are known
    COMPUTED,   // by operators alone, which is as far as Godot goes itself
    LITERAL,    // a number, perhaps negated, or a constructor of those
} Constness;

typedef enum Preprocessing { NO_PREPROCESSOR, PREPROCESS_AS_GODOT, PREPROCESS_AS_C } Preprocessing;

typedef enum Conversions {
    CONVERT_LITERAL_ARGUMENTS, // whole numbers, as they are passed to a function
    CONVERT_UPWARDS,           // any value, from int to uint to float
    CONVERT_FREELY, // between all kinds; a scalar fills a vector, and a longer vector is cut
} Conversions;

typedef enum BuiltInRole {
    BUILT_IN_VARIABLE, // `value` is what it starts with, or NULL for 0
    BUILT_IN_CONSTANT,
    BUILT_IN_VARYING,
    BUILT_IN_UNIFORM, // which a scene may set
    BUILT_IN_SAMPLER, // which it may not
    BUILT_IN_MISSING, // `value` is what to write instead
} BuiltInRole;

// A variable that a shader need not declare. It is made when it is first named.
typedef struct BuiltIn {
    unsigned dialects;
    const char *type, *name;
    unsigned readers, writers; // arclight's own code may always do both
    const char *value;         // in that code's language
    BuiltInRole role;
    DefaultTexture default_texture;
} BuiltIn;

struct Parser;
struct Expr;
struct Unit;

typedef struct Language {
    Dialect dialect;
    const char *name;
    const char *keywords; // with spaces between them, and without the names of types
    const char *undrawn_types;
    const char *idle_qualifiers; // which change nothing here
    const ShaderType *(*type_named)(const char *name);
    const char *(*type_name)(const ShaderType *type); // of one that is no array
    Conventions conventions;

    // Text
    Preprocessing preprocessing;
    const char *gamma_keyword; // defined unless the scene is in linear light; or NULL
    const char *predefined;    // directives that come before the shader
    bool has_c_numbers;        // 010 is 8, and each must fit in 32 bits
    bool has_whole_floats;     // 1f
    bool has_halves;           // 0.5h
    bool has_loose_macros;     // which may be defined anew, in files that are included again
    // NULL if it has no such include. If that is one that is not drawn, this refuses it.
    const SourceFile *(*find_include)(Compilation *compilation, const Token *quoted,
                                      const char *name);
    double (*round_literal)(double number); // as the engine hands it to the GPU; or NULL

    // Values
    Conversions conversions;
    Constness size_constness;    // of an array's size, a case and a hint's argument
    bool has_loose_constructors; // from any parts, of which the last may be too long
    bool has_all_operators;      // such as the comma, and .xxx of a scalar
    bool has_list_values;        // {a, b} is an array wherever it stands
    bool has_row_matrices;       // which are rows of numbers, also to *; and have swizzles
    bool has_vector_logic;       // in comparisons, && || and ?:, which work out both sides
    bool has_casts;              // and lists in braces that are only a row of numbers
    bool has_oblong_matrices, has_nested_arrays;
    bool has_whole_arrays; // as uniforms, parameters and results

    // Names
    bool counters_outlive_loops;
    bool hides_locals, hides_globals; // the second goes for built-in names too
    bool has_overloads;
    bool has_loose_function_names; // a function may have that of a built-in one

    // Declarations and statements
    bool has_loose_declarations; // prototypes, empty ones, and structs within others
    bool has_member_constants;   // const float k = sin(v.x);
    bool has_called_constants;   // const float k = sin(1.0);
    bool has_local_constants;    // of any value, such as a uniform's
    bool has_global_values;      // a global constant may be of any value too
    bool has_semantics;          // and attributes, annotations, typedefs and default arguments
    bool has_c_blocks;           // which only braces open and close, also in loops and switches
    bool has_empty_statements;   // also as the parts of a for, and lists there
    bool starts_for_with_any;    // expression, and not only with a declaration
    bool helpers_discard;
    bool has_loose_const_parameters; // which take a uniform or a global constant too
    bool binds_samplers;             // so all that are passed for one parameter must be read alike

    // Of Godot 4 beside Godot 3
    bool has_integer_varyings, has_many_hints;
    bool has_newer_modes;            // world_vertex_coords, and only one blend mode
    bool has_identity_defaults;      // for a uniform's matrices
    bool crashes_on_struct_equality; // other than in a variable's initial value
    bool sets_varyings_first; // vertex() calls nothing while the first that it names is unset
    bool starts_with_texture; // in COLOR, even if the shader names that

    // Stages
    const char
        *entries[NO_STAGE];   // of functions that are a stage's; they cannot return or be called
    const BuiltIn *built_ins; // up to one without a name
    Hints (*hints_by_name)(const char *uniform); // or NULL
    bool has_fragment_globals;                   // its globals are none of the vertex stage's
    // Optional, for a library of its own. `object` is that of a method, or NULL. Gives NULL if it
    // has no such function.
    const struct Expr *(*call)(struct Parser *parser, const struct Expr *object, const Token *name,
                               const struct Expr **arguments, int count);
    // Optional: refuses a name that nothing declares, if it knows better why.
    void (*explain_unknown)(Compilation *compilation, const Token *name, bool is_near_own);
    // Optional, for a file that holds more than code: gives the first of its passes.
    struct Unit *(*read_passes)(Compilation *compilation, const struct Unit *empty,
                                TokenRun tokens);
    // Parses all of the shader, and then the code that runs its stages.
    void (*parse)(struct Parser *parser);
} Language;

extern const Language LANGUAGES[DIALECT_BY_FILE];

// Refuses `what` unless the language has a trait.
static inline void require_trait(Compilation *compilation, const Language *language, bool trait,
                                 const Token *at, const char *what, const char *remedy) {
    if (!trait)
        refuse_token(compilation, at, remedy, "%s does not allow %s", language->name, what);
}

// In a dialect's table, or NULL.
static inline const BuiltIn *find_built_in(const Language *language, const char *name) {
    for (const BuiltIn *known = language->built_ins; known->name; known++)
        if (*known->name == *name && known->dialects >> language->dialect & 1 &&
            strcmp(known->name, name) == 0)
            return known;
    return NULL;
}
