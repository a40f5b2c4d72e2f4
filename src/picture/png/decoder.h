// Decoding one picture of a PNG, through libpng.
#pragma once

#include "picture/decoder.h"

bool png_decode_head(PictureFile *file, PictureHead *head, arc_error *error);
// It may overwrite the file's bytes, and add to `warning`.
bool png_decode_rgba(PictureFile *file, int64_t max_pixels, Picture *picture, arc_error *warning,
                     arc_error *error);
// For 16 bits a channel. The picture is twice as wide, since each pixel takes two of its own.
bool png_decode_16_bit(PictureFile *file, Picture *picture, arc_error *error);
// See picture_read_depth.
bool png_decode_depth(PictureFile *file, Picture *picture, arc_error *error);
