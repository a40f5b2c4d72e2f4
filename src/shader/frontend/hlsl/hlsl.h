// HLSL, on its own or as a program of Unity's. This is what its parts share.
#pragma once

#include "shader/frontend/parse/parser.h"

// types.c
extern const ShaderType STATE_TYPE; // a SamplerState: 1 + its index among the unit's, or 0
const ShaderType *hlsl_type_named(const char *name);
const char *hlsl_type_name(const ShaderType *type);

// library.c
const Expr *hlsl_call(Parser *parser, const Expr *object, const Token *name, const Expr **arguments,
                      int count);

// A pixel shader that a technique names, with the arguments for its uniform parameters.
typedef struct EntryPoint {
    const Token *name;
    Exprs arguments;
} EntryPoint;

// What the outermost declarations tell beyond their names.
typedef struct Effect {
    EntryPoint entry;                    // of the first technique; or without a name
    Variable *first_texture, *texture_0; // the second is in register 0
    // Optional: gives the value of a uniform that an engine sets, or else NULL.
    const Expr *(*engine_value)(Parser *parser, const Token *name, const ShaderType *type);
} Effect;

// globals.c: all of the shader
void parse_effect(Parser *parser, Effect *effect);
// Makes a uniform a sampler, unless an earlier pass or a property has.
Variable *texture_named(Parser *parser, const Token *name);

// entries.c. Each defines a function without parameters in our own code, which calls the user's and
// passes values by their semantics. `varyings` is filled by the first.
void share_vertex_entry(Parser *own, Parser *user, const Token *name, Trie **varyings);
void share_pixel_entry(Parser *own, Parser *user, EntryPoint entry, const Trie *varyings);
bool gives_target(const Function *function);

// hlsl.c
extern const BuiltIn HLSL_BUILT_INS[];
void parse_hlsl(Parser *parser);
