#include "picture/png/chunk.h"

#include <libdeflate.h>
#include <string.h>

static bool is_type(const char *type) {
    return strspn((const char[]){type[0], type[1], type[2], type[3], '\0'},
                  "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz") == 4;
}

bool png_next_chunk(const Buffer *file, size_t *at, PngChunk *chunk) {
    if (file->size < *at + PNG_CHUNK_OVERHEAD)
        return false;
    const char *start = file->data + *at;
    const size_t size = png_get_u32(start);
    if (size > file->size - *at - PNG_CHUNK_OVERHEAD || !is_type(start + 4))
        return false;
    *chunk = (PngChunk){start + 4, (const uint8_t *)start + PNG_CHUNK_HEAD_SIZE, size};
    *at += size + PNG_CHUNK_OVERHEAD;
    return true;
}

bool png_find_in_head(const Buffer *file, const char *type, PngChunk *chunk) {
    for (size_t at = PNG_SIGNATURE_SIZE;
         png_next_chunk(file, &at, chunk) && !png_chunk_is(*chunk, "IDAT");)
        if (png_chunk_is(*chunk, type))
            return true;
    return false;
}

bool png_chunk_is(PngChunk chunk, const char *type) {
    return memcmp(chunk.type, type, 4) == 0;
}

bool png_chunk_is_intact(PngChunk chunk) {
    return libdeflate_crc32(0, chunk.type, chunk.size + 4) == png_get_u32(chunk.data + chunk.size);
}

uint16_t png_get_u16(const void *bytes) {
    const uint8_t *b = bytes;
    return (uint16_t)(b[0] << 8 | b[1]);
}

uint32_t png_get_u32(const void *bytes) {
    const uint8_t *b = bytes;
    return (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3];
}

void png_put_u32(void *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)(value >> (24 - 8 * i));
}

void png_add_chunk(Buffer *out, const char *type, const void *prefix, size_t prefix_size,
                   const void *data, size_t size) {
    const size_t start = out->size, length = prefix_size + size;
    buffer_extend(out, 4);
    buffer_add(out, type, 4);
    buffer_add(out, prefix, prefix_size);
    buffer_add(out, data, size);
    uint8_t *crc = buffer_extend(out, 4);
    if (crc) {
        png_put_u32(out->data + start, (uint32_t)length);
        png_put_u32(crc, libdeflate_crc32(0, out->data + start + 4, length + 4));
    }
}

// A chunk whose type opens in lower case may be left out, but these few still change the picture.
static bool shapes_pixels(PngChunk chunk) {
    static const char *const types[] = {"tRNS", "acTL", "fcTL", "fdAT", "cICP",
                                        "iCCP", "sRGB", "cHRM", "gAMA"};
    for (int i = 0; *chunk.type >= 'a' && i < COUNT_OF(types); i++)
        if (png_chunk_is(chunk, types[i]))
            return true;
    return *chunk.type < 'a';
}

static bool next_pixel_chunk(const Buffer *file, size_t *at, PngChunk *chunk) {
    while (png_next_chunk(file, at, chunk))
        if (shapes_pixels(*chunk))
            return true;
    return false;
}

bool png_same_pixel_chunks(const Buffer *a, const Buffer *b) {
    size_t in_a = PNG_SIGNATURE_SIZE, in_b = PNG_SIGNATURE_SIZE;
    bool has_pixels = false;
    for (PngChunk first, second;
         next_pixel_chunk(a, &in_a, &first) && next_pixel_chunk(b, &in_b, &second);) {
        const size_t checked =
            first.size + PNG_CHUNK_OVERHEAD - sizeof(uint32_t); // all but its length
        if (first.size != second.size || memcmp(first.type, second.type, checked) != 0 ||
            !png_chunk_is_intact(first))
            return false;
        has_pixels |= png_chunk_is(first, "IDAT");
        if (png_chunk_is(first, "IEND"))
            return has_pixels && memcmp(a->data, PNG_SIGNATURE, PNG_SIGNATURE_SIZE) == 0 &&
                   memcmp(b->data, PNG_SIGNATURE, PNG_SIGNATURE_SIZE) == 0;
    }
    return false;
}

void png_add_missing_end(Buffer *file) {
    size_t at = PNG_SIGNATURE_SIZE;
    bool has_pixels = false;
    for (PngChunk chunk; png_next_chunk(file, &at, &chunk);) {
        if (png_chunk_is(chunk, "IEND"))
            return;
        has_pixels |= png_chunk_is(chunk, "IDAT");
    }
    if (!has_pixels)
        return;
    if (file->size - at >= PNG_CHUNK_HEAD_SIZE) {
        const PngChunk cut = {.type = file->data + at + 4};
        if (png_chunk_is(cut, "IDAT") || png_chunk_is(cut, "fdAT"))
            return;
    }
    buffer_truncate(file, at);
    png_add_chunk(file, "IEND", NULL, 0, NULL, 0);
}
