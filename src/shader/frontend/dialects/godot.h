// What stands outside the functions of a `canvas_item` shader, and how its stages are run.
#pragma once

#include "shader/frontend/parse/parser.h"

extern const BuiltIn GODOT_BUILT_INS[];

void parse_godot(Parser *parser);
