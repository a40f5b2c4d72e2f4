// Compresses some rows of a picture, in the way that suits their pixels.
#pragma once

#include "picture/png/deflate.h"
#include "picture/png/filter.h"

typedef enum Compression { COMPRESSION_FAST, COMPRESSION_DEFAULT, COMPRESSION_SMALL } Compression;

// NULL is the default.
bool compression_parse(const char *name, Compression *compression, arc_error *error);

// Its bytes depend on its rows and on the one above them.
typedef struct Strip {
    const Picture *picture;
    int top, bottom, channels;
} Strip;

// One thread's scratch. Zero it, and keep to one Compression.
typedef struct StripCoder {
    Deflater deflater;
    Buffer scanlines;
} StripCoder;

// Before compression.
static inline size_t strip_size(Strip strip) {
    return scanline_size(strip.picture, strip.channels) * (size_t)(strip.bottom - strip.top);
}

// Writes the strip's piece of the picture's deflate stream, and gives the Adler-32 of its content.
// `out` needs the deflate_bound of its size. Returns the size written, or 0 when out of memory.
size_t strip_compress(StripCoder *coder, Strip strip, Compression compression, uint8_t *out,
                      uint32_t *checksum);
void strip_coder_free(StripCoder *coder);
