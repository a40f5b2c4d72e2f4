// What the SamplerStates that a texture is read with make of it.
#pragma once

#include "shader/frontend/lower/host_layout.h"
#include "shader/shader.h"

// Changes the hints of the shader's samplers, or gives them a leader.
void apply_sampler_states(Compilation *compilation, const HostLayout *layout, const Shader *shader);
