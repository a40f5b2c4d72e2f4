// The layout of a PNG file.
#pragma once

#include "base/buffer.h"

// The head is the signature and IHDR. A chunk's overhead is its length, type and checksum.
enum { PNG_SIGNATURE_SIZE = 8, PNG_HEAD_SIZE = 33, PNG_CHUNK_OVERHEAD = 12 };

// The keyword of the text chunk that names the scene of a golden.
#define SCENE_KEYWORD "arclight scene"
#define PNG_CUT_SHORT "it ends too early"

uint32_t png_get_u32(const void *bytes);
void png_put_u32(void *bytes, uint32_t value);
// The chunk's content is `prefix` and then `data`.
void png_add_chunk(Buffer *out, const char *type, const void *prefix, size_t prefix_size,
                   const void *data, size_t size);
