#include "jobs/check/pixel_script.h"

#include "base/json_writer.h"
#include "picture/png/deflate.h"

static void add_base64(Buffer *out, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *next = buffer_extend(out, (size * 8 + 5) / 6); // browsers need no padding
    for (size_t bit = 0; next && bit < size * 8; bit += 6) {
        const unsigned two =
            (unsigned)bytes[bit / 8] << 8 | (bit / 8 + 1 < size ? bytes[bit / 8 + 1] : 0);
        *next++ = digits[two >> (10 - bit % 8) & 63];
    }
}

// As raw deflate, in base64.
static void add_packed(JsonWriter *json, const char *key, const Buffer *bytes) {
    enum { PIECE = 1 << 18, PIXEL = 4 }; // the compressor's memory grows with a piece
    Deflater deflater = {0};
    Buffer packed = {.failed = bytes->failed}, text = {0};
    for (size_t done = 0; done < bytes->size && !packed.failed; done += PIECE) {
        const size_t left = bytes->size - done, start = packed.size;
        const Scanlines lines = {(uint8_t *)bytes->data + done,
                                 left < PIECE ? (uint32_t)left : PIECE, .pixel_size = PIXEL};
        uint8_t *room = buffer_extend(&packed, deflate_bound(lines.size));
        const size_t size =
            room ? deflate_piece(&deflater, METHOD_QUICK, &lines, left <= PIECE, room) : 0;
        buffer_truncate(&packed, start + size);
        packed.failed |= size == 0;
    }
    add_base64(&text, (const uint8_t *)packed.data, packed.size);
    text.failed |= packed.failed;
    json_take_string(json, key, &text);
    buffer_free(&packed);
    deflater_free(&deflater);
}

// Each byte is less that of the pixel to its left, so that gradients pack well.
static void add_picture(JsonWriter *json, const char *key, const Picture *picture) {
    if (!picture->pixels)
        return;
    const size_t row_size = (size_t)picture->width * 4;
    Buffer steps = {0};
    uint8_t *next = buffer_extend(&steps, picture_bytes(picture));
    for (int y = 0; next && y < picture->height; y++, next += row_size) {
        const uint8_t *row = (const uint8_t *)picture_row(picture, y);
        for (size_t i = 0; i < row_size; i++)
            next[i] = (uint8_t)(row[i] - (i < 4 ? 0 : row[i - 4]));
    }
    JsonWriter object = json_object(json, key, ONE_LINE);
    json_integer(&object, "width", picture->width);
    json_integer(&object, "height", picture->height);
    add_packed(&object, "steps", &steps);
    json_close(&object);
    buffer_free(&steps);
}

void add_pixel_script(const Picture *expected, const Picture *actual, const Buffer *changes,
                      Buffer *out) {
    buffer_add_text(out, "takePixels(");
    JsonWriter json = json_document(out, LINE_EACH);
    add_picture(&json, "expected", expected);
    add_picture(&json, "actual", actual);
    if (changes->size > 0)
        add_packed(&json, "changes", changes);
    json_close(&json);
    buffer_add_text(out, ");\n");
}
