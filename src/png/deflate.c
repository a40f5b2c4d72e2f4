#include "png/deflate.h"

#include "base/suggest.h"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef struct Isal {
    struct isal_zstream stream;
    uint8_t scratch[ISAL_DEF_LVL1_DEFAULT];
} Isal;

bool compression_parse(const char *name, Compression *compression, arc_error *error) {
    static const char *const names[] = {"fast", "default", "small"};
    int index = COMPRESSION_DEFAULT;
    const bool known =
        !name || choose_name(name, "compression", names, COUNT_OF(names), &index, error);
    *compression = (Compression)index;
    return known;
}

// Even noise grows by far less: both libraries fall back on stored blocks.
size_t deflate_bound(size_t size) {
    return size + size / 8 + 1024;
}

// Without a history, ISA-L 2.30 gives other bytes in about one run in a thousand, as the stream's
// address changes. So the first byte is stored on its own, and serves as the history.
static size_t with_isal(Deflater *deflater, uint8_t *in, size_t size, bool is_last, uint8_t *out) {
    if (!deflater->isal && !(deflater->isal = calloc(1, sizeof *deflater->isal)))
        return 0;
    struct isal_zstream *stream = &deflater->isal->stream;
    const uint8_t stored[] = {0, 1, 0, 0xfe, 0xff, in[0]};
    memcpy(out, stored, sizeof stored);
    isal_deflate_init(stream);
    stream->level = 1;
    stream->level_buf = deflater->isal->scratch;
    stream->level_buf_size = sizeof deflater->isal->scratch;
    stream->flush = is_last ? NO_FLUSH : FULL_FLUSH;
    stream->end_of_stream = is_last;
    stream->next_in = in + 1;
    stream->avail_in = (uint32_t)size - 1;
    stream->next_out = out + sizeof stored;
    stream->avail_out = (uint32_t)(deflate_bound(size) - sizeof stored);
    const bool is_done = isal_deflate_set_dict(stream, in, 1) == COMP_OK &&
                         isal_deflate(stream) == COMP_OK && stream->avail_out > 0;
    return is_done ? sizeof stored + stream->total_out : 0;
}

// libdeflate always ends its stream. zlib finds the bit that marks the last block, which is then
// cleared; an empty stored block pads the piece to a whole byte.
static size_t reopen(uint8_t *piece, size_t size, uint8_t *scratch, size_t scratch_size) {
    enum { UNUSED_BITS = 7, IN_LAST_BLOCK = 64, BETWEEN_BLOCKS = 128 };
    z_stream stream = {.next_in = piece,
                       .avail_in = (uInt)size,
                       .next_out = scratch,
                       .avail_out = (uInt)scratch_size};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK)
        return 0;
    size_t header_bit = 0;
    int status = Z_OK;
    while ((status = inflate(&stream, Z_BLOCK)) == Z_OK && !(stream.data_type & IN_LAST_BLOCK))
        if (stream.data_type & BETWEEN_BLOCKS)
            header_bit = stream.total_in * 8 - (size_t)(stream.data_type & UNUSED_BITS);
    const bool has_room_for_header = (stream.data_type & UNUSED_BITS) >= 3;
    inflateEnd(&stream);
    if (status != Z_OK)
        return 0;
    piece[header_bit / 8] &= (uint8_t) ~(1U << header_bit % 8);
    static const uint8_t empty_block[] = {0, 0, 0, 0xff, 0xff};
    memcpy(piece + size, empty_block + has_room_for_header,
           sizeof empty_block - has_room_for_header);
    return size + sizeof empty_block - has_room_for_header;
}

size_t deflate_piece(Deflater *deflater, Compression compression, uint8_t *in, size_t size,
                     bool is_last, uint8_t *out) {
    if (compression == COMPRESSION_FAST)
        return with_isal(deflater, in, size, is_last, out);
    // Level 6 saves about 4 % on 5, but takes up to twice as long.
    if (!deflater->libdeflate && !(deflater->libdeflate = libdeflate_alloc_compressor(
                                       compression == COMPRESSION_SMALL ? 10 : 5)))
        return 0;
    const size_t written =
        libdeflate_deflate_compress(deflater->libdeflate, in, size, out, deflate_bound(size) - 8);
    return is_last || written == 0 ? written : reopen(out, written, in, size);
}

void deflater_free(Deflater *deflater) {
    libdeflate_free_compressor(deflater->libdeflate);
    free(deflater->isal);
    *deflater = (Deflater){0};
}
