#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *buffer_extend(Buffer *buffer, size_t size) {
    buffer->failed |= size > SIZE_MAX / 2 - buffer->size;
    if (buffer->failed)
        return NULL;
    const size_t needed = buffer->size + size + 1;
    if (needed > buffer->capacity) {
        const size_t capacity = needed + buffer->capacity / 2 + 64;
        char *data = realloc(buffer->data, capacity);
        if (!data) {
            buffer->failed = true;
            return NULL;
        }
        buffer->data = data;
        buffer->capacity = capacity;
    }
    char *added = buffer->data + buffer->size;
    buffer_truncate(buffer, buffer->size + size);
    return added;
}

void buffer_add(Buffer *buffer, const void *bytes, size_t size) {
    void *room = buffer_extend(buffer, size);
    if (room && size > 0)
        memcpy(room, bytes, size);
}

void buffer_add_text(Buffer *buffer, const char *text) {
    buffer_add(buffer, text, strlen(text));
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char small[256];
    const size_t length = (size_t)vsnprintf(small, sizeof small, format, args);
    va_end(args);
    if (length < sizeof small) {
        buffer_add(buffer, small, length);
        return;
    }
    char *room = buffer_extend(buffer, length);
    if (!room)
        return;
    va_start(args, format);
    vsnprintf(room, length + 1, format, args);
    va_end(args);
}

void buffer_truncate(Buffer *buffer, size_t size) {
    if (!buffer->data)
        return;
    buffer->size = size;
    buffer->data[size] = '\0';
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
