#include "picture/png/filter.h"

#include <stdlib.h>
#include <string.h>

enum { PIXEL = sizeof(uint32_t), PIECE = 256 }; // a row is filtered in pieces of so many pixels

static uint8_t paeth(int16_t left, int16_t up, int16_t corner) {
    const int16_t from_left = (int16_t)abs(up - corner), from_up = (int16_t)abs(left - corner),
                  from_corner = (int16_t)abs(left + up - 2 * corner);
    const int16_t other = from_up <= from_corner ? up : corner;
    return (uint8_t)(((from_left <= from_up) & (from_left <= from_corner)) ? left : other);
}

// From byte `start` of the rows on. Paeth's guess for a row's first pixel is the one above.
static void filter_piece(const uint8_t *row, const uint8_t *above, size_t start, size_t end,
                         RowFilter filter, uint8_t *restrict out) {
    const size_t plain_end = filter == ROW_FILTER_UP ? end : start == 0 ? PIXEL : start;
    for (size_t i = start; i < plain_end; i++)
        out[i - start] = (uint8_t)(row[i] - above[i]);
    for (size_t i = plain_end; i < end; i++)
        out[i - start] = (uint8_t)(row[i] - paeth(row[i - PIXEL], above[i], above[i - PIXEL]));
}

static uint8_t *add_pixels(const uint32_t *pixels, size_t count, int channels, uint8_t *out) {
    if (channels == PIXEL)
        return (uint8_t *)memcpy(out, pixels, count * PIXEL) + count * PIXEL;
#pragma GCC unroll 8
    for (size_t x = 0; x < count; x++)
        memcpy(out + 3 * x, &pixels[x], PIXEL); // the next pixel overwrites the alpha
    return out + 3 * count;
}

void make_scanlines(const Picture *picture, int top, int bottom, int channels, RowFilter filter,
                    uint8_t *out) {
    const size_t width = (size_t)picture->width;
    for (int y = top; y < bottom; y++) {
        const uint32_t *row = picture_row(picture, y);
        const bool is_filtered = filter != ROW_FILTER_NONE && y > 0;
        *out++ = (uint8_t)(is_filtered ? filter : ROW_FILTER_NONE);
        if (!is_filtered)
            out = add_pixels(row, width, channels, out);
        for (size_t x = 0; is_filtered && x < width; x += PIECE) {
            uint32_t rest[PIECE];
            const size_t count = width - x < PIECE ? width - x : PIECE;
            filter_piece((const uint8_t *)row, (const uint8_t *)(row - picture->stride), x * PIXEL,
                         (x + count) * PIXEL, filter, (uint8_t *)rest);
            out = add_pixels(rest, count, channels, out);
        }
    }
}
