// Reading PNG, JPEG, WebP and SVG files. A file's content tells which it is, as in a browser.
#pragma once

#include "picture/decoder.h"

// Whether it has the extension of one of those.
bool is_readable_picture_name(const char *path);
bool is_svg_name(const char *path);

// The levels as they are stored. `color` and `warning` may be NULL; the second gets a message if
// the picture may not look as its author saw it.
bool picture_read(const char *path, int64_t max_pixels, Picture *picture, ColorProfile *color,
                  arc_error *warning, arc_error *error);
// Whether art in this space is converted to sRGB. If it is not although it should be, this adds to
// `warning`.
bool art_needs_converting(const char *path, const ColorProfile *color, arc_error *warning);
// Each "pixel" holds two 16-bit numbers: the grey or red level in its low half, and alpha.
bool picture_read_depth(const char *path, Picture *picture, arc_error *error);

// Reads no more than a picture of `max_pixels` can need, and refuses other kinds of file by name.
// Its bytes are to be freed either way.
bool picture_file_load(const char *path, int64_t max_pixels, PictureFile *file, arc_error *error);
// These two fail only when out of memory. The head's texts are to be freed either way.
bool picture_file_head(PictureFile *file, PictureHead *head, arc_error *error);
bool picture_read_head(const char *path, PictureHead *head, arc_error *error);
