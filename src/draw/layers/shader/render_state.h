// What the render state of a pass of Unity's comes to at one moment.
#pragma once

#include "draw/kernel/compositing.h"
#include "shader/shader.h"

typedef struct RenderState {
    Compositing compositing;
    BlendEquation equation;
    bool needs_cover; // see the Shading's `cover_state`
    Cull cull;
} RenderState;

// `numbers` are the host's, which give the settings that a property names. Fails if one of those
// stands for nothing.
bool render_state_of(const Shader *pass, const uint32_t *numbers, RenderState *state,
                     arc_error *error);
