// Decodes the pixels of the commonest PNGs about three times as fast as libpng, whose inflate and
// Paeth filter are what `diff` and `check` would otherwise spend their time in.
#pragma once

#include "base/buffer.h"
#include "picture/picture.h"

// For a whole file that libpng has found to be 8-bit RGB or RGBA, not interlaced and without
// tRNS. It overwrites the file's bytes. Returns NULL, or else what is wrong with the data,
// unless errno says that memory ran out.
const char *png_quick_decode(Buffer *file, int channels, Picture *picture);

// The spare bytes that `picture` must have after its pixels: a row, and the filter of each.
static inline size_t png_quick_room(int width, int height) {
    return 4 * (size_t)width + (size_t)height + 8;
}
