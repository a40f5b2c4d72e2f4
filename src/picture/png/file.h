// Getting a PNG file's bytes ready for decoding.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

// Reads no more than a picture of `max_pixels` can need. It refuses other kinds of file by name,
// and adds IEND where that is missing. `file` is to be freed either way.
bool png_file_load(const char *path, int64_t max_pixels, Buffer *file, arc_error *error);
