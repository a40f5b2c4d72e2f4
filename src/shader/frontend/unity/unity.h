// A shader of Unity's: ShaderLab around programs in HLSL. This is what its parts share.
#pragma once

#include "shader/frontend/hlsl/hlsl.h"
#include "shader/frontend/text/preprocess.h"
#include "shader/frontend/unity/includes.h"

// shaderlab.c
Unit *read_shaderlab(Compilation *compilation, const Unit *empty, TokenRun tokens);
// properties.c: from the {. Each becomes a uniform.
void parse_properties(Parser *parser);
// A number with its sign.
double parse_signed(Parser *parser);
// states.c: false if no command of the render state is next
bool parse_render_state(Parser *parser, Setting *settings);
void put_default_state(Setting *settings);

// programs.c
extern const BuiltIn UNITY_BUILT_INS[];
// `at` is where the program starts.
void parse_program(Compilation *compilation, Unit *unit, const Preprocessed *code, const Token *at);
