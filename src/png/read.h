// Decoding any PNG, with no gamma or colour management, as engines load textures.
#pragma once

#include "base/buffer.h"
#include "base/limit.h"
#include "image/picture.h"

// `warning`, unless NULL, gets a message if the picture may not look as its author saw it.
bool png_read_rgba(const char *path, int64_t max_pixels, Picture *picture, arc_error *warning,
                   arc_error *error);
// Two of its steps, for a file that png_file_load has read. Decoding overwrites the file's bytes.
bool png_warn_of_color(const char *path, const Buffer *file, arc_error *warning, arc_error *error);
bool png_decode_rgba(const char *path, Buffer *file, int64_t max_pixels, Picture *picture,
                     arc_error *error);
// Each "pixel" holds two 16-bit numbers: the grey or red level in its low half, and alpha.
bool png_read_levels(const char *path, Picture *picture, arc_error *error);

// What a file says before its pixels.
typedef struct PngHead {
    int width, height; // 0 if it is not a PNG
    Buffer texts;      // a keyword and its text, in turn, each ending with NUL
} PngHead;

// Fails only when out of memory. `texts` is to be freed either way.
bool png_read_head(const char *path, PngHead *head, arc_error *error);
