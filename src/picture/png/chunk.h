// The layout of a PNG file.
#pragma once

#include "base/buffer.h"

// The file's head is the signature and IHDR. A chunk's head is its length and type, and its
// overhead is those and its checksum.
enum {
    PNG_SIGNATURE_SIZE = 8,
    PNG_HEAD_SIZE = 33,
    PNG_CHUNK_HEAD_SIZE = 8,
    PNG_CHUNK_OVERHEAD = 12
};

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"
// Its letters say: optional, private, and not to be copied by an editor.
#define PNG_MARK_CHUNK "arCL"
#define PNG_CUT_SHORT "it ends too early"

// A view into a file.
typedef struct PngChunk {
    const char *type; // four letters, without a NUL
    const uint8_t *data;
    size_t size;
} PngChunk;

// Gives the chunk at `*at` and moves past it. False if there is no whole chunk.
bool png_next_chunk(const Buffer *file, size_t *at, PngChunk *chunk);
// The first chunk of a type, if it comes before the pixels.
bool png_find_in_head(const Buffer *file, const char *type, PngChunk *chunk);
bool png_chunk_is(PngChunk chunk, const char *type);
// Whether its checksum is right.
bool png_chunk_is_intact(PngChunk chunk);
// Whether two files are whole, and equal in all chunks that make their pixels or say what those
// mean.
bool png_same_pixel_chunks(const Buffer *a, const Buffer *b);

uint16_t png_get_u16(const void *bytes);
uint32_t png_get_u32(const void *bytes);
void png_put_u32(void *bytes, uint32_t value);
// The chunk's content is `prefix` and then `data`.
void png_add_chunk(Buffer *out, const char *type, const void *prefix, size_t prefix_size,
                   const void *data, size_t size);
// Like a browser, this drops whatever follows the last whole chunk, unless that holds pixels.
void png_add_missing_end(Buffer *file);
