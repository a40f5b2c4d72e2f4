// On Shadertoy a channel's type follows what is plugged into it, so sound code may read one as a
// cube map or a volume. Here they are all flat, and glslang can only say that no function matches.
#pragma once

#include "shader/frontend/rewrite.h"

// For a shader with such an error at `line`: refuses it by that cause, if it is the cause.
void refuse_if_cube_map(Rewrite *rewrite, int line);
