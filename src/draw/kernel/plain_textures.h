// What a sampler reads if it is given nothing.
#pragma once

#include "draw/kernel/texture.h"
#include "shader/interface.h"

enum { GODOT4_PLAIN_SIDE = 4 };

// `side` is 1 or GODOT4_PLAIN_SIDE. What has no colour of its own is white.
const Texture *plain_texture(DefaultTexture kind, int side);
