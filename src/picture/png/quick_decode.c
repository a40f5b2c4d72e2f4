#include "picture/png/quick_decode.h"

#include "picture/png/chunk.h"

#include <libdeflate.h>
#include <string.h>
#include <zlib.h>

// One pixel or two, with room for sums.
typedef int16_t Wide __attribute__((vector_size(16)));
typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef uint32_t WordVector __attribute__((vector_size(16)));

enum RowFilter { NONE, SUB, UP, AVERAGE, PAETH };

static uint32_t word_at(const void *bytes) {
    uint32_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

// These two take and give the first two words.
static Wide widen_both(WordVector pixels) {
    return (Wide)__builtin_shufflevector((Bytes)pixels, (Bytes){0}, 0, 16, 1, 17, 2, 18, 3, 19, 4,
                                         20, 5, 21, 6, 22, 7, 23);
}

static WordVector narrow(Wide pixels) {
    const Bytes bytes = (Bytes)pixels;
    return (WordVector)__builtin_shufflevector(bytes, bytes, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20,
                                               22, 24, 26, 28, 30);
}

static Wide widen(const void *pixel) {
    return widen_both((WordVector){word_at(pixel)});
}

static Wide choose(Wide mask, Wide yes, Wide no) {
    return no ^ (mask & (yes ^ no));
}

// The nearest of the three to left + up - corner, in few steps after `left` is known.
static Wide paeth(Wide left, Wide up, Wide corner) {
    const Wide is_lower = left < up;
    const Wide pivot = (3 * corner - up) - left, swap = is_lower & (left ^ up), low = up ^ swap,
               high = left ^ swap;
    return choose(pivot > low, choose(high > pivot, corner, low), high);
}

static inline __attribute__((always_inline)) void unfilter(enum RowFilter filter,
                                                           const uint8_t *from, size_t channels,
                                                           const uint32_t *above, uint32_t *to,
                                                           int width) {
    const uint32_t opaque = channels == 3 ? 0xff000000U : 0;
    Wide left = {0}, corner = {0};
    for (int x = 0; x < width; x++, from += channels) {
        if (filter == NONE || filter == UP) { // no pixel waits for the one before it
            to[x] = ((WordVector)((Bytes)(WordVector){word_at(from)} +
                                  (Bytes)(WordVector){filter == UP && above ? above[x] : 0}))[0] |
                    opaque;
            continue;
        }
        const Wide up = filter >= UP && above ? widen(above + x) : (Wide){0};
        const Wide guess = filter == SUB       ? left
                           : filter == AVERAGE ? (left + up) >> 1
                                               : paeth(left, up, corner);
        left = (widen(from) + guess) & 255;
        corner = up;
        to[x] = narrow(left)[0] | opaque;
    }
}

// Each pixel of a Paeth row waits for the one before it, so two such rows go side by side: the
// lower in the high half of each vector, and one pixel behind.
static void unfilter_paeth_pair(const uint8_t *from, size_t row_size, size_t channels,
                                const Picture *picture, int y) {
    const uint32_t opaque = channels == 3 ? 0xff000000U : 0, *above = picture_row(picture, y - 1);
    uint32_t *upper = picture_row(picture, y), *lower = picture_row(picture, y + 1);
    const int width = picture->width;
    Wide corner = widen(above), left = (widen(from) + corner) & 255;
    upper[0] = narrow(left)[0] | opaque;
    for (int x = 1; x <= width; x++, from += channels) {
        const bool has_upper = x < width;
        const WordVector both = {has_upper ? word_at(from + channels) : 0,
                                 word_at(from + row_size)};
        const Wide up =
            __builtin_shufflevector(widen(above + x - !has_upper), left, 0, 1, 2, 3, 8, 9, 10, 11);
        left = (widen_both(both) + paeth(left, up, corner)) & 255;
        corner = up;
        const WordVector pixels = narrow(left);
        if (has_upper)
            upper[x] = pixels[0] | opaque;
        lower[x - 1] = pixels[1] | opaque;
    }
}

static bool unfilter_row(const uint8_t *row, size_t channels, const uint32_t *above, uint32_t *to,
                         int width) {
    const uint8_t filter = *row++;
    if (filter == NONE && channels == 4)
        memmove(to, row, (size_t)width * 4);
    else if (filter == NONE)
        unfilter(NONE, row, 3, above, to, width);
    else if (filter == SUB)
        unfilter(SUB, row, channels, above, to, width);
    else if (filter == UP)
        unfilter(UP, row, channels, above, to, width);
    else if (filter == AVERAGE)
        unfilter(AVERAGE, row, channels, above, to, width);
    else
        unfilter(PAETH, row, channels, above, to, width);
    return filter <= PAETH;
}

// Moves the content of all IDAT chunks to the front of the file.
static const char *gather_data(Buffer *file, size_t *gathered) {
    PngChunk chunk;
    for (size_t at = PNG_SIGNATURE_SIZE; png_next_chunk(file, &at, &chunk);) {
        if (png_chunk_is(chunk, "IEND"))
            return NULL;
        if (png_chunk_is(chunk, "IDAT")) {
            if (!png_chunk_is_intact(chunk))
                return "IDAT: CRC error";
            memmove(file->data + *gathered, chunk.data, chunk.size);
            *gathered += chunk.size;
        }
    }
    return PNG_CUT_SHORT;
}

// Keeps the first `size` bytes. The surplus is inflated too, to reach the checksum.
static bool inflate_with_surplus(char *data, size_t data_size, uint8_t *rows, size_t size) {
    uint8_t surplus[1 << 12];
    z_stream stream = {.next_in = (Bytef *)data, .avail_in = (uInt)data_size};
    stream.next_out = rows;
    stream.avail_out = (uInt)size;
    int status = inflateInit(&stream);
    while (status == Z_OK) {
        status = inflate(&stream, Z_NO_FLUSH);
        if (stream.avail_out == 0) {
            stream.next_out = surplus;
            stream.avail_out = sizeof surplus;
        }
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END && stream.total_out >= size;
}

static bool inflate_rows(char *data, size_t data_size, uint8_t *rows, size_t size) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        return false;
    const enum libdeflate_result result =
        libdeflate_zlib_decompress(inflater, data, data_size, rows, size, NULL);
    libdeflate_free_decompressor(inflater);
    return result == LIBDEFLATE_INSUFFICIENT_SPACE
               ? inflate_with_surplus(data, data_size, rows, size)
               : result == LIBDEFLATE_SUCCESS;
}

// The rows are inflated into the end of the picture, and unfiltered from there to its start.
const char *png_quick_decode(Buffer *file, int channels, Picture *picture) {
    size_t data_size = 0;
    const char *fault = gather_data(file, &data_size);
    if (fault)
        return fault;
    const size_t row_size = (size_t)picture->width * (size_t)channels + 1,
                 total = row_size * (size_t)picture->height;
    uint8_t *rows = (uint8_t *)picture->pixels + picture_bytes(picture) +
                    png_quick_room(picture->width, picture->height) - 4 - total;
    bool is_sound = inflate_rows(file->data, data_size, rows, total);
    for (int y = 0; is_sound && y < picture->height; y++) {
        const uint8_t *row = rows + (size_t)y * row_size;
        if (y > 0 && y + 1 < picture->height && *row == PAETH && row[row_size] == PAETH)
            unfilter_paeth_pair(row + 1, row_size, (size_t)channels, picture, y++);
        else
            is_sound = unfilter_row(row, (size_t)channels, y ? picture_row(picture, y - 1) : NULL,
                                    picture_row(picture, y), picture->width);
    }
    return is_sound ? NULL : "its pixel data is damaged";
}
