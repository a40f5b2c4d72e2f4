// A uniform of Godot's, with its hints and its default.
#pragma once

#include "shader/frontend/parse/parser.h"

// After its type. `scope` is the word `global` or `instance`, or NULL.
void parse_godot_uniform(Parser *parser, const Token *scope, const ShaderType *type);
