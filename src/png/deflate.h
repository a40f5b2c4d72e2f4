// Deflate streams, or pieces of one that can be made on different threads and joined.
#pragma once

#include "base/error.h"

typedef enum Compression { COMPRESSION_FAST, COMPRESSION_DEFAULT, COMPRESSION_SMALL } Compression;

// NULL is the default.
bool compression_parse(const char *name, Compression *compression, arc_error *error);

// One thread's compressor, made on first use. Zero it, and keep to one Compression.
typedef struct Deflater {
    struct libdeflate_compressor *libdeflate;
    struct Isal *isal;
} Deflater;

size_t deflate_bound(size_t size);
// Returns the size written to `out`, or 0 when out of memory. A piece that is not the last ends
// on a whole byte and leaves the stream open. `in` is scratch, though it ends up as it was.
size_t deflate_piece(Deflater *deflater, Compression compression, uint8_t *in, size_t size,
                     bool is_last, uint8_t *out);
void deflater_free(Deflater *deflater);
