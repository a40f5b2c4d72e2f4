#include "image/png_chunk.h"

#include <libdeflate.h>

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
