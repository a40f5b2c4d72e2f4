// The only code that calls glslang. Its errors become those of the listing's lines.
#pragma once

#include "shader/compilation.h"

// Every dialect becomes this, which has all that any of them needs.
#define GLSL_VERSION "#version 450\n"
// Opens every name that arclight adds or changes. Messages leave it out.
#define OURS "arclight_"

// Keeps each token on its line.
const char *glslang_preprocess(Compilation *compilation, const char *glsl);

typedef struct SpirvWords {
    const uint32_t *words;
    size_t count;
} SpirvWords;

// Without optimising, since that differs from version to version.
SpirvWords glslang_compile(Compilation *compilation, const char *glsl);
