// Growing bytes or text. A zeroed Buffer is ready to use. When memory runs out, `failed` stays
// set and further additions do nothing, so a writer checks once, at the end.
#pragma once

#include "base/common.h"

typedef struct Buffer {
    char *data; // followed by a NUL
    size_t size, capacity;
    bool failed;
} Buffer;

// Adds `size` bytes for the caller to fill in. NULL if the buffer has failed.
void *buffer_extend(Buffer *buffer, size_t size);
void buffer_add(Buffer *buffer, const void *bytes, size_t size);
void buffer_add_text(Buffer *buffer, const char *text);
PRINTF_LIKE(2, 3) void buffer_printf(Buffer *buffer, const char *format, ...);
void buffer_truncate(Buffer *buffer, size_t size);
void buffer_free(Buffer *buffer);

static inline const char *buffer_text(const Buffer *buffer) {
    return buffer->data ? buffer->data : "";
}

// A buffer also serves as a growing array.
#define BUFFER_COUNT(buffer, Type) ((int)((buffer)->size / sizeof(Type)))
#define BUFFER_ITEMS(buffer, Type) ((Type *)(void *)(buffer)->data)
