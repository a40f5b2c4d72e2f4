#include "picture/png/deflate.h"

#include <libdeflate.h>
#include <string.h>
#include <zlib.h>

// Even noise grows by less with either compressor, since both fall back on stored blocks.
size_t deflate_bound(size_t size) {
    return block_bound(size) + size / 8;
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

static size_t with_libdeflate(Deflater *deflater, Method method, const Scanlines *lines,
                              bool is_last, uint8_t *out) {
    // Levels 5 and 6 save up to 2 % and 6 % on level 4, but take up to twice as long.
    if (!deflater->libdeflate &&
        !(deflater->libdeflate = libdeflate_alloc_compressor(method == METHOD_SMALLEST ? 10 : 4)))
        return 0;
    const size_t written = libdeflate_deflate_compress(
        deflater->libdeflate, lines->bytes, lines->size, out, deflate_bound(lines->size) - 8);
    return is_last || written == 0 ? written : reopen(out, written, lines->bytes, lines->size);
}

size_t deflate_piece(Deflater *deflater, Method method, const Scanlines *lines, bool is_last,
                     uint8_t *out) {
    if (method >= METHOD_THOROUGH)
        return with_libdeflate(deflater, method, lines, is_last, out);
    static FindMatches *const kernels[] = KERNEL_TABLE(find_matches);
    buffer_truncate(&deflater->tokens, 0);
    LzToken *tokens = buffer_extend(&deflater->tokens, lines->size * sizeof(LzToken));
    if (!tokens)
        return 0;
    const size_t count = kernels[isa_best()](lines, (Effort)method, tokens);
    return block_write(lines->bytes, lines->size, tokens, count, is_last, out);
}

void deflater_free(Deflater *deflater) {
    libdeflate_free_compressor(deflater->libdeflate);
    buffer_free(&deflater->tokens);
    *deflater = (Deflater){0};
}
