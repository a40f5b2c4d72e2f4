// The only code that calls glslang. Its errors become those of the listing's lines.
#pragma once

#include "shader/frontend/rewrite.h"

// Every dialect becomes this, which has all that any of them needs.
#define GLSL_VERSION "#version 450\n"
// Opens every name that arclight adds or changes. Messages leave it out.
#define OURS "arclight_"

static inline const char *written_name(const char *name) {
    return strncmp(name, OURS, strlen(OURS)) == 0 ? name + strlen(OURS) : name;
}

typedef struct SpirvWords {
    const uint32_t *words;
    size_t count;
} SpirvWords;

// Without optimising, since that differs from version to version.
SpirvWords glslang_compile(Rewrite *rewrite);
// The line at which parsing fails, or 0.
int glslang_first_error(const char *glsl);
