// What stands outside the functions of a Shadertoy or of plain GLSL, and how that is run.
#pragma once

#include "shader/frontend/parse/parser.h"

extern const BuiltIn GLSL_BUILT_INS[];

// Plain GLSL has no hints, but some names have a meaning.
Hints glsl_hints_by_name(const char *name);
void parse_glsl(Parser *parser);
