// Decoding any PNG.
#pragma once

#include "base/buffer.h"
#include "base/limit.h"
#include "picture/png/color.h"

// With no colour management, as engines load textures. `warning`, unless NULL, gets a message if
// the picture may not look as its author saw it.
bool png_read_rgba(const char *path, int64_t max_pixels, Picture *picture, arc_error *warning,
                   arc_error *error);
// The same, but converted to sRGB if it has a matrix profile.
bool png_read_art(const char *path, Picture *picture, arc_error *warning, arc_error *error);
// Each "pixel" holds two 16-bit numbers: the grey or red level in its low half, and alpha.
bool png_read_levels(const char *path, Picture *picture, arc_error *error);

// The next three are for a file that png_file_load has read. They add to a warning.
void png_warn_of_color(const char *path, const PngColor *color, arc_error *warning);
// It may overwrite the file's bytes.
bool png_decode_rgba(const char *path, Buffer *file, int64_t max_pixels, Picture *picture,
                     arc_error *warning, arc_error *error);
// For 16 bits a channel. The picture is twice as wide, since each pixel takes two of its own.
bool png_decode_deep(const char *path, Buffer *file, Picture *picture, arc_error *error);

// What a file says before its pixels.
typedef struct PngHead {
    int width, height; // 0 if it is not a PNG
    bool is_deep;      // it has 16 bits a channel
    Buffer texts;      // a keyword and its text, in turn, each ending with NUL
} PngHead;

// These fail only when out of memory. `texts` is to be freed either way.
bool png_read_head(const char *path, PngHead *head, arc_error *error);
bool png_decode_head(const char *path, Buffer *file, PngHead *head, arc_error *error);
