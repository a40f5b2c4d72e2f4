// What a PNG says of its colour space.
#pragma once

#include "base/buffer.h"
#include "picture/color/profile.h"

// Fails only when out of memory.
bool png_read_color(const Buffer *file, ColorProfile *color, arc_error *error);
