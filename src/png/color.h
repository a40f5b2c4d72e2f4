// What a PNG says of its colour space.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

// Gives the type of the chunk by which the file's colours are plainly not sRGB, or else NULL.
bool png_find_foreign_color(const Buffer *file, const char **type, arc_error *error);
